// Simulated problems of the shapes that library users bring, beside the fastest peer.
import { benchmarkLinear, benchmarkRbf, simulateFold } from "../folds.js";

export const onRequest = true;

export default async function* () {
  for (const shape of [
    ["sparse", 50_000, 50_000],
    ["dense", 50_000, 50],
    ["dense", 16_500, 300],
  ]) {
    const classes = simulateFold(...shape, "classes");
    yield benchmarkLinear("logistic", classes, 2);
    yield benchmarkLinear("logistic", classes, 2, { c: 100 });
    yield benchmarkLinear("linear-svm", classes, 2);
    yield benchmarkLinear("svr", simulateFold(...shape, "numbers"), 2);
  }
  yield* benchmarkRbf(simulateFold("dense", 16_500, 300, "classes"), { "rbf-svm-intelex": 2 });
  yield* benchmarkRbf(simulateFold("dense", 50_000, 50, "classes"), { "rbf-svm-intelex": 2 });
}
