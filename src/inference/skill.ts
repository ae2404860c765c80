import { mean, range } from "../util/collections.ts";
import { computeAucFromRanks } from "../metrics/auc.ts";
import { computeAverageRanks } from "../metrics/ranks.ts";
import type { Panel } from "../backtest/panel.ts";
import type { BacktestSettings } from "../backtest/settings.ts";
import { adjustAnnualTests, AnnualEstimates, type AnnualTest } from "./annual-estimates.ts";
import { computeDotProduct, computeScorePercentiles, type CrossSection, demean, MIN_FIRMS } from "./cross-section.ts";
import type { ModelResult } from "./evaluation.ts";

/** Out-of-sample ranking performance: the AUC for a binary outcome, otherwise the rank correlation. */
export interface SkillResult {
  metric: "auc" | "rank-correlation";
  /** One per test year. `firmCount` counts the firms with both a score and a known outcome. */
  years: { year: number; firmCount: number; value?: number; withinSize?: number; slope?: number; failure?: string }[];
  mean?: number;
  /** Tests the mean against chance, one-sided. Requires `MIN_YEARS` years. */
  test?: AnnualTest;
  /** The same test of the rank correlation within size groups. Requires market capitalisations. */
  withinSize?: AnnualTest;
  /**
   * For a return outcome, the test of the slopes of the unranked outcome on the score's percentile. A volatile stock has
   * a lower median return at the same mean, so ranks alone reward a score that only predicts volatility. It is
   * two-sided, because skewed returns inflate the t-statistic in that same direction.
   */
  slope?: AnnualTest;
}

/** The tests that must all pass, where they apply. */
export const SKILL_TEST_KEYS = ["test", "withinSize", "slope"] as const;

/** `x` and `y` are demeaned ranks. Returns undefined, and records nothing, if either is constant. */
function addCorrelation(
  estimates: AnnualEstimates,
  crossSection: CrossSection,
  x: Float64Array,
  y: Float64Array,
): number | undefined {
  const xy = computeDotProduct(x, y);
  const norm = Math.sqrt(computeDotProduct(x, x) * computeDotProduct(y, y));
  if (norm === 0) return undefined;
  return estimates.addEstimate(crossSection, xy / norm, (index) => (x[index] * y[index] - xy / x.length) / norm);
}

function addSlope(estimates: AnnualEstimates, crossSection: CrossSection): number {
  const [x, y] = [demean(computeScorePercentiles(crossSection)), demean(crossSection.outcomes)];
  const xx = computeDotProduct(x, x);
  const slope = computeDotProduct(x, y) / xx;
  return estimates.addEstimate(crossSection, slope, (index) => (x[index] * (y[index] - slope * x[index])) / xx);
}

export function measureSkill(
  panel: Panel,
  crossSections: CrossSection[],
  { outcome, holdMonths }: BacktestSettings,
): SkillResult {
  const [overall, withinSize, slopes] = SKILL_TEST_KEYS.map(() => new AnnualEstimates(panel, holdMonths));
  const years = crossSections.map((crossSection): SkillResult["years"][number] => {
    const { year, failure, rows, outcomes, scoreRanks } = crossSection;
    const yearResult = { year, firmCount: rows.length, failure };
    if (rows.length < MIN_FIRMS) return yearResult;
    const outcomeRanks = outcome.binary ? outcomes : computeAverageRanks(outcomes);
    const correlation = addCorrelation(overall, crossSection, demean(scoreRanks), demean(outcomeRanks));
    if (correlation === undefined) return yearResult;
    const sizeGroups = rows.map((row) => panel.sizeGroupIndices[row]);
    return {
      ...yearResult,
      value: outcome.binary ? computeAucFromRanks(scoreRanks, outcomes) : correlation,
      withinSize: rows.some((row) => panel.observations[row].mcap > 0)
        ? addCorrelation(withinSize, crossSection, demean(scoreRanks, sizeGroups), demean(outcomeRanks, sizeGroups))
        : undefined,
      slope: outcome.isReturn ? addSlope(slopes, crossSection) : undefined,
    };
  });
  const measuredYears = years.flatMap(({ year, value }) => (value === undefined ? [] : { year, value }));
  const chanceValue = outcome.binary ? 0.5 : 0;
  return {
    metric: outcome.binary ? "auc" : "rank-correlation",
    years,
    mean: measuredYears.length > 0 ? mean(measuredYears.map(({ value }) => value)) : undefined,
    test: overall.test(
      1,
      measuredYears.map(({ year, value }) => ({ year, value: value - chanceValue })),
    ),
    withinSize: withinSize.test(1),
    slope: slopes.test(2),
  };
}

export function adjustSkillTests(skills: SkillResult[]): void {
  for (const key of SKILL_TEST_KEYS) adjustAnnualTests(skills.map((skill) => skill[key]));
}

/** Lists the tests that the skill verdict requires of one model. Empty if its skill cannot be tested. */
export function listSkillTests(skill: SkillResult): AnnualTest[] {
  return skill.test ? SKILL_TEST_KEYS.flatMap((key) => skill[key] ?? []) : [];
}

/** The adjusted p-value of the skill verdict: the largest of its tests'. */
export function getSkillPValue(skill: SkillResult): number | undefined {
  return skill.test && Math.max(...listSkillTests(skill).map(({ pHolm }) => pHolm));
}

export function computeDecileOutcomes(crossSections: CrossSection[]): ModelResult["deciles"] {
  const [firmCounts, outcomeSums] = [new Int32Array(10), new Float64Array(10)];
  for (const { scoreRanks, outcomes } of crossSections) {
    if (outcomes.length < MIN_FIRMS) continue;
    for (let index = 0; index < outcomes.length; index++) {
      const decile = Math.floor((10 * (scoreRanks[index] - 0.5)) / outcomes.length);
      firmCounts[decile]++;
      outcomeSums[decile] += outcomes[index];
    }
  }
  return range(0, 10)
    .filter((index) => firmCounts[index] > 0)
    .map((index) => ({
      decile: index + 1,
      firmCount: firmCounts[index],
      outcome: outcomeSums[index] / firmCounts[index],
    }));
}
