// Tables in the layout of the two replicated papers.
import { mean } from "../../util/collections.ts";
import type { Column, Table } from "../../util/table.ts";
import { exp, log } from "../../wasm/math.ts";
import { computeHitRates } from "../../metrics/hit-rate.ts";
import type { BacktestInput } from "../../backtest/context.ts";
import { FACTOR_MODELS, type FactorModel } from "../../backtest/factor-models.ts";
import { isClassPortfolioModel } from "../../backtest/model-run.ts";
import type { Evaluation, PortfolioResult } from "../../inference/evaluation.ts";
import { describeOutcomeUnit, describeSpread, getMeanOutcomeLabel, getPositivesLabel } from "../outcome-wording.ts";
import {
  buildModelRows,
  buildPortfolioRows,
  createDecimalColumn,
  createGeneralColumn,
  createIntegerColumn,
  createOutcomeColumn,
  createPercentColumn,
  MODEL_COLUMNS,
  PORTFOLIO_COLUMNS,
  type TableRow,
  createTextColumn,
  YEAR_COLUMN,
} from "./columns.ts";
import { HIT_RATE_COLUMNS, toHitCells } from "./portfolios.ts";

/** The fraction of firms in the top class, and in the bottom class, of the paper's classifier. */
const CLASS_SHARE = 0.25;

export function buildSpreadsTable(input: BacktestInput, { models }: Evaluation): Table {
  const { settings } = input;
  return {
    title: "Outcomes by cut",
    caption: `${describeSpread(settings)}, averaged over the years.${describeOutcomeUnit(settings)} The t-statistic tests against zero, with one observation per year.`,
    columns: [
      ...PORTFOLIO_COLUMNS,
      createIntegerColumn("years", "Years"),
      createOutcomeColumn(
        input,
        "spread",
        settings.portfolio.side === "long" ? getMeanOutcomeLabel(settings) : "Spread",
      ),
      createDecimalColumn("t", "t"),
      createTextColumn("best_year", "Best year"),
      createOutcomeColumn(input, "without_best_year", "Without it"),
      createOutcomeColumn(input, "power_law", "Power law"),
    ],
    rows: buildPortfolioRows(models, ({ cut, spread }, { powerLaw }) =>
      spread
        ? {
            years: spread.yearCount,
            spread: spread.mean,
            t: spread.t,
            best_year: spread.bestYear,
            without_best_year: spread.withoutBestYear,
            power_law: powerLaw && powerLaw.scale * exp(powerLaw.exponent * log(cut!)),
          }
        : [],
    ),
  };
}

export function buildPowerLawsTable({ models }: Evaluation): Table {
  return {
    title: "Power laws",
    caption:
      "Spread = scale × cut ^ exponent, fitted in logarithms, for the models whose spread is positive at every cut.",
    columns: [
      ...MODEL_COLUMNS,
      createGeneralColumn("scale", "Scale"),
      createDecimalColumn("exponent", "Exponent"),
      createDecimalColumn("r_squared", "R²"),
    ],
    rows: buildModelRows(models, ({ powerLaw: law }) =>
      law ? { scale: law.scale, exponent: law.exponent, r_squared: law.rSquared } : [],
    ),
  };
}

export function buildClassifierTable(input: BacktestInput, { models }: Evaluation): Table {
  const computeCutDistance = ({ cut }: PortfolioResult): number => Math.abs(cut! - CLASS_SHARE);
  const rows = buildModelRows(models, ({ section, vectors, model, portfolios }) => {
    const classifiers = models.filter((other) => isClassPortfolioModel(other) && other.section === section);
    const classifier = (classifiers.find((other) => other.vectors === vectors) ?? classifiers.at(0))?.portfolios[0];
    if (!classifier || isClassPortfolioModel({ model })) return [];
    const { cut, years } = portfolios.reduce((a, b) => (computeCutDistance(b) < computeCutDistance(a) ? b : a));
    const annualRows = years.map(({ year, spread: ranking }) => ({
      cut,
      year,
      classifier: classifier.years.find((other) => other.year === year)?.spread,
      ranking,
    }));
    const commonRows = annualRows.filter((row) => row.classifier !== undefined && row.ranking !== undefined);
    const computeMean = (column: "classifier" | "ranking"): number | undefined =>
      commonRows.length > 0 ? mean(commonRows.map((row) => row[column]!)) : undefined;
    return [
      ...annualRows,
      { cut, year: "mean", classifier: computeMean("classifier"), ranking: computeMean("ranking") },
    ];
  });
  return {
    title: "Classifier versus ranking",
    caption:
      `${describeSpread(input.settings)}, for the 25/50/25 classifier and for each ranking model at the cut nearest to 25%. ` +
      "The means cover the years in which both have a spread.",
    columns: [
      ...PORTFOLIO_COLUMNS,
      YEAR_COLUMN,
      createOutcomeColumn(input, "classifier", "Classifier"),
      createOutcomeColumn(input, "ranking", "Ranking"),
    ],
    rows,
  };
}

function createAlphaColumns(model: FactorModel): Column[] {
  return [
    createPercentColumn(`alpha_${model}`, `α, ${FACTOR_MODELS[model].label}`),
    createDecimalColumn(`t_${model}`, "t"),
  ];
}

function toAlphaCells({ regressions }: PortfolioResult): TableRow {
  return Object.fromEntries(
    regressions.flatMap(({ factors, annualAlpha, tOls, betas }) => [
      [`alpha_${factors}`, annualAlpha],
      [`t_${factors}`, tOls],
      [`beta_${factors}`, betas[0].beta],
    ]),
  );
}

export function buildHitRatesTable({ settings }: BacktestInput, { models }: Evaluation): Table {
  const positives = getPositivesLabel(settings);
  return {
    title: "Hit rates and alphas",
    caption:
      `Portfolio % is the share of holdings that were ${positives}; identified % is the share of ${positives} held. ` +
      "Alphas are annualised, with OLS t-statistics.",
    columns: [
      ...PORTFOLIO_COLUMNS,
      ...HIT_RATE_COLUMNS,
      createDecimalColumn("auc", "AUC"),
      ...createAlphaColumns("ff3"),
      ...createAlphaColumns("carhart"),
    ],
    rows: buildPortfolioRows(models, (portfolio, { skill }) =>
      portfolio.hits ? { ...toHitCells(portfolio.hits), auc: skill.mean, ...toAlphaCells(portfolio) } : [],
    ),
  };
}

export function buildHitRateYearsTable({ settings }: BacktestInput, { models, sampleYears }: Evaluation): Table {
  const years = new Set(
    sampleYears
      .filter(({ isTestYear, knownOutcomeCount }) => isTestYear && knownOutcomeCount > 0)
      .map(({ year }) => year),
  );
  return {
    title: "Portfolio % by year, alphas and betas",
    caption: `The share of holdings that were ${getPositivesLabel(settings)}. Alphas are annualised, with OLS t-statistics; β is the market beta.`,
    columns: [
      ...PORTFOLIO_COLUMNS,
      ...[...years].sort((a, b) => a - b).map((year) => createPercentColumn(`precision_${year}`, String(year))),
      createPercentColumn("precision", "All years"),
      ...(["capm", "ff3", "carhart"] as const).flatMap((model) => [
        ...createAlphaColumns(model),
        createDecimalColumn(`beta_${model}`, "β"),
      ]),
    ],
    rows: buildPortfolioRows(models, (portfolio) => {
      if (!portfolio.hits) return [];
      const annualCells = portfolio.years.map(
        ({ year, hits }) => [`precision_${year}`, hits && computeHitRates(hits).precision] as const,
      );
      return { ...Object.fromEntries(annualCells), ...toHitCells(portfolio.hits), ...toAlphaCells(portfolio) };
    }),
  };
}
