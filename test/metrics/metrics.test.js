import t from "tap";
import { mean, range, sum } from "#src/util/collections.ts";
import { Random } from "#src/util/random.ts";
import { computeAuc } from "#src/metrics/auc.ts";
import { computeRankCorrelation } from "#src/metrics/correlation.ts";
import { computeHitRates, computeTopHitRate } from "#src/metrics/hit-rate.ts";
import { computeLegSize } from "#src/metrics/leg-size.ts";
import { computeAverageRanks, sortIndicesDescending } from "#src/metrics/ranks.ts";
import { assertClose } from "../support/assertions.js";

const TOLERANCE = 1e-12;

t.test("leg sizes are the top counts of the ranking paper's Table 2", async (t) => {
  const firmCounts = [734, 690, 697, 727, 681];
  const publishedSizes = [
    [0.005, [4, 3, 3, 4, 3]],
    [0.01, [7, 7, 7, 7, 7]],
    [0.02, [15, 14, 14, 15, 14]],
    [0.03, [22, 21, 21, 22, 20]],
    [0.05, [37, 34, 35, 36, 34]],
    [0.1, [73, 69, 70, 73, 68]],
    [0.15, [110, 104, 105, 109, 102]],
    [0.2, [147, 138, 139, 145, 136]],
    [0.25, [184, 172, 174, 182, 170]],
  ];
  for (const [cut, legs] of publishedSizes)
    t.same(
      firmCounts.map((count) => computeLegSize(cut, count)),
      legs,
      `at ${cut}`,
    );
});

t.test("leg sizes are the top deciles of the thesis's Table 3", async (t) => {
  const computeDecileSizes = (...firmCounts) => firmCounts.map((count) => computeLegSize(0.1, count));
  t.same(
    computeDecileSizes(3173, 3191, 3114, 3150, 3355, 3453, 3363, 3310, 3353),
    [317, 319, 311, 315, 336, 345, 336, 331, 335],
  );
  t.same(
    computeDecileSizes(3278, 3284, 3198, 3217, 3403, 3498, 3398, 3353, 3375),
    [328, 328, 320, 322, 340, 350, 340, 335, 338],
  );
});

t.test("a leg is rounded as a decimal, and is never empty", async (t) => {
  t.same(
    [computeLegSize(0.07, 150), computeLegSize(0.07, 50), computeLegSize(1e-7, 100), computeLegSize(1, 9)],
    [10, 4, 1, 9],
  );
});

t.test("ranks, AUC and rank correlation agree with their definitions, ties included", async (t) => {
  const random = new Random(1);
  for (const size of [2, 7, 40, 101]) {
    const scores = range(0, size).map((index) => (index < 2 ? index : random.nextInt(9) - 4));
    const labels = range(0, size).map((index) => (index < 2 ? index : random.nextInt(2)));
    const compareScores = (score, other) => (Math.sign(score - other) + 1) / 2;
    const ranks = scores.map((score) => 0.5 + sum(scores.map((other) => compareScores(score, other))));
    t.same([...computeAverageRanks(scores)], ranks);

    const [positives, negatives] = [1, 0].map((label) => scores.filter((_, index) => labels[index] === label));
    assertClose(
      t,
      computeAuc(scores, labels),
      mean(positives.flatMap((score) => negatives.map((other) => compareScores(score, other)))),
      TOLERANCE,
    );

    const order = random.toShuffled(range(0, size));
    const squaredDifferenceSum = sum(order.map((rank, index) => (rank - index) ** 2));
    assertClose(
      t,
      computeRankCorrelation(range(0, size), order.map(Math.exp)),
      1 - (6 * squaredDifferenceSum) / (size * (size * size - 1)),
      TOLERANCE,
    );
  }
  assertClose(t, computeRankCorrelation([1, 2, 2, 3], [1, 3, 2, 4]), Math.sqrt(0.9), TOLERANCE);
});

t.test("pairs with a NaN are excluded, and an undefined metric is NaN", async (t) => {
  t.equal(computeAuc([1, NaN, 2, 0], [0, 0, 1, NaN]), 1);
  t.same(computeAuc([1, 2], [1, 1]), NaN);
  t.same(computeRankCorrelation([1, 1, 1], [1, 2, 3]), NaN);
  t.throws(() => computeAuc([1, 2], [1]), /Cannot pair 2 values with 1/);
});

t.test("the descending order excludes NaN, and treats 0 and -0 as a tie", async (t) => {
  const values = Float64Array.of(0, NaN, 2, -0, -Infinity, 2, 0, NaN);
  t.same([...sortIndicesDescending(values, (a, b) => a - b)], [2, 5, 0, 3, 6, 4]);
});

t.test("hit rates match their definitions", async (t) => {
  t.same(computeHitRates({ firms: 200, positives: 10, picks: 20, hits: 4 }), { precision: 0.2, recall: 0.4, lift: 4 });
  // One hit above the cut, and four tied rows, of which one is a hit, share the second slot.
  t.equal(computeTopHitRate([9, 5, 5, 5, 5, 1, 1, 1], [1, 0, 0, 0, 1, 1, 1, 1], 0.25), (1 + 1 / 4) / 2);
});
