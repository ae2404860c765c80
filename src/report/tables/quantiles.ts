import { formatMonth } from "../../util/calendar.ts";
import type { Table } from "../../util/table.ts";
import { FACTOR_MODELS } from "../../backtest/factor-models.ts";
import type { QuantilePortfolio } from "../../backtest/quantiles.ts";
import type { Evaluation, ModelResult } from "../../inference/evaluation.ts";
import { formatQuantile } from "../labels.ts";
import { buildRegressionTable, toRegressionCells } from "./alphas.ts";
import {
  buildModelRows,
  createDecimalColumn,
  createIntegerColumn,
  createPercentColumn,
  createTextColumn,
  MODEL_COLUMNS,
  type TableRow,
} from "./columns.ts";

const QUANTILE_COLUMNS = [...MODEL_COLUMNS, createTextColumn("quantile", "Quantile")];
const QUANTILE_NOTE = "Quantile 1 has the lowest scores. Returns are before trading costs.";

function buildQuantileRows(models: ModelResult[], buildRows: (portfolio: QuantilePortfolio) => TableRow[]): TableRow[] {
  return buildModelRows(models, ({ quantiles }) =>
    quantiles.flatMap((portfolio) =>
      buildRows(portfolio).map((row) => ({ quantile: formatQuantile(portfolio.quantile), ...row })),
    ),
  );
}

export function buildQuantileReturnsTable({ models }: Evaluation): Table {
  return {
    title: "Monthly returns by quantile",
    caption: QUANTILE_NOTE,
    columns: [
      ...QUANTILE_COLUMNS,
      createTextColumn("month", "Month"),
      createPercentColumn("ret", "Return"),
      createIntegerColumn("names", "Positions"),
    ],
    // High minus low is omitted, so that the `quantile` column is numeric.
    rows: buildQuantileRows(models, ({ quantile, monthly }) =>
      quantile === undefined
        ? []
        : monthly.map(({ month, ret, positionCount }) => ({ month: formatMonth(month), ret, names: positionCount })),
    ),
  };
}

export function buildQuantilesTable({ models }: Evaluation): Table {
  const rows = buildQuantileRows(models, ({ performance, meanReturn, meanReturnT, meanPositionCount, regressions }) => {
    if (!performance) return [];
    const row: TableRow = {
      months: performance.monthCount,
      mean_names: meanPositionCount,
      mean_return: meanReturn,
      t_mean: meanReturnT,
    };
    for (const { factors, alpha, tNeweyWest } of regressions) {
      row[`alpha_${factors}`] = alpha;
      row[`t_${factors}`] = tNeweyWest;
    }
    return [row];
  });
  return {
    title: "Quantile portfolios",
    caption:
      `Mean monthly returns and monthly alphas, with Newey-West t-statistics. ${QUANTILE_NOTE} ` +
      "The t-statistics are not adjusted for multiple testing.",
    columns: [
      ...QUANTILE_COLUMNS,
      createIntegerColumn("months", "Months"),
      createIntegerColumn("mean_names", "Positions"),
      createPercentColumn("mean_return", "Return"),
      createDecimalColumn("t_mean", "t"),
      ...Object.entries(FACTOR_MODELS)
        .filter(([model]) => rows.some((row) => `alpha_${model}` in row))
        .flatMap(([model, { label }]) => [
          createPercentColumn(`alpha_${model}`, `α, ${label}`),
          createDecimalColumn(`t_${model}`, "t"),
        ]),
    ],
    rows,
  };
}

export function buildQuantileAlphasTable({ models }: Evaluation): Table {
  return buildRegressionTable(
    "Factor regressions by quantile",
    `${QUANTILE_NOTE} A quantile's return is in excess of the risk-free rate.`,
    QUANTILE_COLUMNS,
    buildQuantileRows(models, ({ regressions }) => regressions.map(toRegressionCells)),
  );
}
