// The dual problem shared by the SVMs and logistic regression, with one signed coefficient β per row:
//
//   minimise ½ βᵀKβ + Σ conjugate(βᵢ)   subject to   Σβ = 0,  lowerᵢ ≤ βᵢ ≤ upperᵢ
//
// The score of row i is (Kβ)ᵢ + b, where b is the Lagrange multiplier of Σβ = 0.
//
//   hinge          conjugate = -yβ             y = ±1, and 0 ≤ yβ ≤ C
//   ε-insensitive  conjugate = -yβ + ε|β|      -C ≤ β ≤ C
//   logistic       conjugate = α ln α + (C - α) ln(C - α),  α = yβ in [0, C]
//
// Each row has its own cost C. A cost of 0 holds the row out.
import { Branchless, sumElements } from "../linalg/vector";
import { Workspace } from "../linalg/workspace";
import { Span } from "../span";

export const enum Loss {
  Hinge,
  Insensitive,
  Logistic,
}

/** Beyond this logit, a probability equals 1 in all but the last few digits of an f64. */
const MAX_LOGIT: f64 = 30;
const MAX_NEWTON_STEPS = 40;
/** ρ, relative to the mean squared norm of the centred rows. */
const RELATIVE_RHO: f64 = 0.1;

@unmanaged
export class DualProblem extends Workspace {
  rowCount: i32;
  loss: Loss;
  epsilon: f64;
  targets: Span<f64>;
  costs: Span<f64>;
  beta: Span<f64>;
  intercept: f64;
  /** The mean absolute deviation of the targets, which sets the scale of the scores. */
  targetScale: f64;

  setProblem(rowCount: i32, loss: Loss, epsilon: f64, targets: usize, costs: usize, beta: usize): void {
    this.rowCount = rowCount;
    this.loss = loss;
    this.epsilon = epsilon;
    this.targets = Span.wrap<f64>(targets);
    this.costs = Span.wrap<f64>(costs);
    this.beta = Span.wrap<f64>(beta);
    this.targetScale = this.computeMeanDeviation(this.targets);
  }

  @inline getLowerBound(row: i32): f64 {
    return this.costs[row] * (this.loss == Loss.Insensitive ? -1 : Branchless.min(0, this.targets[row]));
  }

  @inline getUpperBound(row: i32): f64 {
    return this.costs[row] * (this.loss == Loss.Insensitive ? 1 : Branchless.max(0, this.targets[row]));
  }

  /**
   * residual + offset is the objective's rate of decrease as β increases. It is -∞ at the upper bound (outside I_up).
   */
  @inline getUpOffset(row: i32, beta: f64): f64 {
    return beta >= this.getUpperBound(row) ? -Infinity : beta >= 0 ? -this.epsilon : this.epsilon;
  }

  /**
   * residual + offset is the objective's rate of increase as β decreases. It is +∞ at the lower bound (outside I_low).
   */
  @inline getLowOffset(row: i32, beta: f64): f64 {
    return beta <= this.getLowerBound(row) ? Infinity : beta <= 0 ? this.epsilon : -this.epsilon;
  }

  /** Returns the largest factor by which β can be scaled within the bounds. */
  computeMaxRescaleFactor(): f64 {
    let maxFactor: f64 = Infinity;
    for (let row = 0; row < this.rowCount; row++) {
      if (this.beta[row] != 0) maxFactor = min(maxFactor, this.costs[row] / abs(this.beta[row]));
    }
    return maxFactor;
  }

  /** Returns the conjugate of the hinge or ε-insensitive loss. */
  @inline computeConjugate(row: i32, beta: f64): f64 {
    return this.epsilon * abs(beta) - this.targets[row] * beta;
  }

  /**
   * Scales a warm start for the hinge or ε-insensitive loss, within the bounds, and returns the factor.
   * @param curvature βᵀKβ
   * @param relaxation 1 minimises the objective. A larger value extends the increase of β by that multiple.
   */
  rescaleBeta(curvature: f64, relaxation: f64): f64 {
    const beta = this.beta;
    let gain: f64 = 0;
    for (let row = 0; row < this.rowCount; row++) gain -= this.computeConjugate(row, beta[row]);
    if (curvature <= 0 || gain <= 0) return 1;
    const optimum = gain / curvature;
    const factor = min(this.computeMaxRescaleFactor(), max(optimum, 1 + relaxation * (optimum - 1)));
    for (let row = 0; row < this.rowCount; row++) {
      const magnitude = factor * abs(beta[row]);
      beta[row] = copysign(magnitude > this.costs[row] * (1 - 1e-12) ? this.costs[row] : magnitude, beta[row]);
    }
    return factor;
  }

  /** Returns the cost-weighted mean of one value per row. */
  computeMean(values: Span<f64>): f64 {
    let sum: f64 = 0;
    let weight: f64 = 0;
    for (let row = 0; row < this.rowCount; row++) {
      sum += this.costs[row] * values[row];
      weight += this.costs[row];
    }
    return sum / weight;
  }

  /** The optimal constant score: the mean target or, for logistic loss, the log-odds. */
  get prior(): f64 {
    const mean = this.computeMean(this.targets);
    return this.loss == Loss.Logistic ? Math.log((1 + mean) / (1 - mean)) : mean;
  }

  /** Returns ρ for the augmented Lagrangian b·Σβ + ½ρ(Σβ)². With small costs, b converges only if ρ is large. */
  computeRho(meanNorm: f64): f64 {
    const scoreScale = this.loss == Loss.Insensitive ? this.targetScale : 4 / this.targetScale;
    return max(RELATIVE_RHO * meanNorm, (10 * scoreScale) / sumElements(this.costs, this.rowCount));
  }

  /** Returns the cost-weighted mean absolute deviation of one value per row. */
  computeMeanDeviation(values: Span<f64>): f64 {
    const mean = this.computeMean(values);
    let sum: f64 = 0;
    let weight: f64 = 0;
    for (let row = 0; row < this.rowCount; row++) {
      sum += this.costs[row] * abs(values[row] - mean);
      weight += this.costs[row];
    }
    return sum / weight;
  }
}

export function dualGetIntercept(workspace: usize): f64 {
  return changetype<DualProblem>(workspace).intercept;
}

export function computeSigmoid(logit: f64): f64 {
  return 1 / (1 + Math.exp(-logit));
}

/**
 * Moves one row's α = C·σ(t) towards the root of t + margin + q · (C·σ(t) - α), and returns the new α. `logit` points
 * to t, and is updated to match.
 */
export function solveLogisticCoordinate(logit: Span<f64>, alpha: f64, cost: f64, margin: f64, q: f64): f64 {
  // Near the root, a Newton step in α is safe, and needs only one logarithm.
  const slope = (alpha * (cost - alpha)) / cost;
  const newtonStep = (logit[0] + margin) / (1 + q * slope);
  if (abs(newtonStep) < 0.25 && alpha > 0 && abs(logit[0]) < MAX_LOGIT - 1) {
    const newAlpha = alpha - newtonStep * slope;
    logit[0] = Math.log(newAlpha / (cost - newAlpha));
    return newAlpha;
  }
  logit[0] = solveLogit(logit[0] - newtonStep, margin, q, cost, alpha);
  return cost * computeSigmoid(logit[0]);
}

/** Returns ln(α / (C - α)), clamped to ±MAX_LOGIT. */
export function computeLogit(alpha: f64, cost: f64): f64 {
  return clampLogit(Math.log(alpha / (cost - alpha)));
}

export function clampLogit(logit: f64): f64 {
  return Branchless.clamp(logit, -MAX_LOGIT, MAX_LOGIT);
}

/** Newton's method in t, safeguarded by bisection. */
function solveLogit(initialLogit: f64, margin: f64, q: f64, cost: f64, alpha: f64): f64 {
  let high = clampLogit(q * alpha - margin);
  let low = clampLogit(q * (alpha - cost) - margin);
  let logit = Branchless.clamp(initialLogit, low, high);
  for (let iteration = 0; iteration < MAX_NEWTON_STEPS; iteration++) {
    const probability = computeSigmoid(logit);
    const residual = logit + margin + q * (cost * probability - alpha);
    const newtonStep = residual / (1 + q * cost * probability * (1 - probability));
    if (abs(newtonStep) < 0.25) return clampLogit(logit - newtonStep);
    if (residual > 0) high = logit;
    else low = logit;
    if (high - low < 1e-6) break;
    logit -= newtonStep;
    if (logit < low || logit > high || (iteration & 3) == 3) logit = (low + high) / 2;
  }
  return logit;
}
