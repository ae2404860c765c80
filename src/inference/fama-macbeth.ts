import { fitLeastSquares } from "../wasm/least-squares.ts";
import { type BaselineColumn, getIndustry, INDUSTRY_TERM, SCORE_TERM } from "../sample/baseline-columns.ts";
import type { BacktestContext } from "../backtest/context.ts";
import type { Panel } from "../backtest/panel.ts";
import { AnnualEstimates, type AnnualTest } from "./annual-estimates.ts";
import {
  computeScorePercentiles,
  type CrossSection,
  demean,
  isMeasurable,
  MIN_FIRMS,
  selectValues,
} from "./cross-section.ts";
import { type MeanTest, testMean } from "./significance.ts";

/** The annual regressions of one model's outcomes on its score's percentile and the baseline's columns. */
export interface FamaMacBethResult {
  /** The mean slopes, the score's first. Empty if no year has a regression. */
  terms: ({ term: string } & MeanTest)[];
  /** The two-sided test of the score's slope, which determines the increment verdict. Requires `MIN_YEARS` years. */
  test?: AnnualTest;
  /** The controls that entered at least one regression, industry included. */
  controls: string[];
  /** The years that have a skill but no regression. `reason` is a clause. */
  skippedYears: { year: number; reason: string }[];
  /** A clause that says why `terms` is empty. */
  failure?: string;
}

interface AnnualRegression {
  /** The score's comes first. */
  slopes: { term: string; value: number }[];
  hasIndustries: boolean;
  /** Each row's contribution to the estimation error of the score's slope. */
  influences: Float64Array;
}

/** Demeaning a constant leaves rounding errors of about this relative size. */
const DEMEANING_TOLERANCE = 1e-12;
const COLLINEAR_SCORE_REASON = "the controls determine the score";

/** Selects `rows` of a control and replaces missing values with the mean. Undefined if more than half are missing. */
function imputeMean({ values }: BaselineColumn, rows: number[]): Float64Array | undefined {
  const column = selectValues(values, rows);
  let [total, knownCount] = [0, 0];
  for (const value of column) {
    if (!Number.isFinite(value)) continue;
    total += value;
    knownCount++;
  }
  if (2 * knownCount < rows.length) return undefined;
  for (let index = 0; index < rows.length; index++)
    if (!Number.isFinite(column[index])) column[index] = total / knownCount;
  return column;
}

/** Returns the reason, as a string, if the regression cannot be estimated. */
function fitAnnualRegression(
  { core }: BacktestContext,
  panel: Panel,
  controls: BaselineColumn[],
  crossSection: CrossSection,
): AnnualRegression | string {
  const { rows, outcomes } = crossSection;
  // Demeaning within industries is equivalent to including industry fixed effects.
  const industries = rows.map((row) => getIndustry(panel.observations[row]) || 0);
  const industryCount = new Set(industries).size;
  const terms: BaselineColumn[] = [];
  const addUnlessConstant = (name: string, rawValues?: Float64Array): void => {
    const values = rawValues && demean(rawValues, industries);
    if (values?.some((value, index) => Math.abs(value) > DEMEANING_TOLERANCE * Math.abs(rawValues![index])))
      terms.push({ name, values });
  };
  addUnlessConstant(SCORE_TERM, computeScorePercentiles(crossSection));
  const hasScore = terms.length > 0;
  for (const control of controls) addUnlessConstant(control.name, imputeMean(control, rows));
  if (rows.length <= terms.length + industryCount) return "there are too few firms for the number of controls";
  if (!hasScore) return COLLINEAR_SCORE_REASON;

  const y = demean(outcomes, industries);
  for (;;) {
    const regressors = terms.map(({ values }) => values);
    const fit = fitLeastSquares(core, y, regressors);
    if ("redundantColumn" in fit) {
      // Dropping a control that the score duplicates would credit the score with that control's effect.
      if (!("redundantColumn" in fitLeastSquares(core, y, regressors.slice(1, fit.redundantColumn + 1))))
        return COLLINEAR_SCORE_REASON;
      terms.splice(fit.redundantColumn, 1);
      continue;
    }
    // Residuals understate the errors by this factor, which matters with many controls.
    const residualScale = Math.sqrt(rows.length / (rows.length - terms.length - industryCount));
    return {
      slopes: terms.map(({ name }, index) => ({ term: name, value: fit.coefficients[index] })),
      hasIndustries: industryCount > 1,
      influences: fit.residuals.map((residual, index) => residualScale * residual * fit.firstWeights[index]),
    };
  }
}

/**
 * Regresses each year's outcomes on the score's percentile and the controls, and tests the mean of each slope.
 * @param controls Each has one value per panel row.
 */
export function runFamaMacBeth(
  context: BacktestContext,
  panel: Panel,
  controls: BaselineColumn[],
  crossSections: CrossSection[],
): FamaMacBethResult {
  const { holdMonths } = context.settings;
  const scoreSlopes = new AnnualEstimates(panel, holdMonths);
  const slopes: { term: string; year: number; value: number }[] = [];
  const skippedYears: FamaMacBethResult["skippedYears"] = [];
  let hasIndustries = false;
  for (const crossSection of crossSections.filter(isMeasurable)) {
    const { year } = crossSection;
    const regression = fitAnnualRegression(context, panel, controls, crossSection);
    if (typeof regression === "string") {
      skippedYears.push({ year, reason: regression });
      continue;
    }
    scoreSlopes.addEstimate(crossSection, regression.slopes[0].value, (index) => regression.influences[index]);
    slopes.push(...regression.slopes.map((slope) => ({ ...slope, year })));
    hasIndustries ||= regression.hasIndustries;
  }
  const terms = [...Map.groupBy(slopes, ({ term }) => term)].map(([term, annualSlopes]) => ({
    term,
    ...testMean(annualSlopes, holdMonths)!,
  }));
  const failure =
    skippedYears.at(0)?.reason ?? `no year has ${MIN_FIRMS} firms with varying scores and known, varying outcomes`;
  return {
    terms,
    test: scoreSlopes.test(2),
    controls: [...terms.slice(1).map(({ term }) => term), ...(hasIndustries ? [INDUSTRY_TERM] : [])],
    skippedYears,
    failure: terms.length === 0 ? failure : undefined,
  };
}
