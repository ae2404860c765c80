// The decomposition method (Joachims, 1999) for the problem of dual.ts. Each round selects a working set of rows,
// optimises their coefficients on their kernel submatrix, and outputs the changes in β. The host then updates all
// scores.
import { GramCache } from "../linalg/gram";
import { Kernel } from "../linalg/kernel";
import { PANEL_ROWS } from "../linalg/panel";
import { Workspace } from "../linalg/workspace";
import { Span } from "../span";
import { DualProblem } from "./dual";
import { TopKHeap } from "./top-k-heap";

/** The uncached Gram rows of a working set must fit in one panel. */
export const WORKING_SET_SIZE = PANEL_ROWS;

@unmanaged
export class WorkingSet extends DualProblem {
  gram: GramCache;
  kernel: Kernel;
  /** Kβ, without the intercept. */
  scores: Span<f64>;
  members: Span<i32>;
  size: i32;
  isMember: Span<bool>;
  candidates: TopKHeap;
  /** The remaining arrays are indexed by position in `members`. */
  norms: Span<f32>;
  diagonal: Span<f32>;
  kernelRows: Span<f32>;
  hasKernelRow: Span<bool>;
  /** The members' coefficients during a round. */
  trialBeta: Span<f64>;
  iterationCount: i32;

  @inline static getArrayBytes(rowCount: i32): usize {
    const memberBytes =
      Workspace.alignedSize<f64>(WORKING_SET_SIZE) * 6 +
      Workspace.alignedSize<f32>(WORKING_SET_SIZE * WORKING_SET_SIZE);
    return Workspace.alignedSize<bool>(rowCount) + TopKHeap.getBytes(WORKING_SET_SIZE) + memberBytes;
  }

  initWorkingSet(gram: usize, kernel: usize, scores: usize, members: usize): void {
    this.gram = changetype<GramCache>(gram);
    this.kernel = changetype<Kernel>(kernel);
    this.scores = Span.wrap<f64>(scores);
    this.members = Span.wrap<i32>(members);
    this.isMember = this.allocateZeros<bool>(this.rowCount);
    this.candidates = TopKHeap.allocateIn(this, WORKING_SET_SIZE);
    this.norms = this.allocateZeros<f32>(WORKING_SET_SIZE);
    this.diagonal = this.allocateZeros<f32>(WORKING_SET_SIZE);
    this.kernelRows = this.allocateZeros<f32>(WORKING_SET_SIZE * WORKING_SET_SIZE);
    this.hasKernelRow = this.allocate<bool>(WORKING_SET_SIZE);
    this.trialBeta = this.allocate<f64>(WORKING_SET_SIZE);
  }

  /** Retains up to `limit` of the most recently added members whose β is neither zero nor at a bound. */
  retainFreeMembers(limit: i32): void {
    const members = this.members;
    let first = this.size;
    for (let i = this.size - 1; i >= 0; i--) {
      const row = members[i];
      if (this.size - first < limit && this.isFree(row)) members[--first] = row;
      else this.isMember[row] = false;
    }
    this.size -= first;
    members.copy(members.from(first), this.size);
  }

  @inline isFree(row: i32): bool {
    return this.beta[row] != 0 && abs(this.beta[row]) < this.costs[row];
  }

  addCandidates(): void {
    for (let index = 0; index < this.candidates.size; index++) {
      const row = this.candidates.rows[index];
      this.members[this.size++] = row;
      this.isMember[row] = true;
    }
  }

  startRound(): void {
    this.hasKernelRow.clear(WORKING_SET_SIZE);
    for (let i = 0; i < this.size; i++) {
      const row = this.members[i];
      this.norms[i] = this.gram.norms[row];
      this.diagonal[i] = this.kernel.computeDiagonal(this.gram.norms[row]);
      this.trialBeta[i] = this.beta[row];
    }
  }

  /** Returns the kernel values between member `i` and every member, computing them on first use. */
  getKernelRow(i: i32): Span<f32> {
    const kernelRow = this.kernelRows.from(i * WORKING_SET_SIZE);
    if (this.hasKernelRow[i]) return kernelRow;
    const members = this.members;
    const products = this.gram.getRow(members[i]);
    for (let j = 0, size = this.size; j < size; j++) kernelRow[j] = products[members[j]];
    this.hasKernelRow[i] = true;
    return this.kernel.apply(kernelRow, kernelRow, this.norms[i], this.norms, this.size);
  }

  /** Commits `trialBeta`. Writes the rows that changed and their changes in β, and returns their number. */
  endRound(changedRows: usize, deltas: usize): i32 {
    let count = 0;
    for (let i = 0; i < this.size; i++) {
      const row = this.members[i];
      if (this.trialBeta[i] == this.beta[row]) continue;
      Span.wrap<i32>(changedRows)[count] = row;
      Span.wrap<f64>(deltas)[count++] = this.trialBeta[i] - this.beta[row];
      this.beta[row] = this.trialBeta[i];
    }
    return count;
  }
}

export function workingSetGetIterationCount(workspace: usize): i32 {
  return changetype<WorkingSet>(workspace).iterationCount;
}
