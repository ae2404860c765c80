// Models beside their peers, on matrices that a peer's script writes once so that both sides get the same numbers.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, join } from "node:path";
import { WasmRuntime } from "#src/wasm/runtime.ts";
import { Matrix } from "#src/wasm/matrix.ts";
import { fitModel } from "#src/estimators/fit.ts";
import { getEstimator } from "#src/estimators/registry.ts";
import { scoreModel } from "#src/estimators/score.ts";
import { TrainingSet } from "#src/estimators/training-set.ts";
import { spawnPoolWorker } from "#src/node/spawn-pool-worker.ts";
import { runPython, getScratchDirectory, timeFastest } from "./harness.js";

export const runtime = new WasmRuntime({ threadCount: availableParallelism(), spawn: spawnPoolWorker });

function loadFold(label, directory, write) {
  if (!existsSync(join(directory, "shape.json"))) write();
  const read = (type, name) => new type(new Uint8Array(readFileSync(join(directory, name))).buffer);
  const shape = JSON.parse(readFileSync(join(directory, "shape.json"), "utf8"));
  const layout = existsSync(join(directory, "offsets"))
    ? { offsets: read(Uint32Array, "offsets"), indices: read(Uint32Array, "indices") }
    : {};
  const y = read(Float64Array, "y");
  return {
    label: `${label}, ${y.length} × ${shape.columns}`,
    directory,
    matrix: { ...shape, ...layout, values: read(Float32Array, "values") },
    y,
    groups: read(Int32Array, "groups"),
  };
}

/** The last fold of a study file, as each kind of vector. */
export function loadStudyFolds(study, ...kinds) {
  const directory = join(getScratchDirectory("matrices"), basename(study, ".yaml"));
  const write = () => runPython("matrices.py", study, directory, ...kinds);
  return kinds.map((vectors) => loadFold(vectors, join(directory, vectors), write));
}

/** `shape` is: dense or sparse, rows, columns, classes or numbers. */
export function simulateFold(...shape) {
  const directory = join(getScratchDirectory("matrices"), shape.join("-"));
  return loadFold(`simulated ${shape[0]}`, directory, () => runPython("matrices.py", "simulate", directory, ...shape));
}

/** Calls `work(training set, test rows)` on a fresh copy of a fold. */
export function withFold({ matrix, y, groups }, callback) {
  return runtime.scope(() => {
    const all = Matrix.load(runtime, matrix);
    return callback(new TrainingSet(all.slice(0, y.length), y, { groups }), all.slice(y.length, all.rows));
  });
}

/** Returns the fastest peer's time, and how its solution compares with `answer`. */
export function runModelPeers(work, { directory }, answer, ...numbers) {
  writeFileSync(join(directory, "answer"), answer);
  return JSON.parse(runPython("models.py", work, directory, ...numbers));
}

export async function benchmarkLinear(name, fold, target, settings) {
  const { seconds, result } = await timeFastest(
    () => withFold(fold, (data) => fitModel(getEstimator(name), data, settings)),
    5,
  );
  const answer = Float64Array.from([...result.weights, result.intercept]);
  const work = `${name}${settings ? `, C = ${settings.c}` : ""}: ${fold.label}`;
  return { work, seconds, target, ...runModelPeers(name, fold, answer, ...Object.values(result.parameters)) };
}

/** `targets` maps each peer to its target. */
export async function* benchmarkRbf(fold, targets) {
  const { seconds, result } = await timeFastest(() =>
    withFold(fold, (data, test) => {
      const model = fitModel(getEstimator("rbf-svm"), data);
      return { ...model.parameters, scores: scoreModel(model, test) };
    }),
  );
  for (const [peer, target] of Object.entries(targets)) {
    const row = runModelPeers(peer, fold, result.scores, result.c, result.gamma);
    yield { work: `rbf-svm, fit and score: ${fold.label}`, seconds, target, ...row };
  }
}
