// Limited-memory BFGS directions by the two-loop recursion (Nocedal, 1980), with a preconditioner P.
//
// A gradient is stored as two halves, [Pg | g]. A step has `size` elements or, if P is the inverse of a Gram matrix K,
// twice as many: [d | Kd]. One recursion then yields both the direction and its effect on the scores.
import { addScaled, computeDot, setScaled } from "../linalg/vector";
import { Workspace } from "../linalg/workspace";
import { Span } from "../span";

const HISTORY_SIZE = 10;

@unmanaged
export class Lbfgs extends Workspace {
  size: i32;
  stepVectorSize: i32;
  gradient: Span<f64>;
  direction: Span<f64>;
  /** Ring buffers of the past steps s and gradient changes y, with ρ = 1 / (s·y) and the first loop's α for each. */
  steps: Span<f64>;
  gradientChanges: Span<f64>;
  rho: Span<f64>;
  alpha: Span<f64>;
  updateCount: i32;
  hasPendingUpdate: bool;
  gamma: f64;

  @inline static getBytes(size: i32, stepVectorSize: i32): usize {
    const historyBytes =
      Workspace.alignedSize<f64>(HISTORY_SIZE * stepVectorSize) + Workspace.alignedSize<f64>(HISTORY_SIZE * 2 * size);
    return (
      Workspace.headerSize<Lbfgs>() +
      Workspace.alignedSize<f64>(2 * size) * 2 +
      historyBytes +
      Workspace.alignedSize<f64>(HISTORY_SIZE) * 2
    );
  }

  static allocateIn(owner: Workspace, size: i32, stepVectorSize: i32): Lbfgs {
    const self = Workspace.create<Lbfgs>(owner.nextAddress);
    self.size = size;
    self.stepVectorSize = stepVectorSize;
    self.gradient = self.allocateZeros<f64>(2 * size);
    self.direction = self.allocateZeros<f64>(2 * size);
    self.steps = self.allocate<f64>(HISTORY_SIZE * stepVectorSize);
    self.gradientChanges = self.allocate<f64>(HISTORY_SIZE * 2 * size);
    self.rho = self.allocate<f64>(HISTORY_SIZE);
    self.alpha = self.allocate<f64>(HISTORY_SIZE);
    self.gamma = 1;
    owner.nextAddress = self.nextAddress;
    return self;
  }

  @inline private getStep(index: i32): Span<f64> {
    return this.steps.from((index % HISTORY_SIZE) * this.stepVectorSize);
  }

  @inline private getGradientChange(index: i32): Span<f64> {
    return this.gradientChanges.from((index % HISTORY_SIZE) * 2 * this.size);
  }

  /** Records a step of `stepLength` times the direction. Call it before overwriting the gradient. */
  recordStep(stepLength: f64): void {
    setScaled(this.getStep(this.updateCount), stepLength, this.direction, this.stepVectorSize);
    setScaled(this.getGradientChange(this.updateCount), -1, this.gradient, 2 * this.size);
    this.hasPendingUpdate = true;
  }

  /** Computes the direction from the current gradient, and returns the directional derivative. */
  computeDirection(): f64 {
    const size = this.size;
    const direction = this.direction;
    if (this.hasPendingUpdate) this.updateHistory();
    const oldest = max(0, this.updateCount - HISTORY_SIZE);
    setScaled(direction, -1, this.gradient, 2 * size);
    for (let index = this.updateCount - 1; index >= oldest; index--) {
      const alpha = this.rho[index % HISTORY_SIZE] * computeDot(this.getStep(index), direction.from(size), size);
      this.alpha[index % HISTORY_SIZE] = alpha;
      addScaled(direction, -alpha, this.getGradientChange(index), 2 * size);
    }
    setScaled(direction, this.gamma, direction, this.stepVectorSize);
    for (let index = oldest; index < this.updateCount; index++) {
      const beta =
        this.rho[index % HISTORY_SIZE] * computeDot(this.getGradientChange(index).from(size), direction, size);
      addScaled(direction, this.alpha[index % HISTORY_SIZE] - beta, this.getStep(index), this.stepVectorSize);
    }
    return computeDot(this.gradient.from(size), direction, size);
  }

  private updateHistory(): void {
    const size = this.size;
    const y = this.getGradientChange(this.updateCount);
    addScaled(y, 1, this.gradient, 2 * size);
    const curvature = computeDot(this.getStep(this.updateCount), y.from(size), size);
    const norm = computeDot(y, y.from(size), size);
    this.hasPendingUpdate = false;
    if (curvature > 0 && norm > 0) {
      this.rho[this.updateCount++ % HISTORY_SIZE] = 1 / curvature;
      this.gamma = curvature / norm;
    } else this.updateCount = 0;
  }
}
