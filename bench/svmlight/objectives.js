// What the solvers minimise, so that tenkay and a peer are timed to the same quality.
import { deserializeTrainedModel } from "#src/api/models/codec.ts";
import { range, sum } from "#src/util/collections.ts";

export const EPSILON = 0.1;

const computeHingeLoss = (score, label) => Math.max(0, 1 - (2 * label - 1) * score);

const LOSSES = {
  logistic: (score, label) => Math.log1p(Math.exp((1 - 2 * label) * score)),
  "linear-svm": computeHingeLoss,
  svr: (score, target) => Math.max(0, Math.abs(target - score) - EPSILON),
};

export function computeLinearObjective({ name, x, y, c }, { weights, intercept }) {
  const losses = y.map((target, row) => {
    let score = intercept;
    for (let entry = x.offsets[row]; entry < x.offsets[row + 1]; entry++)
      score += x.values[entry] * weights[x.indices[entry]];
    return LOSSES[name](score, target);
  });
  return sum(weights.map((weight) => weight * weight)) / 2 + c * sum(losses);
}

/** The primal objective, which no dual objective can exceed. */
export function computeRbfObjective({ x, y, c }, model) {
  const [{ support, coefficients, intercept }] = deserializeTrainedModel(model.save(), "The model").fits;
  const norm = sum(model.score(support).map((score, row) => coefficients[row] * (score - intercept)));
  const scores = model.score(x);
  return norm / 2 + c * sum(range(0, x.rows).map((row) => computeHingeLoss(scores[row], y[row])));
}
