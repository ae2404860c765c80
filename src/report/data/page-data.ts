// The data for the page's script. It is serialized as JSON, so it must not contain NaN.
import type { Month } from "../../util/calendar.ts";
import type { Cell, Table } from "../../util/table.ts";
import type { Regression } from "../../backtest/factor-regression.ts";
import type { ModelKey } from "../../backtest/model-run.ts";
import type { BacktestSettings } from "../../backtest/settings.ts";
import type { AlphaChecks } from "../../inference/alpha-checks.ts";
import type { Evaluation, ModelResult, PortfolioResult } from "../../inference/evaluation.ts";
import { type FilingIndex, type PackedLeg, packHoldings } from "./holdings.ts";
import { roundToFourDigits, roundToSixDecimals } from "./rounding.ts";
import { buildPlaceboHistogram, type Histogram } from "../histogram.ts";
import type { ReportInput } from "../input.ts";
import { findSectionLabel, formatModelName } from "../model-names.ts";
import { getMetricName } from "../tables/skill.ts";

/** Consecutive monthly returns from `firstMonth`. A missing return is null. */
export interface PackedSeries {
  firstMonth: Month;
  returns: (number | null)[];
}

export type AlphaEstimate = Pick<Regression, "alpha" | "annualAlpha" | "tNeweyWest">;

export interface PortfolioData extends Pick<PortfolioResult, "cut" | "untestedReason"> {
  series: PackedSeries;
  alpha?: AlphaEstimate;
  spread?: number;
  years: Pick<PortfolioResult["years"][number], "year" | "spread" | "hits">[];
  checks?: Pick<AlphaChecks, "p" | "pMaxT" | "breakEvenCost"> & {
    excess: AlphaEstimate;
    overUniverse?: AlphaEstimate;
    withoutBestYear?: AlphaEstimate & { year: number };
    /** A histogram of annualised alphas. */
    placebos: Histogram & { percentile: number; series: PackedSeries };
  };
  legs: PackedLeg[];
}

export interface ModelData extends ModelKey, Pick<ModelResult, "skill" | "deciles" | "powerLaw" | "metaWeights"> {
  name: string;
  portfolios: PortfolioData[];
  quantiles: { quantile?: number; meanReturn?: number; alpha?: number }[];
  terms: Record<number, [term: string, weight: number][] | undefined>;
}

/** The tables from which the model detail section shows the selected portfolio's rows. */
const EMBEDDED_TABLES = ["alphas", "fama-macbeth", "fits", "portfolios-by-year"] as const;

export type PackedTable = Omit<Table, "rows"> & { rows: (Cell | null)[][] };

export interface PageData extends Pick<Evaluation, "sampleYears"> {
  settings: BacktestSettings;
  metric: string;
  /** By section name. */
  sectionLabels: Record<string, string | undefined>;
  /** The last month of the returns data. */
  lastMonth: Month;
  models: ModelData[];
  /** Indices into `models` and into that model's `portfolios`. */
  initialSelection: [model: number, portfolio: number];
  universes: { section: string; series: PackedSeries; alpha?: AlphaEstimate }[];
  market: PackedSeries;
  filingIndex: FilingIndex;
  tables: Record<(typeof EMBEDDED_TABLES)[number], PackedTable>;
}

function packSeries(monthly: { month: Month; ret: number }[]): PackedSeries {
  const firstMonth = monthly.at(0)?.month ?? 0;
  const returns: PackedSeries["returns"] = [];
  for (const { month, ret } of monthly) returns[month - firstMonth] = roundToSixDecimals(ret);
  return { firstMonth, returns };
}

const toAlphaEstimate = ({ alpha, annualAlpha, tNeweyWest }: Regression): AlphaEstimate => ({
  alpha,
  annualAlpha,
  tNeweyWest,
});

function packChecks(checks: AlphaChecks): PortfolioData["checks"] {
  const { p, pMaxT, breakEvenCost, excess, overUniverse, withoutBestYear, placebos } = checks;
  return {
    p,
    pMaxT,
    breakEvenCost,
    excess: toAlphaEstimate(excess),
    overUniverse: overUniverse && toAlphaEstimate(overUniverse),
    withoutBestYear: withoutBestYear && { year: withoutBestYear.year, ...toAlphaEstimate(withoutBestYear.regression) },
    placebos: {
      ...buildPlaceboHistogram(checks),
      percentile: placebos.percentile,
      series: packSeries(placebos.monthly),
    },
  };
}

function packPortfolio(
  { cut, untestedReason, monthly, alpha, spread, years, checks }: PortfolioResult,
  legs: PackedLeg[],
): PortfolioData {
  return {
    cut,
    untestedReason,
    series: packSeries(monthly),
    alpha: alpha && toAlphaEstimate(alpha),
    spread: spread?.mean,
    years: years.map(({ year, spread, hits }) => ({ year, spread, hits })),
    checks: checks && packChecks(checks),
    legs,
  };
}

/** Finds the portfolio that the alpha verdict names. Sorts by skill if only skill was found or no alpha was tested. */
function findStrongestPortfolio({ models, verdicts }: Evaluation): PageData["initialSelection"] {
  const shouldSortBySkill = verdicts.alpha.finding !== "found" && verdicts.skill.finding === "found";
  const ranked = models.flatMap(({ skill, portfolios }, model) =>
    portfolios.map(({ checks, monthly }, portfolio) => {
      const measures = [checks?.excess.tNeweyWest, skill.test && -skill.test.p];
      if (shouldSortBySkill) measures.reverse();
      const sortKey = [...measures, skill.mean, monthly.length].map((measure) => measure ?? -Number.MAX_VALUE);
      return { model, portfolio, order: sortKey };
    }),
  );
  ranked.sort((a, b) => b.order.map((measure, index) => measure - a.order[index]).find(Boolean) ?? 0);
  return [ranked[0].model, ranked[0].portfolio];
}

function packTable({ title, columns, rows }: Table = { columns: [], rows: [] }): PackedTable {
  return { title, columns, rows: rows.map((row) => columns.map(({ name }) => row[name])) };
}

export function buildPageData({ record, backtest, evaluation, tables }: ReportInput): PageData {
  const { lastMonth } = backtest.market;
  const { filingIndex, legs } = packHoldings(
    evaluation.models.flatMap(({ portfolios }) => portfolios),
    lastMonth,
    backtest.settings,
  );
  const models = evaluation.models.map(
    ({ section, vectors, model, skill, deciles, powerLaw, metaWeights, portfolios, quantiles }, index): ModelData => ({
      ...{ section, vectors, model, skill, deciles, powerLaw, metaWeights },
      name: formatModelName({ section, vectors, model }, evaluation.models),
      portfolios: portfolios.map((portfolio) => packPortfolio(portfolio, legs.get(portfolio)!)),
      quantiles: quantiles.map(({ quantile, meanReturn, alpha }) => ({
        quantile,
        meanReturn,
        alpha: alpha?.alpha,
      })),
      terms: Object.fromEntries(
        backtest.runs[index].folds.map(({ fold, topTerms }) => [
          fold.year,
          topTerms?.map(([term, weight]): [string, number] => [term, roundToFourDigits(weight)]),
        ]),
      ),
    }),
  );
  return {
    settings: backtest.settings,
    metric: getMetricName(backtest),
    sectionLabels: Object.fromEntries(
      backtest.samples.map(({ section }) => [section, findSectionLabel(record, section)]),
    ),
    lastMonth,
    models,
    initialSelection: findStrongestPortfolio(evaluation),
    universes: evaluation.universes.map(({ section, monthly, alpha }) => ({
      section,
      series: packSeries(monthly),
      alpha: alpha && toAlphaEstimate(alpha),
    })),
    market: packSeries(evaluation.market),
    sampleYears: evaluation.sampleYears,
    filingIndex,
    tables: Object.fromEntries(EMBEDDED_TABLES.map((name) => [name, packTable(tables[name])])) as PageData["tables"],
  };
}
