import type { Column, Table } from "../../util/table.ts";
import type { FactorName } from "../../market/factors/factors.ts";
import type { Regression } from "../../backtest/factor-regression.ts";
import { MIN_MONTHS_ONE_SIDED } from "../../inference/alpha-checks.ts";
import type { Evaluation } from "../../inference/evaluation.ts";
import {
  buildPortfolioRows,
  createDecimalColumn,
  createIntegerColumn,
  createPercentColumn,
  createPValueColumn,
  PORTFOLIO_COLUMNS,
  SECTION_COLUMN,
  type TableRow,
  createTextColumn,
} from "./columns.ts";

const BETA_COLUMNS: Partial<Record<FactorName, Column>> = {
  "Mkt-RF": createDecimalColumn("beta_mkt", "β market"),
  SMB: createDecimalColumn("beta_smb", "β SMB"),
  HML: createDecimalColumn("beta_hml", "β HML"),
  Mom: createDecimalColumn("beta_mom", "β Mom"),
  RMW: createDecimalColumn("beta_rmw", "β RMW"),
  CMA: createDecimalColumn("beta_cma", "β CMA"),
};

/**
 * Builds a table of regressions, in which `keyColumns` identify the return series. Omits betas that no row has, except
 * the market's.
 */
export function buildRegressionTable(title: string, caption: string, keyColumns: Column[], rows: TableRow[]): Table {
  const betas = Object.values(BETA_COLUMNS).filter(({ name }, index) => index === 0 || rows.some((row) => name in row));
  const columns = [
    ...keyColumns,
    createTextColumn("factors", "Factors"),
    createIntegerColumn("months", "Months"),
    createPercentColumn("alpha", "Monthly alpha"),
    createDecimalColumn("t_ols", "t (OLS)"),
    createDecimalColumn("t_nw", "t (Newey-West)"),
    ...betas,
    createPercentColumn("alpha_annual", "Annual alpha"),
    createDecimalColumn("r_squared", "R²"),
  ];
  return { title, caption, columns, rows };
}

export function toRegressionCells(regression: Regression): TableRow {
  const { factors, months, alpha, tOls, tNeweyWest, betas, annualAlpha, rSquared } = regression;
  return {
    factors,
    months,
    alpha,
    t_ols: tOls,
    t_nw: tNeweyWest,
    ...Object.fromEntries(betas.map(({ factor, beta }) => [BETA_COLUMNS[factor]!.name, beta])),
    alpha_annual: annualAlpha,
    r_squared: rSquared,
  };
}

export function buildAlphasTable({ models }: Evaluation): Table {
  return buildRegressionTable(
    "Factor regressions",
    "Estimated over the months with at least five positions. Long-only returns are in excess of the risk-free rate.",
    PORTFOLIO_COLUMNS,
    buildPortfolioRows(models, ({ regressions }) => regressions.map(toRegressionCells)),
  );
}

export function buildUniverseTable({ universes }: Evaluation): Table {
  return buildRegressionTable(
    "All eligible firms",
    "The alpha of a portfolio of all eligible firms. A long portfolio inherits it regardless of its stock selection.",
    [SECTION_COLUMN],
    universes.flatMap(({ section, regressions }) => regressions.map((row) => ({ section, ...toRegressionCells(row) }))),
  );
}

export function buildAlphaChecksTable({ models, placeboMatching }: Evaluation): Table {
  return {
    title: "Significance and robustness of the alphas",
    caption:
      `Excess is the portfolio's return minus the mean of placebo portfolios matched on ${placeboMatching}. ` +
      "Alphas are annualised, with Newey-West t-statistics. A p-value is two-sided, and 1 for a negative alpha. The verdict uses max-t, " +
      `which is one-sided for a long-short portfolio with ${MIN_MONTHS_ONE_SIDED} months or more if the excess is over half of the alpha. ` +
      "Opposite is the max-t p-value for a negative alpha before trading costs.",
    columns: [
      ...PORTFOLIO_COLUMNS,
      createPercentColumn("excess_alpha", "Excess alpha"),
      createDecimalColumn("excess_t", "t"),
      createPValueColumn("p", "p"),
      createPValueColumn("p_holm", "Holm"),
      createPValueColumn("p_bh", "Benjamini-Hochberg"),
      createPValueColumn("p_max_t", "Max-t"),
      createPercentColumn("over_universe", "Long leg minus universe"),
      createDecimalColumn("over_universe_t", "t"),
      createTextColumn("best_year", "Best year"),
      createPercentColumn("without_best_year", "Excess without it"),
      createDecimalColumn("without_best_year_t", "t"),
      createPercentColumn("break_even_cost", "Break-even cost"),
      createPValueColumn("p_opposite", "Opposite"),
    ],
    rows: buildPortfolioRows(models, ({ checks }) =>
      checks
        ? {
            excess_alpha: checks.excess.annualAlpha,
            excess_t: checks.excess.tNeweyWest,
            p: checks.p,
            p_holm: checks.pHolm,
            p_bh: checks.pBenjaminiHochberg,
            p_max_t: checks.pMaxT,
            over_universe: checks.overUniverse?.annualAlpha,
            over_universe_t: checks.overUniverse?.tNeweyWest,
            best_year: checks.withoutBestYear?.year,
            without_best_year: checks.withoutBestYear?.regression.annualAlpha,
            without_best_year_t: checks.withoutBestYear?.regression.tNeweyWest,
            break_even_cost: checks.breakEvenCost,
            p_opposite: checks.pMaxTOpposite,
          }
        : [],
    ),
  };
}

export function buildPlacebosTable({ models }: Evaluation): Table {
  return {
    title: "Placebo tests",
    caption:
      "Each portfolio's monthly alpha, and the distribution of the alphas of its matched random (placebo) portfolios.",
    columns: [
      ...PORTFOLIO_COLUMNS,
      createPercentColumn("alpha", "Monthly alpha"),
      createPercentColumn("percentile", "Percentile"),
      createIntegerColumn("draws", "Draws"),
      createPercentColumn("q05", "5th percentile"),
      createPercentColumn("q50", "Median"),
      createPercentColumn("q95", "95th percentile"),
    ],
    rows: buildPortfolioRows(models, ({ alpha, checks }) => {
      if (!checks) return [];
      const { alphas, percentile } = checks.placebos;
      const [q05, q50, q95] = [0.05, 0.5, 0.95].map((probability) => alphas[Math.floor(probability * alphas.length)]);
      return { alpha: alpha?.alpha, percentile, draws: alphas.length, q05, q50, q95 };
    }),
  };
}
