// L-BFGS (see lbfgs.ts) on the primal problem, with logistic loss or the pairwise loss of ranking-loss.ts:
//
//   minimise ½‖w‖² + loss(scores)
//
// The point is either the weights and an intercept, with scores (X - x̄)w + b, or coefficients a, with w = Xᵀa and
// scores Ka. The host computes the products with X or K, so that it can use several threads. One iteration is:
//
//   weights       product = Xᵀ·operand;  primalComputeDirection;  scoreDirection = X·direction;  primalStep
//   coefficients  product = K·operand;   primalComputeDirection;                                 primalStep
import { Matrix } from "../linalg/matrix";
import { addScaled, computeDot, sumElements } from "../linalg/vector";
import { Workspace } from "../linalg/workspace";
import { Span } from "../span";
import { computeSigmoid } from "./dual";
import { DualBound } from "./dual-bound";
import { Lbfgs } from "./lbfgs";
import { RankingLoss } from "./ranking-loss";
import { Whitener } from "./whitener";

/** The duality gap at convergence, relative to ½‖w‖² for logistic loss and to the objective for ranking loss. */
const LOGISTIC_GAP_TOLERANCE: f64 = 1e-5;
const RANKING_GAP_TOLERANCE: f64 = 1e-3;
/** A weak signal decreases the objective little, so the gradient's part of the gap is also relative to that decrease. */
const RANKING_DECREASE_TOLERANCE: f64 = 5e-3;
/** The solver has stalled when the predicted decrease is below this fraction of the objective. */
const MIN_RELATIVE_DECREASE: f64 = 1e-10;
/**
 * A trial stops when PROGRESS_STEPS steps decrease the objective by less than TRIAL_DECREASE of its total decrease, or of
 * its value if that is smaller. Its scores then correlate about 0.995 with the solution's.
 */
const PROGRESS_STEPS = 10;
const TRIAL_DECREASE: f64 = 2e-3;
const TRIAL_SMOOTHING_TOLERANCE: f64 = 1e-2;
/** If the pairs' violations are evenly distributed, this width leaves a smoothing gap below half the tolerance. */
const INITIAL_MU: f64 = 0.12;
const MU_DECAY: f64 = 0.3;
const MAX_LINE_SEARCH_STEPS = 40;

@unmanaged
class PrimalSolver extends Workspace {
  rowCount: i32;
  /** 0 if the point holds coefficients. */
  columnCount: i32;
  point: Span<f64>;
  scores: Span<f64>;
  operand: Span<f64>;
  product: Span<f64>;
  direction: Span<f64>;
  scoreDirection: Span<f64>;
  centre: Span<f64>;
  preconditioner: Span<f64>;
  whitener: Whitener | null;
  lbfgs: Lbfgs;
  /** Logistic loss has a target and a cost for each row. */
  targets: Span<f64>;
  costs: Span<f64>;
  /** Ranking loss has a single cost, and a smoothing width μ. */
  rankingLoss: RankingLoss | null;
  cost: f64;
  mu: f64;
  dualBound: DualBound;
  isTrial: bool;
  /** The objective at w = 0. */
  nullObjective: f64;
  /** The number of steps since `isProgressSlow` last started a window, and their estimated decrease of the objective. */
  recentStepCount: i32;
  recentDecrease: f64;
  /** The gradient of the loss with respect to the scores, and the sum of the dual variables that it implies. */
  lossGradient: Span<f64>;
  alphaSum: f64;
  trialScores: Span<f64>;
  slope: f64;
  /** The part of the duality gap that smoothing caused, when it was last measured. */
  smoothingGap: f64;

  evaluateLoss(scores: Span<f64>): void {
    const rankingLoss = this.rankingLoss;
    if (rankingLoss) {
      this.alphaSum = rankingLoss.computeGradient(scores, this.mu, this.cost, this.lossGradient);
      return;
    }
    this.alphaSum = 0;
    for (let row = 0; row < this.rowCount; row++) {
      const alpha = this.costs[row] * computeSigmoid(-this.targets[row] * scores[row]);
      this.lossGradient[row] = -this.targets[row] * alpha;
      this.alphaSum += alpha;
    }
  }

  setOperand(): void {
    this.operand.copy(this.lossGradient, this.rowCount);
    if (this.columnCount == 0) addScaled(this.operand, 1, this.point, this.rowCount);
  }

  /** Returns ‖∇w‖². */
  computeGradient(): f64 {
    const preconditioned = this.lbfgs.gradient;
    const gradient = preconditioned.from(this.lbfgs.size);
    const columnCount = this.columnCount;
    if (columnCount == 0) {
      preconditioned.copy(this.operand, this.rowCount);
      gradient.copy(this.product, this.rowCount);
      return computeDot(preconditioned, gradient, this.rowCount);
    }
    const sum = sumElements(this.lossGradient, this.rowCount);
    for (let j = 0; j < columnCount; j++) gradient[j] = this.point[j] + this.product[j] - sum * this.centre[j];
    gradient[columnCount] = sum;
    for (let j = 0; j <= columnCount; j++) preconditioned[j] = gradient[j] * this.preconditioner[j];
    const whitener = this.whitener;
    if (whitener) whitener.apply(preconditioned, gradient);
    return computeDot(gradient, gradient, columnCount) + sum * preconditioned[columnCount];
  }

  /** Returns the weight-space inner product of two vectors that are represented like the point. */
  computeInnerProduct(vector: Span<f64>, other: Span<f64>, otherScores: Span<f64>): f64 {
    return this.columnCount == 0
      ? computeDot(vector, otherScores, this.rowCount)
      : computeDot(vector, other, this.columnCount);
  }

  /** Adds the current α to the dual bound, and returns the bound. The v of that α is the point minus the gradient. */
  updateDualBound(): f64 {
    const size = this.lbfgs.size;
    const gradient = this.lbfgs.gradient;
    const v = this.dualBound.candidate;
    const hasWeights = this.columnCount > 0;
    v.copy(this.point, size);
    v.from(size).copy(hasWeights ? this.point : this.scores, size);
    addScaled(v, -1, hasWeights ? gradient.from(size) : gradient, size);
    addScaled(v.from(size), -1, gradient.from(size), size);
    if (hasWeights) v[size - 1] = v[2 * size - 1] = 0;
    return this.dualBound.update(this.alphaSum);
  }

  isProgressSlow(objective: f64): bool {
    if (this.recentStepCount < PROGRESS_STEPS) return false;
    const isSlow = this.recentDecrease < TRIAL_DECREASE * min(objective, this.nullObjective - objective);
    this.recentStepCount = 0;
    this.recentDecrease = 0;
    return isSlow;
  }

  /**
   * The duality gap is the smoothing gap plus `gradientGap`, which is at most ½‖∇w‖². If the smoothing gap dominates,
   * this decreases μ.
   */
  checkRankingConvergence(rankingLoss: RankingLoss, gradientGap: f64, smoothObjective: f64, isStalled: bool): bool {
    if (!isStalled && gradientGap > max(this.smoothingGap, RANKING_GAP_TOLERANCE * smoothObjective)) return false;
    if (!isStalled && gradientGap > RANKING_DECREASE_TOLERANCE * (this.nullObjective - smoothObjective)) return false;
    this.trialScores.clear(this.rowCount);
    const hinge =
      rankingLoss.computeGradient(this.scores, 0, this.cost, this.trialScores) +
      computeDot(this.trialScores, this.scores, this.rowCount);
    this.smoothingGap = hinge - this.alphaSum - computeDot(this.lossGradient, this.scores, this.rowCount);
    const relativeTolerance = this.isTrial && isStalled ? TRIAL_SMOOTHING_TOLERANCE : RANKING_GAP_TOLERANCE;
    const tolerance = relativeTolerance * (smoothObjective + this.smoothingGap);
    if (this.smoothingGap + (isStalled ? 0 : gradientGap) <= tolerance) return true;
    if (isStalled || (gradientGap <= this.smoothingGap && this.smoothingGap > tolerance / 2)) {
      this.mu *= MU_DECAY;
      this.smoothingGap *= MU_DECAY;
      this.slope = 0;
    }
    return false;
  }

  /**
   * Returns a step length that meets the curvature condition, leaving `lossGradient` and `trialScores` at that step.
   */
  searchLine(scoreDirection: Span<f64>): f64 {
    const direction = this.lbfgs.direction;
    const regularizerSlope = this.computeInnerProduct(this.point, direction, scoreDirection);
    const curvature = this.computeInnerProduct(direction, direction, scoreDirection);
    const slopeTolerance = -this.slope * (this.rankingLoss ? 0.5 : 0.2);
    let low: f64 = 0;
    let high: f64 = Infinity;
    let lowSlope = this.slope;
    let highSlope: f64 = 0;
    let stepLength: f64 = 1;
    for (let iteration = 1; ; iteration++) {
      this.trialScores.copy(this.scores, this.rowCount);
      addScaled(this.trialScores, stepLength, scoreDirection, this.rowCount);
      this.evaluateLoss(this.trialScores);
      const slope =
        regularizerSlope + stepLength * curvature + computeDot(this.lossGradient, scoreDirection, this.rowCount);
      if (abs(slope) <= slopeTolerance || iteration == MAX_LINE_SEARCH_STEPS) break;
      if (slope < 0) {
        low = stepLength;
        lowSlope = slope;
      } else {
        high = stepLength;
        highSlope = slope;
      }
      if (high == Infinity) stepLength *= this.slope < slope ? min(10, this.slope / (this.slope - slope)) : 10;
      else stepLength = low + (high - low) * max(0.05, min(0.9, lowSlope / (lowSlope - highSlope)));
    }
    return stepLength;
  }
}

/** `columnCount` is 0 if the point holds coefficients. */
export function primalGetWorkspaceBytes(rowCount: i32, columnCount: i32): usize {
  const lbfgs =
    columnCount == 0 ? Lbfgs.getBytes(rowCount, 2 * rowCount) : Lbfgs.getBytes(columnCount + 1, columnCount + 1);
  const dualBound = DualBound.getBytes(columnCount == 0 ? rowCount : columnCount + 1);
  return Workspace.headerSize<PrimalSolver>() + Workspace.alignedSize<f64>(rowCount) * 2 + lbfgs + dualBound;
}

/**
 * `point` and `scores` hold the starting point. With weights, `point` and `preconditioner` end in the intercept's
 * element.
 */
export function primalInit(
  workspace: usize,
  rowCount: i32,
  columnCount: i32,
  point: usize,
  scores: usize,
  operand: usize,
  product: usize,
  direction: usize,
  scoreDirection: usize,
  centre: usize,
  preconditioner: usize,
): void {
  const solver = Workspace.create<PrimalSolver>(workspace);
  solver.rowCount = rowCount;
  solver.columnCount = columnCount;
  solver.point = Span.wrap<f64>(point);
  solver.scores = Span.wrap<f64>(scores);
  solver.operand = Span.wrap<f64>(operand);
  solver.product = Span.wrap<f64>(product);
  solver.direction = Span.wrap<f64>(direction);
  solver.scoreDirection = Span.wrap<f64>(scoreDirection);
  solver.centre = Span.wrap<f64>(centre);
  solver.preconditioner = Span.wrap<f64>(preconditioner);
  solver.lossGradient = solver.allocateZeros<f64>(rowCount);
  solver.trialScores = solver.allocate<f64>(rowCount);
  solver.lbfgs =
    columnCount == 0
      ? Lbfgs.allocateIn(solver, rowCount, 2 * rowCount)
      : Lbfgs.allocateIn(solver, columnCount + 1, columnCount + 1);
}

/** Enables whitening for the weights of a dense matrix. `whitener` must have `getWhitenerBytes` bytes. */
export function primalUseWhitener(workspace: usize, whitener: usize, matrix: usize, curvature: f64): void {
  const solver = changetype<PrimalSolver>(workspace);
  solver.whitener = Whitener.build(
    whitener,
    changetype<Matrix>(matrix),
    solver.centre,
    solver.preconditioner,
    curvature,
  );
}

export function primalUseLogistic(workspace: usize, targets: usize, costs: usize): void {
  const solver = changetype<PrimalSolver>(workspace);
  solver.targets = Span.wrap<f64>(targets);
  solver.costs = Span.wrap<f64>(costs);
  solver.evaluateLoss(solver.scores);
  solver.setOperand();
}

export function primalUseRankingLoss(workspace: usize, rankingLoss: usize, cost: f64, isTrial: bool): void {
  const solver = changetype<PrimalSolver>(workspace);
  solver.rankingLoss = changetype<RankingLoss>(rankingLoss);
  solver.cost = cost;
  solver.isTrial = isTrial;
  solver.dualBound = DualBound.allocateIn(solver, solver.lbfgs.size);
  solver.trialScores.clear(solver.rowCount);
  solver.evaluateLoss(solver.trialScores);
  solver.nullObjective = solver.alphaSum;
  solver.mu = INITIAL_MU;
  solver.smoothingGap = Infinity;
  solver.evaluateLoss(solver.scores);
  solver.setOperand();
}

/** Computes the next search direction. Returns 0 if the solver has converged. */
export function primalComputeDirection(workspace: usize): i32 {
  const solver = changetype<PrimalSolver>(workspace);
  const gradientGap = solver.computeGradient() / 2;
  const regularizer = solver.computeInnerProduct(solver.point, solver.point, solver.scores) / 2;
  const rankingLoss = solver.rankingLoss;
  const objective =
    regularizer + solver.alphaSum + (rankingLoss ? computeDot(solver.lossGradient, solver.scores, solver.rowCount) : 0);
  solver.slope = solver.lbfgs.computeDirection();
  const isStalled =
    !(-solver.slope > MIN_RELATIVE_DECREASE * objective) || (solver.isTrial && solver.isProgressSlow(objective));
  const hasConverged = rankingLoss
    ? solver.checkRankingConvergence(rankingLoss, objective - solver.updateDualBound(), objective, isStalled)
    : isStalled || gradientGap <= LOGISTIC_GAP_TOLERANCE * regularizer;
  solver.direction.copy(solver.lbfgs.direction, solver.columnCount);
  return <i32>!hasConverged;
}

/** Steps along the direction. If μ has just decreased, it only re-evaluates the loss. */
export function primalStep(workspace: usize): void {
  const solver = changetype<PrimalSolver>(workspace);
  const lbfgs = solver.lbfgs;
  const columnCount = solver.columnCount;
  if (solver.slope == 0) solver.evaluateLoss(solver.scores);
  else {
    const scoreDirection = columnCount == 0 ? lbfgs.direction.from(solver.rowCount) : solver.scoreDirection;
    if (columnCount > 0) {
      const shift = lbfgs.direction[columnCount] - computeDot(lbfgs.direction, solver.centre, columnCount);
      for (let row = 0; row < solver.rowCount; row++) scoreDirection[row] += shift;
    }
    const stepLength = solver.searchLine(scoreDirection);
    addScaled(solver.point, stepLength, lbfgs.direction, lbfgs.size);
    solver.scores.copy(solver.trialScores, solver.rowCount);
    lbfgs.recordStep(stepLength);
    solver.recentStepCount++;
    solver.recentDecrease -= (stepLength * solver.slope) / 2;
  }
  solver.setOperand();
}
