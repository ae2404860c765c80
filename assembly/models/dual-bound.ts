// A lower bound on the minimum of a ranking SVM's objective, from its dual problem:
//
//   maximise Σα - ½‖v‖²   subject to   0 ≤ α ≤ C,   where v = Σ αᵢⱼ(xᵢ - xⱼ)
//
// Each primal iterate implies a feasible α, and so does any convex combination of them. Keeping the best combination
// cancels the oscillation of the gradients, as minimal residual smoothing does (Zhou and Walker, 1994).
import { addScaled, computeDot } from "../linalg/vector";
import { Workspace } from "../linalg/workspace";
import { Span } from "../span";

/** A vector has two halves of `size` elements, whose dot product is its squared norm: [v | v], or [a | Ka]. */
@unmanaged
export class DualBound extends Workspace {
  size: i32;
  /** The caller writes the next iterate's v here. */
  candidate: Span<f64>;
  v: Span<f64>;
  alphaSum: f64;

  @inline static getBytes(size: i32): usize {
    return Workspace.headerSize<DualBound>() + Workspace.alignedSize<f64>(2 * size) * 2;
  }

  static allocateIn(owner: Workspace, size: i32): DualBound {
    const self = Workspace.create<DualBound>(owner.nextAddress);
    self.size = size;
    self.candidate = self.allocate<f64>(2 * size);
    self.v = self.allocateZeros<f64>(2 * size);
    owner.nextAddress = self.nextAddress;
    return self;
  }

  /** Moves to the best point on the segment to `candidate`, whose Σα is `alphaSum`, and returns the dual objective. */
  update(alphaSum: f64): f64 {
    const size = this.size;
    const v = this.v;
    const step = this.candidate;
    addScaled(step, -1, v, 2 * size);
    const slope = alphaSum - this.alphaSum - computeDot(v, step.from(size), size);
    const curvature = computeDot(step, step.from(size), size);
    const stepLength = slope <= 0 ? 0 : slope < curvature ? slope / curvature : 1;
    addScaled(v, stepLength, step, 2 * size);
    this.alphaSum += stepLength * (alphaSum - this.alphaSum);
    return this.alphaSum - computeDot(v, v.from(size), size) / 2;
  }
}
