// The test behind the skill and increment verdicts: a mean of annual cross-sectional estimates.
import { sum } from "../util/collections.ts";
import type { Panel } from "../backtest/panel.ts";
import type { CrossSection } from "./cross-section.ts";
import { adjustHolm, type AnnualValue, computeUpperTailP, testMean } from "./significance.ts";

export const MIN_YEARS = 3;

/** Each p-value is the larger of those of `t` and `clusteredT`. */
export interface AnnualTest {
  /** With one observation per year. */
  t: number;
  /** With standard errors clustered by firm. */
  clusteredT: number;
  /** For a positive mean. If it is two-sided, it is 1 for a negative mean. */
  p: number;
  /** Two-sided for a negative mean, otherwise 1. */
  pOpposite: number;
  /** Holm-adjusted over the study's models. They equal `p` and `pOpposite` until `adjustAnnualTests` is applied. */
  pHolm: number;
  pOppositeHolm: number;
}

/** Accumulates one estimate per year, and each firm's summed influence on them for firm-clustered standard errors. */
export class AnnualEstimates {
  readonly estimates: AnnualValue[] = [];
  private readonly firmInfluences: Float64Array;
  private readonly panel: Panel;
  private readonly holdMonths: number;

  constructor(panel: Panel, holdMonths: number) {
    this.panel = panel;
    this.holdMonths = holdMonths;
    this.firmInfluences = new Float64Array(panel.firmCount);
  }

  /** @param getInfluence Returns the contribution of `rows[index]` to the estimation error of `value`. */
  addEstimate({ year, rows }: CrossSection, value: number, getInfluence: (index: number) => number): number {
    rows.forEach((row, index) => (this.firmInfluences[this.panel.firmIndices[row]] += getInfluence(index)));
    this.estimates.push({ year, value });
    return value;
  }

  /**
   * Tests the mean of `annualValues` against zero. Years are not independent if both scores and outcomes persist within
   * firms, as with volatility: one spurious correlation then repeats. The estimates are therefore also tested with
   * standard errors clustered by firm, and the larger p-value is reported.
   * @param sideCount 1 for a one-sided `p`, 2 for a two-sided one.
   */
  test(sideCount: 1 | 2, annualValues = this.estimates): AnnualTest | undefined {
    if (annualValues.length < MIN_YEARS) return undefined;
    const clusteredT =
      sum(this.estimates.map(({ value }) => value)) /
      Math.sqrt(sum(this.firmInfluences.map((influence) => influence * influence)));
    const { t = clusteredT, degreesOfFreedom = annualValues.length - 1 } = testMean(annualValues, this.holdMonths)!;
    if (!Number.isFinite(t) || Number.isNaN(clusteredT)) return undefined;
    const computeTailP = (sign: number): number =>
      Math.max(
        computeUpperTailP(sign * t, degreesOfFreedom),
        computeUpperTailP(sign * clusteredT, this.panel.firmCount - 1),
      );
    const [p, pOpposite] = [Math.min(1, sideCount * computeTailP(1)), Math.min(1, 2 * computeTailP(-1))];
    return { t, clusteredT, p, pOpposite, pHolm: p, pOppositeHolm: pOpposite };
  }
}

/** @param testsByModel One element per model. An untested model counts towards the number of tests. */
export function adjustAnnualTests(testsByModel: (AnnualTest | undefined)[]): void {
  const tests = testsByModel.flatMap((test) => test ?? []);
  const adjustPValues = (key: "p" | "pOpposite"): number[] =>
    adjustHolm(
      tests.map((test) => test[key]),
      testsByModel.length,
    );
  adjustPValues("p").forEach((adjusted, index) => (tests[index].pHolm = adjusted));
  adjustPValues("pOpposite").forEach((adjusted, index) => (tests[index].pOppositeHolm = adjusted));
}
