import type { Table } from "../../util/table.ts";
import type { BacktestInput } from "../../backtest/context.ts";
import type { Evaluation } from "../../inference/evaluation.ts";
import { getPositivesLabel } from "../outcome-wording.ts";
import { buildAlphaChecksTable, buildAlphasTable, buildPlacebosTable, buildUniverseTable } from "./alphas.ts";
import { buildBaselinesTable, buildBaselineYearsTable } from "./baselines.ts";
import { buildGrowthTable, buildPlaceboHistogramTable } from "./chart-series.ts";
import {
  buildClassifierTable,
  buildHitRatesTable,
  buildHitRateYearsTable,
  buildPowerLawsTable,
  buildSpreadsTable,
} from "./exhibits.ts";
import { buildFitsTable, buildMetaWeightsTable, buildScoresTable, buildTermsTable } from "./fits.ts";
import { buildBaselineSkillTable, buildFamaMacBethTable, buildIncrementTable } from "./increment.ts";
import { buildHoldingsTable, buildLegsTable, buildMonthlyTable, buildPortfolioYearsTable } from "./portfolios.ts";
import { buildQuantileAlphasTable, buildQuantileReturnsTable, buildQuantilesTable } from "./quantiles.ts";
import { buildLegSizesTable, buildSampleYearsTable, buildFunnelTable } from "./samples.ts";
import { buildDecilesTable, buildSkillTable, buildSkillYearsTable } from "./skill.ts";
import { buildSummaryTable, buildVerdictsTable } from "./summary.ts";
import { buildTuningTable } from "./tuning.ts";

export { buildLookAheadTable } from "./look-ahead.ts";

/**
 * Builds a study's tables, keyed by file name without the extension. Six are always present; the others only if they
 * have rows.
 */
export function buildResultTables(input: BacktestInput, evaluation: Evaluation): Record<string, Table> {
  const optionalTables = {
    verdicts: buildVerdictsTable(evaluation),
    "alpha-checks": buildAlphaChecksTable(evaluation),
    placebos: buildPlacebosTable(evaluation),
    "placebo-histogram": buildPlaceboHistogramTable(evaluation),
    growth: buildGrowthTable(evaluation),
    universe: buildUniverseTable(evaluation),
    skill: buildSkillTable(input, evaluation),
    "skill-by-year": buildSkillYearsTable(input, evaluation),
    legs: buildLegsTable(evaluation),
    quantiles: buildQuantilesTable(evaluation),
    "quantile-alphas": buildQuantileAlphasTable(evaluation),
    "quantile-returns": buildQuantileReturnsTable(evaluation),
    deciles: buildDecilesTable(input, evaluation),
    increment: buildIncrementTable(input, evaluation),
    "baseline-skill": buildBaselineSkillTable(input, evaluation),
    "fama-macbeth": buildFamaMacBethTable(input, evaluation),
    baselines: buildBaselinesTable(input, evaluation),
    "baselines-by-year": buildBaselineYearsTable(input, evaluation),
    "portfolios-by-year": buildPortfolioYearsTable(input, evaluation),
    fits: buildFitsTable(input),
    tuning: buildTuningTable(input),
    terms: buildTermsTable(input),
    "outcomes-by-cut": buildSpreadsTable(input, evaluation),
    "power-laws": buildPowerLawsTable(evaluation),
    "leg-sizes": buildLegSizesTable(input, evaluation),
    "classifier-vs-ranking": buildClassifierTable(input, evaluation),
    "meta-weights": buildMetaWeightsTable(evaluation),
    "sample-by-year": buildSampleYearsTable(input, evaluation),
    "hit-rates": buildHitRatesTable(input, evaluation),
    "hit-rates-by-year": buildHitRateYearsTable(input, evaluation),
  };
  return {
    scores: buildScoresTable(input),
    holdings: buildHoldingsTable(input, evaluation),
    monthly: buildMonthlyTable(input, evaluation),
    alphas: buildAlphasTable(evaluation),
    summary: buildSummaryTable(input, evaluation),
    funnel: buildFunnelTable(input, getPositivesLabel(input.settings)),
    ...Object.fromEntries(Object.entries(optionalTables).filter(([, { rows }]) => rows.length > 0)),
  };
}
