// From an SVMlight file to a model, through the library and through the commands. The problems are simulated.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { formatSvmlight, LinearSvm, LogisticRegression, parseSvmlight, RbfSvm, Svr } from "tenkay";
import { simulateFold, withFold } from "../folds.js";
import { CLI, timeFastest } from "../harness.js";
import { computeLinearObjective, computeRbfObjective } from "../svmlight/objectives.js";
import { runLiblinear, runLibsvm, runLibsvmJs, runScikitLearn, timeCommand } from "../svmlight/peers.js";

export const onRequest = true;

const MODELS = { logistic: LogisticRegression, "linear-svm": LinearSvm, svr: Svr, "rbf-svm": RbfSvm };
const TARGET = 2;

/** The model, the layout, rows, columns, and whether the problem counts as large. */
const PROBLEMS = [
  ["logistic", "dense", 100, 10],
  ["logistic", "sparse", 2000, 5000],
  ["rbf-svm", "dense", 100, 10],
  ["rbf-svm", "dense", 2000, 50],
  ...["logistic", "linear-svm", "svr"].flatMap((name) => [
    [name, "sparse", 50_000, 50_000, true],
    [name, "dense", 50_000, 50, true],
  ]),
  ["rbf-svm", "sparse", 5000, 20_000, true],
  ["rbf-svm", "dense", 15_000, 50, true],
];

const FIRST_RESULT = `
  const start = performance.now();
  const { LogisticRegression, TfidfVectorizer } = await import("tenkay");
  const x = new TfidfVectorizer().fitTransform(["sales rose", "sales fell", "profit rose", "profit fell"]);
  new LogisticRegression().fit(x, [1, 0, 1, 0]).score(x);
  console.log((performance.now() - start) / 1000);`;

async function measureFirstResult() {
  const times = [];
  for (let run = 0; run < 3; run++) {
    times.push(Number((await timeCommand(process.execPath, "--input-type=module", "-e", FIRST_RESULT)).result));
  }
  return { work: "Import to the first scores of texts", seconds: Math.min(...times), note: "the target is 0.1 s" };
}

function writeSvmlightFile(fold) {
  const file = join(fold.directory, "train.svm");
  if (!existsSync(file)) withFold(fold, ({ x, y }) => writeFileSync(file, formatSvmlight(x.read(), y)));
  return file;
}

/** Fits through the library, and returns all that a peer needs to solve the same problem. */
async function solve(name, fold) {
  const file = writeSvmlightFile(fold);
  const { seconds, result } = await timeFastest(() => {
    const { x, y } = parseSvmlight(readFileSync(file), { columns: fold.matrix.columns, zeroBased: false });
    return { x, y, model: new MODELS[name]().fit(x, y) };
  });
  const { x, y, model } = result;
  const problem = { name, fold, file, x, y, seconds, ...model.parameters };
  return name === "rbf-svm"
    ? {
        ...problem,
        objective: computeRbfObjective(problem, model),
        answer: withFold(fold, (_, z) => model.score(z.read())),
      }
    : {
        ...problem,
        objective: computeLinearObjective(problem, model),
        answer: Float64Array.from([...model.weights, model.intercept]),
      };
}

async function* benchmarkProblem(name, layout, rowCount, columnCount, isLarge) {
  const fold = simulateFold(layout, rowCount, columnCount, name === "svr" ? "numbers" : "classes");
  const problem = await solve(name, fold);
  const { file } = problem;
  const hasKernel = name === "rbf-svm";
  const tool = await (hasKernel ? runLibsvm : runLiblinear)(problem);
  const peers = [tool, runScikitLearn(problem)];
  if (hasKernel && layout === "dense") peers.push(await runLibsvmJs(problem));
  const [fastest, ...others] = peers.sort((a, b) => a.peerSeconds - b.peerSeconds);
  const target = isLarge ? TARGET : undefined;
  const work = `${name}: ${fold.label}`;
  const note = [
    `objective ${(problem.objective / tool.objective).toFixed(4)} of ${tool.peer}'s`,
    ...others.map(({ peer, peerSeconds }) => `${peer} ${peerSeconds.toPrecision(2)} s`),
  ].join("; ");
  yield { work: `Library, ${work}`, ...fastest, seconds: problem.seconds, target, note };

  const timeTenkay = (...args) => timeCommand(process.execPath, CLI, ...args);
  const training = await timeTenkay("train", file, "--model", name, "--out", `${file}.tenkay`);
  yield { work: `train, ${work}`, ...fastest, seconds: training.seconds, target };

  if (name !== "logistic" && !hasKernel) return;
  const peer = hasKernel ? "svm-predict" : "liblinear-predict";
  const { seconds: peerSeconds } = await timeCommand(peer, file, `${file}.peer`, `${file}.out`);
  const { seconds } = await timeTenkay("predict", `${file}.tenkay`, file, "--out", `${file}.out`);
  yield { work: `predict, ${work}`, peer, peerSeconds, seconds, target };
}

export default async function* () {
  yield measureFirstResult();
  for (const problem of PROBLEMS) yield* benchmarkProblem(...problem);
}
