// Dual coordinate descent (Hsieh et al., 2008; Yu, Huang and Lin, 2011) for the problem of dual.ts with a linear kernel:
//
//   minimise ½‖w‖² + Σ conjugate(βᵢ) + b·S + ½ρS²   subject to   lowerᵢ ≤ βᵢ ≤ upperᵢ
//
//   w = v - S·x̄,   where v = Σ βᵢxᵢ and S = Σ βᵢ
//
// This form of w centres the rows implicitly, which removes their common direction and keeps them sparse. The terms in
// S are the augmented Lagrangian of the constraint S = 0, so the intercept b is not penalised.
//
// With a large C, the β of the hinge and ε-insensitive losses drift to their bounds over hundreds of passes. Each pass
// therefore starts from a point extrapolated by Nesterov's momentum, which restarts when the objective increases
// (O'Donoghue and Candès, 2015). That point may be outside the bounds, and the pass projects it back.
import { Matrix } from "../linalg/matrix";
import { addScaled, computeDot, Branchless, setScaled, sumElements } from "../linalg/vector";
import { Workspace } from "../linalg/workspace";
import { Random } from "../random";
import { Span } from "../span";
import { clampLogit, DualProblem, solveLogisticCoordinate, computeLogit, Loss } from "./dual";

/** The maximum KKT violation at convergence, relative to the mean absolute deviation of the scores. */
const TOLERANCE: f64 = 0.02;
/**
 * A trial also stops when the root mean square change that a pass makes to the scores is this fraction of their
 * deviation. Its scores then correlate about 0.995 with the solution's.
 */
const TRIAL_TOLERANCE: f64 = 0.1;
/** Passes remove an excess of w quickly but move β slowly, so a warm start is scaled beyond the best factor. */
const WARM_START_RELAXATION: f64 = 4;
/** Extrapolation visits every column, so a pass must have this many entries per column to benefit. */
const MIN_MOMENTUM_ENTRIES_PER_COLUMN = 8;
/** For logistic loss, the maximum duality gap before the last pass, relative to ‖w‖². */
const GAP_TOLERANCE: f64 = 1e-3;
/** Blocks of adjacent rows are visited in random order, because sequential memory access is much faster. */
const MAX_BLOCK_LENGTH = 32;
const MIN_BLOCK_COUNT = 512;
const SHRUNK = -1;
/** The number of matrix entries that `descentStep` processes before it returns. */
const ENTRIES_PER_STEP = 1 << 20;

@unmanaged
class CoordinateDescent extends DualProblem {
  x: Matrix;
  /** x̄, and xᵢ·x̄ for each row. */
  centre: Span<f64>;
  centreProducts: Span<f64>;
  centreNorm: f64;
  /** ‖xᵢ - x̄‖² */
  norms: Span<f64>;
  v: Span<f64>;
  /** S and x̄·v */
  betaSum: f64;
  centreScore: f64;
  rho: f64;
  /** β, v, S, x̄·v and ‖w‖² at the end of the previous pass, before extrapolation. */
  previousBeta: Span<f64>;
  previousV: Span<f64>;
  previousBetaSum: f64;
  previousCentreScore: f64;
  previousSquaredNorm: f64;
  maxMomentum: f64;
  /** The number of passes since the momentum restarted. */
  momentumPassCount: i32;
  isTrial: bool;
  /** Each row's score at its last visit and, for logistic loss, its logit. */
  scores: Span<f64>;
  logits: Span<f64>;
  /**
   * The active rows in ascending order, out of the included rows (those with C > 0), and the blocks left in this pass.
   */
  order: Span<i32>;
  includedCount: i32;
  activeCount: i32;
  blocks: Span<i32>;
  blockLength: i32;
  remainingBlockCount: i32;
  /**
   * Statistics of this pass. For logistic loss, `gap` is twice the objective's decrease, which estimates the duality
   * gap.
   */
  maxViolation: f64;
  gap: f64;
  squaredChanges: f64;
  entryCount: f64;
  /** The mean absolute deviation of the scores in the last pass over all included rows. */
  deviation: f64;
  /** A row at a bound leaves the active set when its gradient points outwards by more than this. */
  shrinkThreshold: f64;
  /** When the maximum violation of the active rows falls to this, all rows become active again. */
  unshrinkThreshold: f64;
  visitCount: u64;

  /** Optimises one row's β, and returns whether the row stays active. */
  @inline updateCoordinate(row: i32): bool {
    const product = this.centreProducts[row];
    const offset = this.betaSum * (this.centreNorm - product + this.rho) - this.centreScore + this.intercept;
    const score = this.x.dot(row, this.v) + offset;
    const q = this.norms[row] + this.rho;
    const oldBeta = this.beta[row];
    const target = this.targets[row];
    this.scores[row] = score;
    let beta: f64;
    if (this.loss == Loss.Logistic) {
      const logitError = abs(this.logits[row] + clampLogit(target * score));
      beta = target * solveLogisticCoordinate(this.logits.from(row), abs(oldBeta), this.costs[row], target * score, q);
      this.gap += logitError * abs(beta - oldBeta);
    } else {
      const residual = target - score;
      const violation = Branchless.max(
        residual + this.getUpOffset(row, oldBeta),
        -residual - this.getLowOffset(row, oldBeta),
      );
      if (violation <= 0 && oldBeta == this.previousBeta[row]) return violation >= -this.shrinkThreshold;
      const unconstrained = oldBeta + residual / q;
      const thresholded = copysign(Branchless.max(0, abs(unconstrained) - this.epsilon / q), unconstrained);
      beta = Branchless.clamp(thresholded, this.getLowerBound(row), this.getUpperBound(row));
      const change = q * abs(beta - oldBeta);
      this.maxViolation = Branchless.max(this.maxViolation, Branchless.max(violation, change));
      this.squaredChanges += change * change;
    }
    this.beta[row] = beta;
    this.addToWeights(row, beta - oldBeta);
    return true;
  }

  addToWeights(row: i32, delta: f64): void {
    if (delta == 0) return;
    this.x.addRowTo(this.v, delta, row);
    this.betaSum += delta;
    this.centreScore += delta * this.centreProducts[row];
  }

  /** Returns ‖w‖². */
  computeSquaredNorm(): f64 {
    const correction = this.betaSum * (this.betaSum * this.centreNorm - 2 * this.centreScore);
    return computeDot(this.v, this.v, this.x.columnCount) + correction;
  }

  /** Updates v, S and x̄·v after β has been multiplied by `factor`. */
  scaleWeights(factor: f64): void {
    setScaled(this.v, factor, this.v, this.x.columnCount);
    this.betaSum *= factor;
    this.centreScore *= factor;
  }

  /**
   * For logistic loss, starts from the optimal multiple of the β that a constant score implies, saving the first
   * passes.
   */
  startFromPrior(): void {
    const beta = this.beta;
    const positiveRate = (1 + this.computeMean(this.targets)) / 2;
    for (let row = 0; row < this.rowCount; row++) {
      beta[row] = this.costs[row] * ((1 + this.targets[row]) / 2 - positiveRate);
      this.addToWeights(row, beta[row]);
    }
    const classTotal = sumElements(this.costs, this.rowCount) * positiveRate * (1 - positiveRate);
    const curvature = computeDot(this.v, this.v, this.x.columnCount) / classTotal;
    // Bisection on the derivative of the dual objective.
    let factor = 0.5;
    for (let step = 0.25; step > 1e-6; step /= 2) {
      const slope =
        factor * curvature + computeLogit(factor * positiveRate, 1) + computeLogit(factor * (1 - positiveRate), 1);
      factor += slope > 0 ? -step : step;
    }
    setScaled(beta, factor, beta, this.rowCount);
    this.scaleWeights(factor);
  }

  /** Returns the momentum for the next pass, given the increase of Σ conjugate(βᵢ) in the pass that has ended. */
  computeMomentum(conjugateChange: f64): f64 {
    const squaredNorm = this.computeSquaredNorm();
    // b has already been increased by ρS.
    const multiplier = this.intercept + (this.rho * (this.previousBetaSum - this.betaSum)) / 2;
    const objectiveChange =
      (squaredNorm - this.previousSquaredNorm) / 2 +
      conjugateChange +
      multiplier * (this.betaSum - this.previousBetaSum);
    this.previousSquaredNorm = squaredNorm;
    if (objectiveChange > 0) this.momentumPassCount = 0;
    const k: f64 = this.momentumPassCount++;
    return min(this.maxMomentum, k / (k + 3));
  }

  /** Adds the momentum times the last pass's step to β and v. A row that was shrunk has made no step. */
  extrapolate(): void {
    const order = this.order;
    const beta = this.beta;
    const previousBeta = this.previousBeta;
    let conjugateChange: f64 = 0;
    for (let index = 0; index < this.activeCount; index++) {
      const row = order[index];
      conjugateChange += this.computeConjugate(row, beta[row]) - this.computeConjugate(row, previousBeta[row]);
    }
    const isWorthwhile =
      this.maxMomentum > 0 && this.entryCount >= MIN_MOMENTUM_ENTRIES_PER_COLUMN * <f64>this.x.columnCount;
    if (!isWorthwhile) this.momentumPassCount = 0;
    const momentum = isWorthwhile ? this.computeMomentum(conjugateChange) : 0;
    for (let index = 0; index < this.activeCount; index++)
      extrapolateElement(beta, previousBeta, order[index], momentum);
    if (!isWorthwhile) return;
    for (let j = 0; j < this.x.columnCount; j++) extrapolateElement(this.v, this.previousV, j, momentum);
    const betaSum = this.betaSum;
    const centreScore = this.centreScore;
    this.betaSum += momentum * (betaSum - this.previousBetaSum);
    this.centreScore += momentum * (centreScore - this.previousCentreScore);
    this.previousBetaSum = betaSum;
    this.previousCentreScore = centreScore;
  }

  /** Builds the active set and its blocks: all included rows if `isFull`, otherwise those that were not shrunk. */
  startPass(isFull: bool): void {
    const order = this.order;
    let count = 0;
    for (let index = 0, end = isFull ? this.rowCount : this.activeCount; index < end; index++) {
      const row = isFull ? index : order[index];
      order[count] = row;
      count += <i32>(isFull ? this.costs[row] > 0 : row != SHRUNK);
    }
    if (isFull) this.includedCount = count;
    this.activeCount = count;
    this.blockLength = max(1, min(MAX_BLOCK_LENGTH, count / MIN_BLOCK_COUNT));
    this.remainingBlockCount = (count + this.blockLength - 1) / this.blockLength;
    for (let block = 0; block < this.remainingBlockCount; block++) this.blocks[block] = block;
    this.maxViolation = 0;
    this.gap = 0;
    this.squaredChanges = 0;
  }

  /** Updates b and returns whether the solver has converged. If it has not, this starts the next pass. */
  finishPass(): bool {
    const shift = this.rho * this.betaSum;
    this.intercept += shift;
    if (this.loss == Loss.Logistic) {
      const squaredNorm = computeDot(this.beta, this.scores, this.rowCount) - this.betaSum * this.intercept;
      if (
        this.gap + shift * this.betaSum <=
        max(GAP_TOLERANCE * squaredNorm, 1e-16 * sumElements(this.costs, this.rowCount))
      )
        return true;
      this.startPass(true);
      return false;
    }
    const violation = max(this.maxViolation, abs(shift));
    const isFullPass = this.activeCount == this.includedCount;
    if (isFullPass) this.deviation = this.computeMeanDeviation(this.scores);
    // With fewer columns than rows, each update also changes the other rows' scores, by about 1 / √columns as much.
    const scoreChange = sqrt(this.squaredChanges / min(this.includedCount, this.x.columnCount));
    const isTrialComplete = this.isTrial && max(scoreChange, abs(shift)) <= TRIAL_TOLERANCE * this.deviation;
    if (isFullPass) {
      const tolerance = max(TOLERANCE * this.deviation, 1e-9 * this.targetScale);
      if (violation <= tolerance || isTrialComplete) return true;
      this.unshrinkThreshold = max(tolerance / 2, violation / 10);
    }
    this.shrinkThreshold = violation;
    this.startPass(violation <= this.unshrinkThreshold || isTrialComplete);
    this.extrapolate();
    this.entryCount = 0;
    return false;
  }
}

function extrapolateElement(values: Span<f64>, previous: Span<f64>, index: i32, momentum: f64): void {
  const value = values[index];
  values[index] = value + momentum * (value - previous[index]);
  previous[index] = value;
}

export function descentWorkspaceBytes(rowCount: i32, columnCount: i32): usize {
  return (
    Workspace.headerSize<CoordinateDescent>() +
    Workspace.alignedSize<f64>(rowCount) * 3 +
    Workspace.alignedSize<i32>(rowCount) * 2 +
    Workspace.alignedSize<f64>(columnCount) * 2
  );
}

/** `beta` holds the starting point, such as zeros, and receives the solution. `norms` holds ‖xᵢ - x̄‖². */
export function descentInit(
  workspace: usize,
  matrix: usize,
  loss: i32,
  epsilon: f64,
  targets: usize,
  costs: usize,
  beta: usize,
  centre: usize,
  centreProducts: usize,
  norms: usize,
): void {
  const x = changetype<Matrix>(matrix);
  const solver = Workspace.create<CoordinateDescent>(workspace);
  solver.setProblem(x.rowCount, loss, epsilon, targets, costs, beta);
  solver.x = x;
  solver.centre = Span.wrap<f64>(centre);
  solver.centreProducts = Span.wrap<f64>(centreProducts);
  solver.centreNorm = computeDot(solver.centre, solver.centre, x.columnCount);
  solver.norms = Span.wrap<f64>(norms);
  solver.v = solver.allocateZeros<f64>(x.columnCount);
  solver.previousV = solver.allocateZeros<f64>(x.columnCount);
  solver.previousBeta = solver.allocate<f64>(x.rowCount);
  solver.scores = solver.allocateZeros<f64>(x.rowCount);
  solver.logits = solver.allocate<f64>(x.rowCount);
  solver.order = solver.allocate<i32>(x.rowCount);
  solver.blocks = solver.allocate<i32>(x.rowCount);
  if (loss == Loss.Logistic && computeDot(solver.beta, solver.beta, x.rowCount) == 0) solver.startFromPrior();
  else for (let row = 0; row < x.rowCount; row++) solver.addToWeights(row, solver.beta[row]);
  if (loss != Loss.Logistic)
    solver.scaleWeights(solver.rescaleBeta(solver.computeSquaredNorm(), WARM_START_RELAXATION));
  solver.previousBeta.copy(solver.beta, x.rowCount);
  for (let row = 0; row < x.rowCount && loss == Loss.Logistic; row++) {
    if (solver.costs[row] > 0) solver.logits[row] = computeLogit(abs(solver.beta[row]), solver.costs[row]);
  }
  solver.intercept = solver.prior;
  solver.rho = solver.computeRho(solver.computeMean(solver.norms));
  solver.startPass(true);
  solver.shrinkThreshold = Infinity;
}

/** Call it after `descentInit`, whose defaults are no momentum and the final tolerance. */
export function descentSetOptions(workspace: usize, maxMomentum: f64, isTrial: bool): void {
  const solver = changetype<CoordinateDescent>(workspace);
  solver.maxMomentum = maxMomentum;
  solver.isTrial = isTrial;
}

/** Runs for about a millisecond. Returns 0 if the solver has converged. */
export function descentStep(workspace: usize): i32 {
  const solver = changetype<CoordinateDescent>(workspace);
  const order = solver.order;
  for (let entryCount = 0; entryCount < ENTRIES_PER_STEP;) {
    if (solver.remainingBlockCount == 0) return <i32>!solver.finishPass();
    const drawn = Random.drawInteger(0, solver.visitCount, solver.remainingBlockCount);
    const first = solver.blocks[drawn] * solver.blockLength;
    solver.blocks[drawn] = solver.blocks[--solver.remainingBlockCount];
    for (let index = first, end = min(first + solver.blockLength, solver.activeCount); index < end; index++) {
      solver.visitCount++;
      const rowLength = solver.x.getRowLength(order[index]);
      solver.entryCount += rowLength;
      entryCount += rowLength + 32;
      if (!solver.updateCoordinate(order[index])) order[index] = SHRUNK;
    }
  }
  return 1;
}

/** Returns the work done so far, in units of one pass over all included rows. */
export function descentPasses(workspace: usize): f64 {
  const solver = changetype<CoordinateDescent>(workspace);
  return <f64>solver.visitCount / solver.includedCount;
}

/** Projects β to its bounds, which it can exceed if a pass is incomplete. Writes the weights, and returns the intercept. */
export function descentWeights(workspace: usize, pointer: usize): f64 {
  const solver = changetype<CoordinateDescent>(workspace);
  const weights = Span.wrap<f64>(pointer);
  for (let row = 0; row < solver.rowCount; row++) {
    const beta = Branchless.clamp(solver.beta[row], solver.getLowerBound(row), solver.getUpperBound(row));
    solver.addToWeights(row, beta - solver.beta[row]);
    solver.beta[row] = beta;
  }
  setScaled(weights, -solver.betaSum, solver.centre, solver.x.columnCount);
  addScaled(weights, 1, solver.v, solver.x.columnCount);
  return solver.intercept - computeDot(weights, solver.centre, solver.x.columnCount);
}
