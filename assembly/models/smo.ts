// Sequential minimal optimisation with second-order selection (Fan, Chen and Lin, 2005), applied within each working
// set, for the problem of dual.ts with hinge loss (ε = 0) or ε-insensitive loss:
//
//   minimise ½ βᵀKβ - yᵀβ + ε·Σ|βᵢ|   subject to   Σβ = 0,  lowerᵢ ≤ βᵢ ≤ upperᵢ
//
// I_up holds the rows whose β can increase, and I_low those whose β can decrease. With residuals r = y - Kβ and the
// offsets of dual.ts, the optimality condition is
//
//   max over I_up of (r + up offset)  ≤  b  ≤  min over I_low of (r + low offset)
import { computeDot, Lanes, setScaled } from "../linalg/vector";
import { Workspace } from "../linalg/workspace";
import { Span } from "../span";
import { WORKING_SET_SIZE, WorkingSet } from "./working-set";

/**
 * If no direction separates the classes, the scores' deviation tends to zero. It is therefore bounded below by this
 * fraction of the largest coefficient's effect on a score. The bound grows by the same amount every
 * TOLERANCE_GROWTH_PASSES · rowCount iterations.
 */
const MIN_RELATIVE_DEVIATION: f64 = 0.03;
const TOLERANCE_GROWTH_PASSES: f64 = 2;
/** A round ends when the violation within the working set has fallen to this fraction of the initial violation. */
const ROUND_TOLERANCE: f64 = 0.1;
const MAX_ROUND_STEPS = 8 * WORKING_SET_SIZE;
/** Represents ∞, but does not become NaN when its low bits are overwritten. */
const FINITE_INFINITY: f64 = 1e30;
const INDEX_MASK = 0xff;

@unmanaged
class Smo extends WorkingSet {
  /** Each row's target plus its up offset and its low offset. */
  upTargets: Span<f64>;
  lowTargets: Span<f64>;
  violation: f64;
  tolerance: f64;
  /** The violation at convergence, relative to the scores' deviation, because a small C·γ makes all scores similar. */
  relativeTolerance: f64;
  /** The approximate change in a row's score, relative to the other rows, per unit of its coefficient. */
  kernelScale: f64;
  /** The members' residuals minus b, and their offsets, divided by the violation so that f32 is precise enough. */
  residuals: Span<f32>;
  upOffsets: Span<f32>;
  lowOffsets: Span<f32>;

  setTargets(row: i32): void {
    this.upTargets[row] = this.targets[row] + this.getUpOffset(row, this.beta[row]);
    this.lowTargets[row] = this.targets[row] + this.getLowOffset(row, this.beta[row]);
  }

  setOffsets(i: i32): void {
    const row = this.members[i];
    this.upOffsets[i] = <f32>max(-FINITE_INFINITY, this.getUpOffset(row, this.trialBeta[i]) / this.violation);
    this.lowOffsets[i] = <f32>min(FINITE_INFINITY, this.getLowOffset(row, this.trialBeta[i]) / this.violation);
  }

  /** Stores each value's index in its lowest bits, so that a plain maximum also yields the argmax. */
  @inline static embedIndices(values: v128, indices: v128): v128 {
    return v128.or(v128.and(values, i32x4.splat(~INDEX_MASK)), indices);
  }

  @inline static findArgmax(tagged: v128): i32 {
    return reinterpret<i32>(Lanes.reduceMax(tagged)) & INDEX_MASK;
  }

  /** residuals -= step · (kernelRowI - kernelRowJ). Returns the next i: the member of I_up with the largest value. */
  updateAndSelectI(step: f32, kernelRowI: Span<f32>, kernelRowJ: Span<f32>): i32 {
    const residuals = this.residuals;
    const upOffsets = this.upOffsets;
    const steps = f32x4.splat(step);
    let indices = i32x4(0, 1, 2, 3);
    let best = f32x4.splat(-Infinity);
    for (let t = 0, size = this.size; t < size; t += 4) {
      const difference = f32x4.sub(kernelRowJ.loadVector(t), kernelRowI.loadVector(t));
      const residual = Lanes.addProduct32(residuals.loadVector(t), steps, difference);
      residuals.storeVector(t, residual);
      best = f32x4.pmax(best, Smo.embedIndices(f32x4.add(residual, upOffsets.loadVector(t)), indices));
      indices = i32x4.add(indices, i32x4.splat(4));
    }
    return Smo.findArgmax(best);
  }

  /**
   * Returns the member j of I_low with the largest second-order gain with `i`, or -1 if no violation exceeds
   * `tolerance`.
   */
  selectJ(i: i32, kernelRowI: Span<f32>, tau: f32, tolerance: f32): i32 {
    const residuals = this.residuals;
    const lowOffsets = this.lowOffsets;
    const diagonal = this.diagonal;
    const upValue = f32x4.splat(residuals[i] + this.upOffsets[i]);
    const diagonalI = f32x4.splat(diagonal[i]);
    const tauVector = f32x4.splat(tau);
    const zero = f32x4.splat(0);
    let indices = i32x4(0, 1, 2, 3);
    let best = zero;
    let maxGap = zero;
    for (let t = 0, size = this.size; t < size; t += 4) {
      const gap = f32x4.pmax(zero, f32x4.sub(upValue, f32x4.add(residuals.loadVector(t), lowOffsets.loadVector(t))));
      const value = kernelRowI.loadVector(t);
      const curvature = f32x4.pmax(
        tauVector,
        f32x4.add(f32x4.sub(diagonalI, value), f32x4.sub(diagonal.loadVector(t), value)),
      );
      maxGap = f32x4.pmax(maxGap, gap);
      best = f32x4.pmax(best, Smo.embedIndices(f32x4.div(f32x4.mul(gap, gap), curvature), indices));
      indices = i32x4.add(indices, i32x4.splat(4));
    }
    return Lanes.reduceMax(maxGap) > tolerance ? Smo.findArgmax(best) : -1;
  }

  /** Increases βᵢ and decreases βⱼ by up to `maxStep`, stopping at a bound or at zero. Returns the step taken. */
  updatePair(i: i32, j: i32, maxStep: f64): f64 {
    const trialBeta = this.trialBeta;
    const upperBound = trialBeta[i] < 0 ? 0 : this.getUpperBound(this.members[i]);
    const lowerBound = trialBeta[j] > 0 ? 0 : this.getLowerBound(this.members[j]);
    const step = min(maxStep, min(upperBound - trialBeta[i], trialBeta[j] - lowerBound));
    trialBeta[i] = step == upperBound - trialBeta[i] ? upperBound : trialBeta[i] + step;
    trialBeta[j] = step == trialBeta[j] - lowerBound ? lowerBound : trialBeta[j] - step;
    this.setOffsets(i);
    this.setOffsets(j);
    return step;
  }

  /** Scales a warm start by the factor that minimises the objective within the bounds. */
  rescaleWarmStart(): void {
    const factor = this.rescaleBeta(computeDot(this.beta, this.scores, this.rowCount), 1);
    setScaled(this.scores, factor, this.scores, this.rowCount);
  }
}

export function smoGetWorkspaceBytes(rowCount: i32): usize {
  const arrayBytes = Workspace.alignedSize<f64>(rowCount) * 2 + Workspace.alignedSize<f32>(WORKING_SET_SIZE) * 3;
  return Workspace.headerSize<Smo>() + WorkingSet.getArrayBytes(rowCount) + arrayBytes;
}

/** `beta` must hold a feasible starting point, and `scores` its Kβ. `members` receives each working set. */
export function smoInit(
  workspace: usize,
  rowCount: i32,
  relativeTolerance: f64,
  loss: i32,
  epsilon: f64,
  targets: usize,
  costs: usize,
  beta: usize,
  gram: usize,
  kernel: usize,
  scores: usize,
  members: usize,
): void {
  const smo = Workspace.create<Smo>(workspace);
  smo.setProblem(rowCount, loss, epsilon, targets, costs, beta);
  smo.initWorkingSet(gram, kernel, scores, members);
  smo.relativeTolerance = relativeTolerance;
  smo.upTargets = smo.allocate<f64>(rowCount);
  smo.lowTargets = smo.allocate<f64>(rowCount);
  smo.residuals = smo.allocate<f32>(WORKING_SET_SIZE);
  smo.upOffsets = smo.allocate<f32>(WORKING_SET_SIZE);
  smo.lowOffsets = smo.allocate<f32>(WORKING_SET_SIZE);
  const meanNorm = smo.gram.computeMeanNorm();
  smo.kernelScale = smo.kernel.gamma == 0 ? meanNorm : min(1, 2 * meanNorm * smo.kernel.gamma);
  smo.rescaleWarmStart();
  for (let row = 0; row < rowCount; row++) smo.setTargets(row);
}

/** Selects the next working set and returns its size, or 0 if the solver has converged. */
export function smoSelect(workspace: usize): i32 {
  const smo = changetype<Smo>(workspace);
  const scores = smo.scores;
  const upTargets = smo.upTargets;
  const lowTargets = smo.lowTargets;
  let maxUp: f64 = -Infinity;
  let minLow: f64 = Infinity;
  let maxBeta: f64 = 0;
  for (let row = 0; row < smo.rowCount; row++) {
    if (upTargets[row] - scores[row] > maxUp) maxUp = upTargets[row] - scores[row];
    if (lowTargets[row] - scores[row] < minLow) minLow = lowTargets[row] - scores[row];
    if (abs(smo.beta[row]) > maxBeta) maxBeta = abs(smo.beta[row]);
  }
  smo.intercept = (maxUp + minLow) / 2;
  smo.violation = maxUp - minLow;
  const minDeviation =
    MIN_RELATIVE_DEVIATION *
    smo.kernelScale *
    maxBeta *
    (1 + smo.iterationCount / (TOLERANCE_GROWTH_PASSES * smo.rowCount));
  const deviation = max(smo.computeMeanDeviation(scores), minDeviation);
  smo.tolerance = max(smo.relativeTolerance * min(smo.targetScale, deviation), 1e-12 * smo.targetScale);
  if (!(smo.violation > smo.tolerance)) return 0;

  const heap = smo.candidates;
  smo.retainFreeMembers(WORKING_SET_SIZE / 2);
  heap.reset((WORKING_SET_SIZE - smo.size) / 2, minLow);
  for (let row = 0; row < smo.rowCount; row++) if (!smo.isMember[row]) heap.push(row, upTargets[row] - scores[row]);
  smo.addCandidates();
  heap.reset(WORKING_SET_SIZE - smo.size, -maxUp);
  for (let row = 0; row < smo.rowCount; row++) if (!smo.isMember[row]) heap.push(row, scores[row] - lowTargets[row]);
  smo.addCandidates();
  return smo.size;
}

/** Optimises the working set, whose Gram rows must be cached. Writes the changes in β and returns their number. */
export function smoStep(workspace: usize, changedRows: usize, deltas: usize): i32 {
  const smo = changetype<Smo>(workspace);
  const residuals = smo.residuals;
  smo.startRound();
  for (let i = 0; i < WORKING_SET_SIZE; i++) {
    residuals[i] = 0;
    smo.upOffsets[i] = <f32>-FINITE_INFINITY;
    smo.lowOffsets[i] = <f32>FINITE_INFINITY;
    if (i >= smo.size) continue;
    const row = smo.members[i];
    residuals[i] = <f32>((smo.targets[row] - smo.scores[row] - smo.intercept) / smo.violation);
    smo.setOffsets(i);
  }
  const tolerance = <f32>max(ROUND_TOLERANCE, (0.5 * smo.tolerance) / smo.violation);
  const tau: f32 = 1e-30;
  let i = smo.updateAndSelectI(0, residuals, residuals);
  for (let iteration = 0; iteration < MAX_ROUND_STEPS; iteration++) {
    const kernelRowI = smo.getKernelRow(i);
    const j = smo.selectJ(i, kernelRowI, tau, tolerance);
    if (j < 0) break;
    const gap = residuals[i] + smo.upOffsets[i] - (residuals[j] + smo.lowOffsets[j]);
    const curvature = max(tau, smo.diagonal[i] - kernelRowI[j] + (smo.diagonal[j] - kernelRowI[j]));
    const step = smo.updatePair(i, j, (<f64>gap / curvature) * smo.violation);
    i = smo.updateAndSelectI(<f32>(step / smo.violation), kernelRowI, smo.getKernelRow(j));
    smo.iterationCount++;
  }
  const changedCount = smo.endRound(changedRows, deltas);
  for (let index = 0; index < changedCount; index++) smo.setTargets(Span.wrap<i32>(changedRows)[index]);
  return changedCount;
}
