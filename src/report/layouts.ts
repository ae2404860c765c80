// The CSV files are in long format. These tables are reshaped for display, as the papers print them.
import { capitalize, formatCut } from "../util/wording.ts";
import type { Table } from "../util/table.ts";

type Row = Table["rows"][number];

const groupRows = (rows: Row[], keys: string[]): Row[][] => [
  ...Map.groupBy(rows, (row) => JSON.stringify(keys.map((key) => row[key]))).values(),
];

const getAbsoluteWeight = ({ weight }: Row): number => Math.abs(weight as number);

/** Returns one row per combination of `keys`, and one column of `valueColumn` values per distinct heading. */
function pivotTable(table: Table, keys: string[], valueColumn: string, getHeading: (row: Row) => string): Table {
  const { format } = table.columns.find(({ name }) => name === valueColumn)!;
  const headings = [...new Set(table.rows.map(getHeading))];
  return {
    ...table,
    columns: [
      ...table.columns.filter(({ name }) => keys.includes(name)),
      ...headings.map((name) => ({ name, format })),
    ],
    rows: groupRows(table.rows, keys).map((rows) => ({
      ...rows[0],
      ...Object.fromEntries(rows.map((row) => [getHeading(row), row[valueColumn]])),
    })),
  };
}

function pivotLegSizes(table: Table): Table {
  const keys = ["section", "year", "firms", "targets", "target_share"];
  return pivotTable(table, keys, "leg", ({ cut }) => `${formatCut(cut as number)} cut`);
}

function pivotClassifierVsRanking(table: Table): Table {
  const keys = ["section", "vectors", "cut", "year", "classifier"];
  return pivotTable(table, keys, "ranking", ({ model }) => capitalize(String(model)));
}

function groupMetaWeights(table: Table): Table {
  const keys = ["section", "vectors", "model", "sign"];
  return {
    title: table.title,
    caption:
      "Grouped by the sign of the mean weight, in descending absolute weight, with the number of annual fits that have that sign.",
    columns: [
      ...table.columns.filter(({ name }) => keys.includes(name)),
      { name: "features", label: "Features", format: "text" },
    ],
    rows: groupRows(table.rows, keys).map((rows) => ({
      ...rows[0],
      features: rows
        .sort((a, b) => getAbsoluteWeight(b) - getAbsoluteWeight(a))
        .map(({ feature, agreeing, folds }) => `${feature} (${agreeing}/${folds})`)
        .join(", "),
    })),
  };
}

const TERMS_PER_SIGN = 10;

function groupTerms(table: Table): Table {
  const keys = ["section", "vectors", "model"];
  const listTopTerms = (rows: Row[], sign: number): string =>
    rows
      .filter(({ weight }) => Math.sign(weight as number) === sign)
      .sort((a, b) => getAbsoluteWeight(b) - getAbsoluteWeight(a))
      .slice(0, TERMS_PER_SIGN)
      .map(({ term }) => term)
      .join(", ");
  return {
    title: table.title,
    caption: "The terms with the largest absolute weights in each linear model's latest fit, in descending order.",
    columns: [
      ...table.columns.filter(({ name }) => [...keys, "year"].includes(name)),
      { name: "raising", label: "Raise the score", format: "text" },
      { name: "lowering", label: "Lower the score", format: "text" },
    ],
    rows: groupRows(table.rows, keys).map((rows) => {
      const latestRows = rows.filter(({ year }) => year === rows.at(-1)!.year);
      return { ...latestRows[0], raising: listTopTerms(latestRows, 1), lowering: listTopTerms(latestRows, -1) };
    }),
  };
}

/** The `note` column already says when a filter was not applied. */
const dropAppliedColumn = (table: Table): Table => ({
  ...table,
  columns: table.columns.filter(({ name }) => name !== "applied"),
});

const LAYOUTS: Record<string, ((table: Table) => Table) | undefined> = {
  "leg-sizes": pivotLegSizes,
  "classifier-vs-ranking": pivotClassifierVsRanking,
  "meta-weights": groupMetaWeights,
  terms: groupTerms,
  funnel: dropAppliedColumn,
};

export const applyDisplayLayout = (name: string, table: Table): Table => LAYOUTS[name]?.(table) ?? table;
