import type { Table } from "../util/table.ts";
import type { StudyResult } from "../study/result.ts";
import { findCitation } from "./citations.ts";
import { getDisclaimers } from "./disclaimers.ts";
import { formatLatex } from "./export/latex.ts";
import { formatMarkdown } from "./export/markdown.ts";
import { formatTable, type FormattedTable } from "./formatted-table.ts";
import { renderReportHtml } from "./html/document.ts";
import { applyDisplayLayout } from "./layouts.ts";
import { labelKeyColumns } from "./model-names.ts";

/**
 * Content Security Policy sources for `script-src` and `style-src`, with quotes. A page that frames a report must allow
 * both.
 */
export { scriptHash as REPORT_SCRIPT_HASH, styleHash as REPORT_STYLE_HASH } from "#report-assets";
export type { HoldingMessage } from "./data/holdings.ts";

/** The tables that are short enough to export as LaTeX and Markdown. */
const EXPORTED_TABLES = [
  "verdicts",
  "summary",
  "alphas",
  "alpha-checks",
  "placebos",
  "universe",
  "legs",
  "quantiles",
  "quantile-alphas",
  "skill",
  "increment",
  "baseline-skill",
  "fama-macbeth",
  "baselines",
  "look-ahead",
  "terms",
  "funnel",
  "sample-by-year",
  "outcomes-by-cut",
  "power-laws",
  "leg-sizes",
  "classifier-vs-ranking",
  "meta-weights",
  "tuning",
  "hit-rates",
  "hit-rates-by-year",
];

/** Renders report.html and the LaTeX and Markdown tables. The keys of the result are output paths. */
export function renderReportFiles(result: StudyResult, tables: Record<string, Table>): Record<string, string> {
  const names = EXPORTED_TABLES.filter((name) => tables[name]?.rows.length);
  const formattedTables = new Map<string, FormattedTable>(
    names.map((name) => [name, formatTable(applyDisplayLayout(name, labelKeyColumns(result.record, tables[name])))]),
  );
  const disclaimers = getDisclaimers(result.record);
  const files: Record<string, string> = { "report.html": renderReportHtml({ ...result, tables, formattedTables }) };
  for (const [name, formattedTable] of formattedTables) {
    const citation = findCitation(name, result.backtest.settings);
    const table = {
      ...formattedTable,
      caption: formattedTable.caption + (citation ? ` The format follows ${citation}.` : ""),
    };
    files[`tables/${name}.tex`] = formatLatex(name, table, disclaimers);
    files[`tables/${name}.md`] = formatMarkdown(table, disclaimers);
  }
  return files;
}
