// The contract that every registered estimator must satisfy.
import { hash } from "node:crypto";
import t from "tap";
import { packBlob, unpackBlob } from "#src/io/blob.ts";
import { sum } from "#src/util/collections.ts";
import { WasmRuntime } from "#src/wasm/runtime.ts";
import { computeRankCorrelation } from "#src/metrics/correlation.ts";
import { decodeFittedModel, encodeFittedModel } from "#src/estimators/codec.ts";
import { computeContributions } from "#src/estimators/explain.ts";
import { fitModel } from "#src/estimators/fit.ts";
import { getEstimator, MODEL_NAMES } from "#src/estimators/registry.ts";
import { spawnPoolWorker } from "#src/node/spawn-pool-worker.ts";
import { assertAbove, assertClose } from "../support/assertions.js";
import { ViewDetachingRuntime } from "../support/view-detaching-runtime.js";
import {
  runtime,
  fitProblem,
  loadMatrix,
  scoreProblem,
  simulateProblem,
  withTrainingSet,
} from "../support/simulated-problems.js";

const threadedRuntime = new WasmRuntime({ threadCount: 2, spawn: spawnPoolWorker });
t.teardown(() => threadedRuntime.close());

const VARIANTS = [...MODEL_NAMES.map((name) => [name]), ["svr", { kernel: "rbf" }]];
const computeDigest = (data) => hash("sha256", packBlob(data));
const scaleRows = (problem, factor) => ({ ...problem, x: problem.x.map((row) => row.map((value) => value * factor)) });

for (const [name, settings] of VARIANTS) {
  t.test(`${name} ${settings?.kernel ?? ""}`, async (t) => {
    const { tags } = getEstimator(name);
    const fit = (problem, overrides) => fitProblem(name, problem, { ...settings, ...overrides });
    const problem = simulateProblem(name);
    const { x, y } = problem;
    const model = fit(problem);
    const scores = scoreProblem(model, problem);
    const assertConverges = (t, variant, message, overrides) => {
      const variantModel = fit(variant, overrides);
      const nonFiniteScores = [...scoreProblem(variantModel, variant)].filter((score) => !Number.isFinite(score));
      t.same({ converged: variantModel.converged, nonFiniteScores }, { converged: true, nonFiniteScores: [] }, message);
    };

    t.test("converges to scores that correlate with the outcome", async (t) => {
      t.equal(model.converged, true);
      assertAbove(t, computeRankCorrelation(scores, y), 0.3);
    });

    t.test("gives the same bytes on two threads, in dirty memory and with the minimum cache", async (t) => {
      const kinds = tags.requiresNonNegative ? ["counts"] : ["counts", "dense"];
      for (const kind of kinds) {
        const large = simulateProblem(name, { kind, rows: 520, columns: 700 });
        const run = (options) => {
          const largeModel = fit({ ...large, ...options });
          return computeDigest({ own: largeModel, scores: scoreProblem(largeModel, { ...large, ...options }) });
        };
        const first = run({ runtime: new ViewDetachingRuntime() });
        runtime.scope(() => runtime.allocate(Uint8Array, 2 ** 24).view.fill(0xff));
        for (const options of [{}, { runtime: threadedRuntime }, { cacheBytes: 0 }]) {
          t.equal(run(options), first, `${kind} ${Object.keys(options)}`);
        }
      }
    });

    t.test("gives the same scores after serialisation, and for a single row", async (t) => {
      t.same(
        scoreProblem(decodeFittedModel(unpackBlob(packBlob(encodeFittedModel(model)))), {
          ...problem,
          runtime: new WasmRuntime(),
        }),
        scores,
      );
      for (const row of [0, 77]) t.equal(scoreProblem(model, { x: [x[row]] })[0], scores[row]);
    });

    t.test("agrees on sparse and dense copies of the rows", async (t) => {
      const dense = { ...problem, isDense: true };
      assertClose(t, scoreProblem(model, dense), scores, 1e-12, "fitted sparse, scored dense");
      for (const rows of [dense, problem]) assertClose(t, scoreProblem(fit(dense), rows), scores, 0.01, "fitted dense");
    });

    t.test("decomposes a score into column contributions", async (t) => {
      const { values, base } = runtime.scope(() => computeContributions(model, loadMatrix({ x: [x[3]] })));
      assertClose(t, base + sum(values), scores[3], 1e-9);
      const contributingColumns = [...values.keys()].filter((column) => values[column] !== 0);
      assertAbove(t, values.filter(Boolean).length, 0);
      t.same(
        contributingColumns.filter((column) => x[3][column] === 0),
        [],
        "a zero input contributes nothing",
      );
    });

    t.test("accepts empty rows, duplicates and the smallest problem", async (t) => {
      const empty = new Float32Array(x[0].length);
      assertConverges(t, { y, x: x.map((row, index) => (index % 3 ? row : empty)) }, "some empty rows");
      assertConverges(t, { y, x: x.map(() => empty) }, "only empty rows");
      assertConverges(t, { y, x: x.map((_, index) => x[index % 7]) }, "duplicate rows with different outcomes");
      assertConverges(t, { x: x.slice(0, 2), y: Float64Array.of(0, 1) }, "two rows");
      const identicalRows = { y, x: x.map(() => x[0]) };
      assertConverges(t, identicalRows, "identical rows");
      t.equal(new Set(scoreProblem(fit(identicalRows), identicalRows)).size, 1);
    });

    t.test("accepts extreme values and settings", async (t) => {
      for (const factor of [1e-9, 1e9]) assertConverges(t, scaleRows(problem, factor), `rows times ${factor}`);
      assertConverges(t, { y, x: x.with(5, scaleRows(problem, 1e4).x[5]) }, "one huge row");
      for (const c of [1e-12, 1e4]) assertConverges(t, problem, `c and alpha of ${c}`, { c, alpha: c });
      for (const gamma of [1e-20, 1e20]) assertConverges(t, problem, `gamma of ${gamma}`, { gamma });
      if (tags.outcome === "binary") return;
      for (const factor of [1e-9, 1e9])
        assertConverges(t, { x, y: y.map((value) => value * factor) }, `outcomes times ${factor}`);
    });

    t.test("rejects invalid input, and frees its memory", async (t) => {
      const before = runtime.freeBytes;
      const corruptRow = (value) => ({ y, x: x.with(4, x[4].with(0, value)) });
      t.throws(() => fit({ x, y: y.map(() => 1) }), /cannot learn from one class/);
      t.throws(() => fit({ x, y: y.with(2, NaN) }), /outcome of row 3 is NaN/);
      t.throws(() => fit({ x, y: y.slice(1) }), /y.length \(119\) must equal the row count of x \(120\)/);
      for (const value of [NaN, Infinity]) t.throws(() => fit(corruptRow(value)), /Row 5 .* NaN or an infinite value/);
      t.throws(() => fit(corruptRow(1e20)), /Row 5 .* Scale the columns down/);
      t.throws(() => fit(problem, { c: -1, alpha: -1 }), /is -1/);
      t.throws(() => scoreProblem(model, corruptRow(NaN)), /Row 5/);
      t.throws(() => scoreProblem(model, { x: [new Float32Array(3)] }), /fitted on 200 columns, and these rows have 3/);
      if (tags.outcome === "binary") t.throws(() => fit({ x, y: y.with(1, 2) }), /0 or 1, and row 2 has 2/);
      if (tags.requiresNonNegative) t.throws(() => fit(corruptRow(-1)), /no negative values, and row 5/);
      t.equal(runtime.freeBytes, before);
    });
  });
}

t.test("10,000 fits do not grow WebAssembly memory", async (t) => {
  const runtime = new WasmRuntime();
  const problem = { ...simulateProblem("logistic", { rows: 12, columns: 8 }), runtime: runtime };
  const fitAll = (fitCount) => {
    for (let index = 0; index < fitCount; index++) {
      const [name, settings] = VARIANTS[index % VARIANTS.length];
      withTrainingSet(problem, (data) => fitModel(getEstimator(name), data, settings));
    }
    return [runtime.freeBytes, runtime.peakBytes];
  };
  const first = fitAll(VARIANTS.length);
  t.same(fitAll(10_000), first);
});
