// Computes duality gaps in plain arithmetic that shares no code with the solvers. Any feasible dual point gives a lower
// bound on the minimum objective, so a small gap proves that a model is optimal, whatever the source of that point.
import { range, sum } from "#src/util/collections.ts";
import { resolveHyperparameters } from "#src/estimators/fit.ts";
import { getEstimator } from "#src/estimators/registry.ts";
import { computeDot, scoreProblem, withTrainingSet } from "./simulated-problems.js";

const computeEntropy = (share) => (share > 0 ? -share * Math.log(share) : 0);

/** For each loss: its value at a score, a coefficient's term in the dual objective, and the range of β / C. */
const LOSSES = {
  hinge: (y) => ({
    loss: (score) => Math.max(0, 1 - (2 * y - 1) * score),
    gain: Math.abs,
    bounds: [y - 1, y],
  }),
  logistic: (y) => ({
    loss: (score) => Math.max(0, (1 - 2 * y) * score) + Math.log1p(Math.exp(-Math.abs(score))),
    gain: (share) => computeEntropy(Math.abs(share)) + computeEntropy(1 - Math.abs(share)),
    bounds: [y - 1, y],
  }),
  svr: (y, epsilon) => ({
    loss: (score) => Math.max(0, Math.abs(y - score) - epsilon),
    gain: (share) => y * share - epsilon * Math.abs(share),
    bounds: [-1, 1],
  }),
};

function combineRows(x, factors) {
  const total = new Float64Array(x[0].length);
  x.forEach((row, index) => row.forEach((value, column) => (total[column] += factors[index] * value)));
  return total;
}

export function computeRbfKernel(a, b, gamma) {
  let distance = 0;
  for (let index = 0; index < a.length; index++) distance += (a[index] - b[index]) ** 2;
  return Math.exp(-gamma * distance);
}

/** βᵀKβ */
function computeQuadraticForm(x, beta, gamma) {
  if (!gamma) return sum(combineRows(x, beta).map((weight) => weight * weight));
  const supportRows = range(0, x.length).filter((row) => beta[row] !== 0);
  return sum(
    supportRows.map((i) => beta[i] * sum(supportRows.map((j) => beta[j] * computeRbfKernel(x[i], x[j], gamma)))),
  );
}

/** Clips `beta` to its bounds, and rescales it to sum to zero. */
function projectToFeasible(beta, terms, costs) {
  const clipped = beta.map((value, row) => {
    const [low, high] = terms[row].bounds;
    return Math.max(low * costs[row], Math.min(high * costs[row], value));
  });
  const [positiveSum, negativeSum] = [1, -1].map((sign) => sum(clipped.map((value) => Math.max(0, sign * value))));
  return clipped.map(
    (value) => value && (value * Math.min(positiveSum, negativeSum)) / (value > 0 ? positiveSum : negativeSum),
  );
}

/** Fits an SVM or logistic regression, and returns its duality gap as a fraction of its objective. */
export function computeDualityGap(name, problem, settings = {}) {
  const { x, y } = problem;
  const { parameters, fit, model } = withTrainingSet(problem, (data) => {
    const parameters = resolveHyperparameters(getEstimator(name), data, settings);
    const fit = getEstimator(name).createSolver(data, settings, new Float64Array(y.length).fill(1))(parameters);
    return { parameters, fit, model: { columnCount: x[0].length, ...fit.buildScorer() } };
  });
  const { c, gamma, epsilon } = parameters;
  const positiveCount = sum(y);
  const getClassWeight = (label) =>
    settings.classWeights ? y.length / 2 / (label ? positiveCount : y.length - positiveCount) : 1;
  const costs = y.map((label) => c * getClassWeight(label));
  const terms = [...y].map((outcome) => (LOSSES[name] ?? LOSSES.hinge)(outcome, epsilon));
  const scores = scoreProblem(model, problem);
  const candidateBeta =
    fit.warmStart.beta ?? scores.map((score, row) => costs[row] * (y[row] - 1 / (1 + Math.exp(-score))));
  const beta = projectToFeasible(candidateBeta, terms, costs);

  const penalty = computeQuadraticForm(x, beta, gamma) / 2;
  const losses = sum(scores.map((score, row) => costs[row] * terms[row].loss(score)));
  const primal = losses + (gamma ? penalty : computeDot(model.weights, model.weights) / 2);
  const dual = sum(beta.map((value, row) => costs[row] * terms[row].gain(value / costs[row]))) - penalty;
  return { gap: (primal - dual) / primal, converged: fit.converged };
}

/** Returns a Ranking SVM's relative duality gap, with a dual point from coordinate descent on the explicit pairs. */
export function computeRankingGap({ weights, parameters: { c } }, { x, y, groups }) {
  const rows = range(0, x.length);
  const pairs = rows.flatMap((i) =>
    rows
      .filter((j) => y[i] > y[j] && groups?.[i] === groups?.[j])
      .map((j) => Float64Array.from(x[i], (value, column) => value - x[j][column])),
  );
  const primal =
    computeDot(weights, weights) / 2 + c * sum(pairs.map((pair) => Math.max(0, 1 - computeDot(weights, pair))));
  const alphas = pairs.map(() => 0);
  const norms = pairs.map((pair) => computeDot(pair, pair));
  const w = new Float64Array(weights.length);
  let gap = 1;
  for (let pass = 0; pass < 2000 && gap > 1e-3; pass++) {
    pairs.forEach((pair, index) => {
      const change = Math.max(0, Math.min(c, alphas[index] + (1 - computeDot(w, pair)) / norms[index])) - alphas[index];
      alphas[index] += change;
      if (change !== 0) pair.forEach((value, column) => (w[column] += change * value));
    });
    gap = 1 - (sum(alphas) - computeDot(w, w) / 2) / primal;
  }
  return gap;
}
