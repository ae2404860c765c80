// Block Newton method for the dual of logistic regression on a Gram matrix (see dual.ts and working-set.ts):
//
//   minimise ½ βᵀKβ + Σ [αᵢ ln αᵢ + (Cᵢ - αᵢ) ln(Cᵢ - αᵢ)] + b·Σβ + ½ρ(Σβ)²,   αᵢ = yᵢβᵢ in [0, Cᵢ]
//
// The last two terms are the augmented Lagrangian of Σβ = 0, as in coordinate-descent.ts.
//
// Raw counts make K so ill-conditioned that coordinate descent alone converges very slowly. Each round therefore
// follows a coordinate pass with a Newton step on the whole working set. The rows with the lowest curvature stay in
// the set, so that they can cancel a new row's effect along the few dominant eigenvectors of K.
import { factorCholesky, solveFactored } from "../linalg/cholesky";
import { computeDot, Lanes, setScaled } from "../linalg/vector";
import { Workspace } from "../linalg/workspace";
import { Span } from "../span";
import { clampLogit, solveLogisticCoordinate, computeLogit, Loss, computeSigmoid } from "./dual";
import { WORKING_SET_SIZE, WorkingSet } from "./working-set";

const RETAINED_MEMBER_COUNT = 136;
const MAX_BACKTRACKS = 8;
const RESCALE_BISECTIONS = 10;
const MAX_RESCALE_FACTOR: f64 = 10;
/** Added to the unit diagonal of the Hessian, to absorb the rounding error of f32 products. */
const RIDGE: f32 = 1e-5;

@unmanaged
class BlockNewton extends WorkingSet {
  tolerance: f64;
  logits: Span<f64>;
  /** Σβ */
  betaSum: f64;
  rho: f64;
  /** The change in each member's score during this round. */
  scoreDeltas: Span<f32>;
  /** The Hessian, the scales that give it a unit diagonal, and the Newton direction. */
  hessian: Span<f32>;
  scales: Span<f32>;
  direction: Span<f64>;
  /** A trial step: each member's change in β, its change in score, and its new logit. */
  betaSteps: Span<f64>;
  scoreSteps: Span<f32>;
  trialLogits: Span<f64>;

  @inline computeMargin(i: i32): f64 {
    const row = this.members[i];
    return this.targets[row] * (this.scores[row] + this.scoreDeltas[i] + this.rho * this.betaSum + this.intercept);
  }

  /** Returns dα / d(logit) for a row, which is the reciprocal of the conjugate's second derivative. */
  @inline computeInverseCurvature(row: i32): f64 {
    const odds = Math.exp(-abs(this.logits[row]));
    return (this.costs[row] * odds) / ((1 + odds) * (1 + odds));
  }

  addKernelRow(target: Span<f32>, factor: f64, i: i32): void {
    const kernelRow = this.getKernelRow(i);
    const factors = f32x4.splat(<f32>factor);
    for (let j = 0, size = this.size; j < size; j += 4) {
      target.storeVector(j, Lanes.addProduct32(target.loadVector(j), factors, kernelRow.loadVector(j)));
    }
  }

  /** Takes one coordinate step for each member. */
  runCoordinatePass(): void {
    for (let i = this.size - 1; i >= 0; i--) {
      const row = this.members[i];
      const oldBeta = this.trialBeta[i];
      const q = this.diagonal[i] + this.rho;
      const alpha = solveLogisticCoordinate(
        this.logits.from(row),
        abs(oldBeta),
        this.costs[row],
        this.computeMargin(i),
        q,
      );
      this.trialBeta[i] = this.targets[row] * alpha;
      this.betaSum += this.trialBeta[i] - oldBeta;
      this.addKernelRow(this.scoreDeltas, this.trialBeta[i] - oldBeta, i);
    }
    this.iterationCount++;
  }

  /** Solves (K + ρ + diag(curvature)) · direction = -y · (logit + margin) for the Newton direction in β. */
  computeNewtonDirection(): void {
    const size = this.size;
    const scales = this.scales;
    for (let i = 0; i < size; i++) {
      const row = this.members[i];
      scales[i] = <f32>(1 / sqrt(this.diagonal[i] + this.rho + 1 / this.computeInverseCurvature(row)));
      this.direction[i] = -this.targets[row] * (this.logits[row] + clampLogit(this.computeMargin(i))) * scales[i];
    }
    const rho = f32x4.splat(<f32>this.rho);
    for (let i = 0; i < size; i++) {
      const kernelRow = this.getKernelRow(i);
      const target = this.hessian.from(i * WORKING_SET_SIZE);
      const rowScale = f32x4.splat(scales[i]);
      for (let j = i & ~15; j < WORKING_SET_SIZE; j += 4) {
        target.storeVector(
          j,
          f32x4.mul(f32x4.mul(f32x4.add(kernelRow.loadVector(j), rho), rowScale), scales.loadVector(j)),
        );
      }
      target[i] = 1 + RIDGE;
    }
    factorCholesky(this.hessian, WORKING_SET_SIZE, size, RIDGE);
    solveFactored(this.hessian, WORKING_SET_SIZE, size, this.direction);
    for (let i = 0; i < size; i++) this.direction[i] *= scales[i];
  }

  /** Computes a trial step, damped to stay inside the bounds, and returns the change in the objective. */
  evaluateStep(stepLength: f64): f64 {
    let objectiveChange: f64 = 0;
    let stepSum: f64 = 0;
    this.scoreSteps.clear(WORKING_SET_SIZE);
    for (let i = 0; i < this.size; i++) {
      const row = this.members[i];
      const cost = this.costs[row];
      const alpha = abs(this.trialBeta[i]);
      const newtonStep = stepLength * this.targets[row] * this.direction[i];
      const distanceToBound = newtonStep < 0 ? alpha : cost - alpha;
      const alphaStep = (newtonStep * distanceToBound) / max(distanceToBound, abs(newtonStep) + distanceToBound / 10);
      const logit = computeLogit(alpha + alphaStep, cost);
      // The conjugate's derivative is the logit. Integrating it by Simpson's rule avoids catastrophic cancellation.
      const slope = (this.logits[row] + 4 * computeLogit(alpha + alphaStep / 2, cost) + logit) / 6;
      objectiveChange += alphaStep * (slope + this.computeMargin(i));
      this.trialLogits[i] = logit;
      this.betaSteps[i] = this.targets[row] * alphaStep;
      stepSum += this.betaSteps[i];
      this.addKernelRow(this.scoreSteps, this.betaSteps[i], i);
    }
    for (let i = 0; i < this.size; i++) objectiveChange += (this.betaSteps[i] * this.scoreSteps[i]) / 2;
    return objectiveChange + (this.rho * stepSum * stepSum) / 2;
  }

  takeNewtonStep(): void {
    this.computeNewtonDirection();
    for (let backtracks = 0; !(this.evaluateStep(1 / <f64>(1 << backtracks)) < 0); backtracks++)
      if (backtracks == MAX_BACKTRACKS) return;
    for (let i = 0; i < this.size; i++) {
      this.trialBeta[i] += this.betaSteps[i];
      this.betaSum += this.betaSteps[i];
      this.scoreDeltas[i] += this.scoreSteps[i];
      this.logits[this.members[i]] = this.trialLogits[i];
    }
  }

  /**
   * Scales up a warm start from a smaller C by the optimal factor, found by bisection on the objective's derivative.
   */
  rescaleWarmStart(): void {
    const beta = this.beta;
    const curvature = computeDot(beta, this.scores, this.rowCount);
    if (curvature <= 0) return;
    let low: f64 = 1;
    let high = max(low, min(MAX_RESCALE_FACTOR, this.computeMaxRescaleFactor()));
    for (let iteration = 0; iteration < RESCALE_BISECTIONS; iteration++) {
      const factor = (low + high) / 2;
      let slope = factor * curvature;
      for (let row = 0; row < this.rowCount; row++) {
        if (beta[row] != 0) slope += abs(beta[row]) * computeLogit(factor * abs(beta[row]), this.costs[row]);
      }
      if (slope < 0) low = factor;
      else high = factor;
    }
    setScaled(beta, low, beta, this.rowCount);
    setScaled(this.scores, low, this.scores, this.rowCount);
  }

  retainLowCurvatureMembers(): void {
    this.candidates.reset(RETAINED_MEMBER_COUNT, 0);
    for (let i = 0; i < this.size; i++) {
      const row = this.members[i];
      this.candidates.push(row, this.computeInverseCurvature(row));
      this.isMember[row] = false;
    }
    this.size = 0;
    this.addCandidates();
  }
}

export function blockNewtonGetWorkspaceBytes(rowCount: i32): usize {
  const memberBytes =
    Workspace.alignedSize<f64>(WORKING_SET_SIZE) * 6 + Workspace.alignedSize<f32>(WORKING_SET_SIZE * WORKING_SET_SIZE);
  return (
    Workspace.headerSize<BlockNewton>() +
    WorkingSet.getArrayBytes(rowCount) +
    Workspace.alignedSize<f64>(rowCount) +
    memberBytes
  );
}

/** Like `smoInit`, for the linear kernel. `tolerance` bounds the final duality gap, relative to ‖w‖². */
export function blockNewtonInit(
  workspace: usize,
  rowCount: i32,
  tolerance: f64,
  targets: usize,
  costs: usize,
  beta: usize,
  gram: usize,
  kernel: usize,
  scores: usize,
  members: usize,
): void {
  const solver = Workspace.create<BlockNewton>(workspace);
  solver.setProblem(rowCount, Loss.Logistic, 0, targets, costs, beta);
  solver.initWorkingSet(gram, kernel, scores, members);
  solver.logits = solver.allocate<f64>(rowCount);
  solver.scoreDeltas = solver.allocate<f32>(WORKING_SET_SIZE);
  solver.hessian = solver.allocate<f32>(WORKING_SET_SIZE * WORKING_SET_SIZE);
  solver.scales = solver.allocateZeros<f32>(WORKING_SET_SIZE);
  solver.direction = solver.allocate<f64>(WORKING_SET_SIZE);
  solver.betaSteps = solver.allocate<f64>(WORKING_SET_SIZE);
  solver.scoreSteps = solver.allocate<f32>(WORKING_SET_SIZE);
  solver.trialLogits = solver.allocate<f64>(WORKING_SET_SIZE);
  solver.tolerance = tolerance;
  solver.rescaleWarmStart();
  solver.intercept = solver.prior;
  solver.rho = solver.computeRho(solver.gram.computeMeanNorm());
  for (let row = 0; row < rowCount; row++) {
    solver.logits[row] = computeLogit(abs(solver.beta[row]), solver.costs[row]);
    solver.betaSum += solver.beta[row];
  }
}

/** Selects the next working set and returns its size, or 0 if the solver has converged. */
export function blockNewtonSelect(workspace: usize): i32 {
  const solver = changetype<BlockNewton>(workspace);
  const shift = solver.rho * solver.betaSum;
  solver.retainLowCurvatureMembers();
  solver.candidates.reset(WORKING_SET_SIZE - solver.size, 0);
  let gap = abs(shift * solver.betaSum);
  let squaredNorm: f64 = 0;
  let alphaSum: f64 = 0;
  for (let row = 0; row < solver.rowCount; row++) {
    if (solver.costs[row] == 0) continue;
    const score = solver.scores[row];
    const margin = solver.targets[row] * (score + shift + solver.intercept);
    // The row's distance from optimality, in logit space and in α.
    const logitError = abs(solver.logits[row] + clampLogit(margin));
    const alphaError = abs(solver.costs[row] * computeSigmoid(-margin) - abs(solver.beta[row]));
    gap += logitError * alphaError;
    squaredNorm += solver.beta[row] * score;
    alphaSum += abs(solver.beta[row]);
    if (solver.isMember[row]) continue;
    const q = solver.gram.norms[row] + solver.rho;
    solver.candidates.push(row, (logitError * logitError * alphaError) / (logitError + q * alphaError));
  }
  solver.addCandidates();
  if (gap > max(solver.tolerance * squaredNorm, 1e-16 * alphaSum)) return solver.size;
  solver.intercept += shift;
  return 0;
}

/** Like `smoStep`. */
export function blockNewtonStep(workspace: usize, changedRows: usize, deltas: usize): i32 {
  const solver = changetype<BlockNewton>(workspace);
  solver.startRound();
  solver.scoreDeltas.clear(WORKING_SET_SIZE);
  solver.runCoordinatePass();
  solver.takeNewtonStep();
  solver.intercept += solver.rho * solver.betaSum;
  return solver.endRound(changedRows, deltas);
}
