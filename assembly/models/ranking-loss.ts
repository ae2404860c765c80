// The pairwise hinge loss of a ranking SVM, computed in O(n log n) without storing any pair (Airola, Pahikkala and
// Salakoski, 2011; Lee and Lin, 2014):
//
//   loss(s) = C · Σ max(0, 1 - (sᵢ - sⱼ))   over all i and j in one group with yᵢ > yⱼ
//
// The hinge is smoothed over a width μ that is centred on its kink, so a pair with the violation t = 1 - (sᵢ - sⱼ) has
// the derivative α = C · clamp(½ + t / μ, 0, 1).
import { Workspace } from "../linalg/workspace";
import { Span } from "../span";

@unmanaged
export class RankingLoss extends Workspace {
  /** The rows of each group, kept sorted by score, and the start offset of each group. */
  order: Span<i32>;
  starts: Span<i32>;
  groupCount: i32;
  /** Each row's zero-based dense rank by outcome within its group. */
  levels: Span<i32>;
  sortedScores: Span<f64>;
  scoreBuffer: Span<f64>;
  rowBuffer: Span<i32>;
  /** A Fenwick tree over levels. A node holds (a, b), where a - b·s is its rows' total derivative against a score s. */
  tree: Span<v128>;

  /** Writes the gradient of the loss with respect to the scores, and returns Σα over all pairs. `mu` may be 0. */
  computeGradient(scores: Span<f64>, mu: f64, cost: f64, gradient: Span<f64>): f64 {
    let alphaSum: f64 = 0;
    for (let group = 0; group < this.groupCount; group++) {
      const rows = this.order.from(this.starts[group]);
      const count = this.starts[group + 1] - this.starts[group];
      let maxLevel = 0;
      for (let i = 0; i < count; i++) {
        this.sortedScores[i] = scores[rows[i]];
        gradient[rows[i]] = 0;
        maxLevel = max(maxLevel, this.levels[rows[i]]);
      }
      this.sort(this.sortedScores, rows, count);
      alphaSum += this.accumulateGradient(rows, count, maxLevel, 1, mu, cost, gradient);
      this.accumulateGradient(rows, count, maxLevel, -1, mu, cost, gradient);
    }
    return alphaSum;
  }

  /** Adds each row's terms as the higher-ranked row of a pair or, if `sign` is -1, as the lower-ranked row. */
  private accumulateGradient(
    rows: Span<i32>,
    count: i32,
    maxLevel: i32,
    sign: i32,
    mu: f64,
    cost: f64,
    gradient: Span<f64>,
  ): f64 {
    const tree = this.tree;
    const sortedScores = this.sortedScores;
    const levels = this.levels;
    const first = sign > 0 ? count - 1 : 0;
    const end = sign > 0 ? -1 : count;
    const base = sign > 0 ? 0 : maxLevel;
    const inverseMu = mu > 0 ? 1 / mu : 0;
    const margin = 1 + mu / 2;
    tree.clear(maxLevel + 1);
    let alphaSum: f64 = 0;
    for (let i = first, quadraticEnd = first, linearEnd = first; i != end; i -= sign) {
      const score = sign * sortedScores[i];
      for (; quadraticEnd != end && sign * sortedScores[quadraticEnd] > score - margin; quadraticEnd -= sign) {
        const intercept = (margin + sign * sortedScores[quadraticEnd]) * inverseMu;
        RankingLoss.addToTree(tree, base + sign * levels[rows[quadraticEnd]], maxLevel, f64x2(intercept, inverseMu));
      }
      for (; linearEnd != quadraticEnd && sign * sortedScores[linearEnd] > score - margin + mu; linearEnd -= sign) {
        const intercept = (margin + sign * sortedScores[linearEnd]) * inverseMu;
        RankingLoss.addToTree(tree, base + sign * levels[rows[linearEnd]], maxLevel, f64x2(1 - intercept, -inverseMu));
      }
      let prefixSum = f64x2.splat(0);
      for (let node = base + sign * levels[rows[i]]; node > 0; node &= node - 1)
        prefixSum = f64x2.add(prefixSum, tree[node]);
      const sum = cost * (f64x2.extract_lane(prefixSum, 0) - f64x2.extract_lane(prefixSum, 1) * score);
      gradient[rows[i]] -= sign * sum;
      alphaSum += sum;
    }
    return alphaSum;
  }

  @inline private static addToTree(tree: Span<v128>, level: i32, maxLevel: i32, value: v128): void {
    for (let node = level + 1; node <= maxLevel; node += node & -node) tree[node] = f64x2.add(tree[node], value);
  }

  /** An adaptive merge sort, which is fast when the order has changed little since the last call. */
  private sort(scores: Span<f64>, rows: Span<i32>, count: i32): void {
    if (count < 2) return;
    const middle = count >> 1;
    this.sort(scores, rows, middle);
    this.sort(scores.from(middle), rows.from(middle), count - middle);
    let next = middle;
    while (next > 0 && scores[next - 1] > scores[middle]) next--;
    const bufferedCount = middle - next;
    const scoreBuffer = this.scoreBuffer;
    const rowBuffer = this.rowBuffer;
    for (let i = 0; i < bufferedCount; i++) {
      scoreBuffer[i] = scores[next + i];
      rowBuffer[i] = rows[next + i];
    }
    for (let left = 0, right = middle; left < bufferedCount; next++) {
      if (right < count && scores[right] < scoreBuffer[left]) {
        scores[next] = scores[right];
        rows[next] = rows[right++];
      } else {
        scores[next] = scoreBuffer[left];
        rows[next] = rowBuffer[left++];
      }
    }
  }
}

export function rankingLossGetWorkspaceBytes(rowCount: i32): usize {
  return (
    Workspace.headerSize<RankingLoss>() +
    Workspace.alignedSize<f64>(rowCount) * 3 +
    Workspace.alignedSize<v128>(rowCount)
  );
}

/** A row that is absent from `order` belongs to no pair. */
export function rankingLossInit(
  workspace: usize,
  rowCount: i32,
  order: usize,
  starts: usize,
  groupCount: i32,
  levels: usize,
): void {
  const loss = Workspace.create<RankingLoss>(workspace);
  loss.order = Span.wrap<i32>(order);
  loss.starts = Span.wrap<i32>(starts);
  loss.groupCount = groupCount;
  loss.levels = Span.wrap<i32>(levels);
  loss.sortedScores = loss.allocate<f64>(rowCount);
  loss.scoreBuffer = loss.allocate<f64>(rowCount);
  loss.rowBuffer = loss.allocate<i32>(rowCount);
  loss.tree = loss.allocate<v128>(rowCount);
}
