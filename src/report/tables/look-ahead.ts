import type { Table } from "../../util/table.ts";
import { computeHitRates } from "../../metrics/hit-rate.ts";
import type { Evaluation, ModelResult, PortfolioResult } from "../../inference/evaluation.ts";
import {
  buildPortfolioRows,
  createDecimalColumn,
  createPercentColumn,
  PORTFOLIO_COLUMNS,
  type TableRow,
} from "./columns.ts";

interface Measure {
  name: string;
  label: string;
  createColumn: typeof createDecimalColumn;
  getValue(portfolio: PortfolioResult, model: ModelResult): number | undefined;
}

const MEASURES: Measure[] = [
  { name: "skill", label: "Skill", createColumn: createDecimalColumn, getValue: (_, { skill }) => skill.mean },
  {
    name: "precision",
    label: "Portfolio %",
    createColumn: createPercentColumn,
    getValue: ({ hits }) => hits && computeHitRates(hits).precision,
  },
  {
    name: "return",
    label: "Return",
    createColumn: createPercentColumn,
    getValue: ({ performance }) => performance?.annualReturn,
  },
  { name: "alpha", label: "Alpha", createColumn: createPercentColumn, getValue: ({ alpha }) => alpha?.annualAlpha },
];

/** Compares each result under as-published timing with the same result under strict timing. */
export function buildLookAheadTable(strict: Evaluation, asPublished: Evaluation): Table {
  const rows = buildPortfolioRows(asPublished.models, (portfolio, model) => {
    const strictModel = strict.models.find(
      (other) => other.section === model.section && other.vectors === model.vectors && other.model === model.model,
    );
    const strictPortfolio = strictModel?.portfolios.find(({ cut }) => cut === portfolio.cut);
    const row: TableRow = {};
    for (const measure of MEASURES) {
      const publishedValue = measure.getValue(portfolio, model);
      const strictValue = strictModel && strictPortfolio && measure.getValue(strictPortfolio, strictModel);
      row[`${measure.name}_published`] = publishedValue;
      row[`${measure.name}_strict`] = strictValue;
      row[`${measure.name}_look_ahead`] =
        publishedValue === undefined || strictValue === undefined ? undefined : publishedValue - strictValue;
    }
    return row;
  });
  const availableMeasures = MEASURES.filter(({ name }) => rows.some((row) => row[`${name}_published`] !== undefined));
  return {
    title: "Look-ahead bias",
    caption:
      "The same study with the published timing and with strict timing. Look-ahead is the first minus the second, and " +
      "includes sampling error, because the samples differ. Skill is the mean AUC or rank correlation; returns and alphas are annualised.",
    columns: [
      ...PORTFOLIO_COLUMNS,
      ...availableMeasures.flatMap(({ name, label, createColumn }) => [
        createColumn(`${name}_published`, `${label}, as published`),
        createColumn(`${name}_strict`, `${label}, strict`),
        createColumn(`${name}_look_ahead`, `${label}, look-ahead`),
      ]),
    ],
    rows,
  };
}
