import t from "tap";
import { WasmRuntime } from "#src/wasm/runtime.ts";
import { fitModel } from "#src/estimators/fit.ts";
import { ESTIMATORS } from "#src/estimators/registry.ts";
import { scoreModel } from "#src/estimators/score.ts";
import { TrainingSet } from "#src/estimators/training-set.ts";
import { assertAtMost } from "../support/assertions.js";
import { loadMatrix, simulateProblem } from "../support/simulated-problems.js";

t.test("every model fits and scores within its memory estimate", async (t) => {
  for (const shape of [
    { kind: "counts", rows: 500, columns: 20_000 },
    { kind: "counts", rows: 3000, columns: 30 },
    { kind: "dense", rows: 700, columns: 300 },
  ]) {
    const problem = simulateProblem("logistic", shape);
    for (const estimator of ESTIMATORS.filter(({ tags }) => !tags.requiresNonNegative || !problem.isDense)) {
      const runtime = new WasmRuntime();
      const x = loadMatrix(problem, runtime);
      const allowed =
        runtime.peakBytes +
        estimator.estimateCost({ rowCount: x.rows, columnCount: x.columns, entryCount: x.values.length }).minBytes;
      const data = new TrainingSet(x, problem.y, { cacheBytes: 0 });
      scoreModel(fitModel(estimator, data, { c: 1 / data.meanSquaredNorm }), x);
      assertAtMost(t, runtime.peakBytes, allowed, `${estimator.name}, ${JSON.stringify(shape)}`);
    }
  }
});
