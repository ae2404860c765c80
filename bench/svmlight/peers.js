// Each peer's time from an SVMlight file to a model, as { peer, peerSeconds, objective }.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { runModelPeers } from "../folds.js";
import { runPython, timeFastest } from "../harness.js";
import { EPSILON, computeLinearObjective } from "./objectives.js";

/**
 * LIBLINEAR is timed at the loosest tolerance whose objective is within OBJECTIVE_SLACK of tenkay's, or that exceeds
 * the timeout.
 */
const [OBJECTIVE_SLACK, TIMEOUT_SECONDS] = [1e-3, 4];
const TOLERANCES = [1, 0.1, 0.01, 0.001, 0.0001];
const SOLVERS = { logistic: [0, 7], "linear-svm": [3], svr: [13] };
/** LIBLINEAR penalises its intercept, and a larger bias term weakens that penalty. */
const BIASES = [1, 10];
const CACHE_MEGABYTES = 1000;

/** Runs a command once if it is slow, and otherwise gives the shortest of three runs. */
export async function timeCommand(command, ...args) {
  const run = () => execFileSync(command, args.map(String), { encoding: "utf8", stdio: "pipe" });
  const first = await timeFastest(run, 1);
  return first.seconds > 1 ? first : timeFastest(run);
}

function readCoefficients(path, columns, bias) {
  const [header, body] = readFileSync(path, "utf8").split("\nw\n");
  // The weights are those of the class that it met first.
  const sign = header.includes("label 0 1") ? -1 : 1;
  const numbers = Float64Array.from(body.trim().split(/\s+/), (text) => sign * text);
  return { weights: numbers.subarray(0, columns), intercept: bias * numbers[columns] };
}

export async function runLiblinear(problem) {
  const { name, file, x, c, objective: tenkayObjective } = problem;
  const runs = [];
  const isAccurate = ({ objective }) => objective <= tenkayObjective * (1 + OBJECTIVE_SLACK);
  for (const [solver, bias] of SOLVERS[name].flatMap((solver) => BIASES.map((bias) => [solver, bias]))) {
    for (const tolerance of TOLERANCES) {
      const options = ["-q", "-s", solver, "-B", bias, "-c", c, "-p", EPSILON, "-e", tolerance];
      const { seconds } = await timeCommand("liblinear-train", ...options, file, `${file}.peer`);
      const objective = computeLinearObjective(problem, readCoefficients(`${file}.peer`, x.columns, bias));
      runs.push({ peer: "liblinear-train", peerSeconds: seconds, objective });
      if (seconds > TIMEOUT_SECONDS || runs.some((run) => isAccurate(run) && run.peerSeconds <= seconds)) break;
    }
  }
  const [fastest] = runs.filter(isAccurate).sort((a, b) => a.peerSeconds - b.peerSeconds);
  return fastest ?? runs.sort((a, b) => a.objective - b.objective)[0];
}

/** Its objective is the dual's. */
export async function runLibsvm({ file, c, gamma }) {
  const options = ["-c", c, "-g", gamma, "-m", CACHE_MEGABYTES];
  const { seconds, result } = await timeCommand("svm-train", ...options, file, `${file}.peer`);
  return { peer: "svm-train", peerSeconds: seconds, objective: -/obj = (\S+),/.exec(result)[1] };
}

const readingSeconds = new Map();

/** Its fastest solver at equal objective. An RBF model also scores the fold's test rows. */
export function runScikitLearn({ name, fold, file, c, gamma, answer }) {
  if (!readingSeconds.has(file)) readingSeconds.set(file, Number(runPython("read_svmlight.py", file)));
  const { peerSeconds } = runModelPeers(name, fold, answer, c, ...(gamma ? [gamma] : []));
  return { peer: "scikit-learn", peerSeconds: readingSeconds.get(file) + peerSeconds };
}

/** It has no reader, and takes dense rows alone. */
export async function runLibsvmJs({ file, x, c, gamma }) {
  const Svm = await (await import("libsvm-js/wasm.js")).default;
  const model = new Svm({ cost: c, gamma, quiet: true });
  const { seconds } = await timeFastest(
    () => {
      const lines = readFileSync(file, "utf8").trimEnd().split("\n");
      const rows = lines.map((line) => {
        const row = Array(x.columns).fill(0);
        for (const [, index, value] of line.matchAll(/(\d+):(\S+)/g)) row[index - 1] = Number(value);
        return row;
      });
      model.train(rows, lines.map(parseFloat));
    },
    x.rows > 1000 ? 1 : 3,
  );
  model.free();
  return { peer: "libsvm-js", peerSeconds: seconds };
}
