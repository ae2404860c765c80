import t from "tap";
import { mean, range, sum } from "#src/util/collections.ts";
import { Random } from "#src/util/random.ts";
import { getDefaultRuntime } from "#src/wasm/runtime.ts";
import { bootstrapMaxT, fitLeastSquares } from "#src/wasm/least-squares.ts";
import { drawPlacebos } from "#src/wasm/placebos.ts";
import { assertClose } from "../support/assertions.js";

const TOLERANCE = 1e-12;

const [LONG, SHORT] = [false, true].map((short) => ({ short, held: 12 }));
const computeShare = (values, predicate) => [...values].filter(predicate).length / values.length;

/** Firm k returns 2^k in every month, so a portfolio's return shows which firms it drew. */
function drawFromStrata(strata, overrides = {}) {
  const firms = Float32Array.from(range(0, 8).flatMap((firm) => [...Array(12).fill(2 ** firm), ...Array(12).fill(1)]));
  const monthWeights = new Float64Array(15).fill(1, 0, 1);
  return drawPlacebos(getDefaultRuntime(), {
    holdMonths: 12,
    firms,
    strata,
    longShort: false,
    monthWeights,
    portfolioCount: 6000,
    seed: 3,
    ...overrides,
  });
}

t.test("placebo portfolios sample uniformly without replacement within each stratum", async (t) => {
  const { weightedSums } = drawFromStrata([
    { members: [0, 1, 2, 3], start: 0, positions: [LONG, LONG] },
    { members: [5, 6], start: 0, positions: [LONG] },
  ]);
  const possible = [3, 5, 6, 9, 10, 12].flatMap((pair) => [pair + 32, pair + 64]);
  const drawn = weightedSums.map((ret) => Math.round(3 * ret));
  t.same(new Set(drawn), new Set(possible));
  assertClose(
    t,
    possible.map((firms) => computeShare(drawn, (value) => value === firms)),
    Array(12).fill(1 / 12),
    0.015,
  );
  assertClose(
    t,
    computeShare(drawn, (value, index) => value === drawn[index + 1]),
    1 / 12,
    0.015,
  );
});

t.test("the legs share a firm only if the stratum is too small", async (t) => {
  const drawDistinctReturns = (members, positions) =>
    new Set(drawFromStrata([{ members, start: 0, positions }], { longShort: true }).weightedSums);
  t.same(drawDistinctReturns([0, 1], [SHORT, LONG]), new Set([-1, 1]));
  t.same(drawDistinctReturns([0, 1], [SHORT, LONG, SHORT, LONG]), new Set([0]));
});

t.test("a placebo position opens and closes with the position that it replaces", async (t) => {
  const { meanReturns } = drawFromStrata([
    { members: [0], start: 0, positions: [{ short: false, held: 5 }] },
    { members: [2], start: 3, positions: [{ short: false, held: 10 }] },
  ]);
  t.same([...meanReturns].map(String), [1, 1, 1, 2.5, 2.5, ...Array(8).fill(4), NaN, NaN].map(String));
});

t.test("the bootstrap samples the maximum |t| uniformly over all sign flips of the blocks", async (t) => {
  const random = new Random(5);
  const drawNoise = () => range(0, 24).map(() => random.nextNormal());
  const shared = { regressors: [Array(24).fill(1), drawNoise()], blocks: range(0, 24).map((row) => row >> 3), lags: 2 };
  const family = [drawNoise(), drawNoise()].map((residuals) => ({ ...shared, residuals }));
  const computeT = (flips, { residuals, blocks, regressors, lags }) => {
    const flipped = residuals.map((residual, row) => ((flips >> blocks[row]) & 1 ? -residual : residual));
    const { coefficients, neweyWestErrors } = fitLeastSquares(getDefaultRuntime(), flipped, regressors, lags);
    return coefficients[0] / neweyWestErrors[0];
  };
  // Flipping all three blocks does not change |t|, so there are four distinct values.
  const exact = range(0, 4).map((flips) => Math.max(...family.map((series) => Math.abs(computeT(flips, series)))));
  const { twoSided: maxima, oneSided } = bootstrapMaxT(getDefaultRuntime(), family, 9);
  const shares = exact.map((value) => computeShare(maxima, (drawn) => Math.abs(drawn - value) < 1e-9));
  assertClose(t, sum(shares), 1, TOLERANCE);
  assertClose(t, shares, Array(4).fill(0.25), 0.04);
  assertClose(t, mean(maxima), mean(exact), 0.1);
  const exactOneSided = range(0, 8).map((flips) => Math.max(0, ...family.map((series) => computeT(flips, series))));
  for (const value of exactOneSided) {
    const isEqual = (other) => Math.abs(other - value) < 1e-9;
    assertClose(t, computeShare(oneSided, isEqual), computeShare(exactOneSided, isEqual), 0.04);
  }
});
