import type { CellFormat, Column, Table } from "../../util/table.ts";
import type { BacktestInput } from "../../backtest/context.ts";
import type { ModelKey } from "../../backtest/model-run.ts";
import type { ModelResult, PortfolioResult } from "../../inference/evaluation.ts";

export type TableRow = Table["rows"][number];

const createColumnFactory =
  (format: CellFormat) =>
  (name: string, label: string): Column => ({ name, label, format });

export const createTextColumn = createColumnFactory("text");
export const createIntegerColumn = createColumnFactory("integer");
export const createDecimalColumn = createColumnFactory("decimal");
export const createPercentColumn = createColumnFactory("percent");
export const createPValueColumn = createColumnFactory("p-value");
export const createGeneralColumn = createColumnFactory("general");

export const SECTION_COLUMN = createTextColumn("section", "Section");
export const MODEL_COLUMNS = [
  SECTION_COLUMN,
  createTextColumn("vectors", "Vectors"),
  createTextColumn("model", "Model"),
];
export const CUT_COLUMN = createPercentColumn("cut", "Cut");
export const PORTFOLIO_COLUMNS = [...MODEL_COLUMNS, CUT_COLUMN];
// Years and CIKs are identifiers, so they have no thousands separator.
export const YEAR_COLUMN = createTextColumn("year", "Year");
export const CIK_COLUMN = createTextColumn("cik", "CIK");
export const IDENTIFIER_COLUMNS = [
  createTextColumn("accession", "Accession number"),
  createTextColumn("security", "Security"),
];

/** Creates a column of outcomes, formatted as percentages if they are returns or rates. */
export function createOutcomeColumn({ settings: { outcome } }: BacktestInput, name: string, label: string): Column {
  return (outcome.unit === "fraction" ? createPercentColumn : createDecimalColumn)(name, label);
}

/** Concatenates the rows of all models, and adds each model's key columns. */
export function buildModelRows<Model extends ModelKey>(
  models: Model[],
  buildRows: (model: Model) => TableRow | TableRow[],
): TableRow[] {
  return models.flatMap((modelResult) => {
    const { section, vectors, model } = modelResult;
    return [buildRows(modelResult)].flat().map((row) => ({ section, vectors, model, ...row }));
  });
}

/** Concatenates the rows of all portfolios, and adds each portfolio's model key and cut. */
export function buildPortfolioRows(
  models: ModelResult[],
  buildRows: (portfolio: PortfolioResult, model: ModelResult) => TableRow | TableRow[],
): TableRow[] {
  return buildModelRows(models, (model) =>
    model.portfolios.flatMap((portfolio) =>
      [buildRows(portfolio, model)].flat().map((row) => ({ cut: portfolio.cut, ...row })),
    ),
  );
}
