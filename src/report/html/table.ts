import type { ColumnKind } from "../formatted-table.ts";
import { html, type Markup, renderElement } from "./markup.ts";

export interface TableView {
  /** The table's accessible name. */
  title: string;
  columns: { label: string; kind: ColumnKind | "picture" }[];
  rows: (string | Markup)[][];
}

/** A table with more columns gets the compact "wide" style. */
const MAX_REGULAR_COLUMNS = 10;

export const withUnicodeMinus = (numberText: string): string => numberText.replace(/^-/, "−");

function renderCell(cell: string | Markup, kind: TableView["columns"][number]["kind"]): Markup {
  if (kind !== "number") return renderElement("td", kind, cell);
  return renderElement("td", false, typeof cell === "string" ? withUnicodeMinus(cell) || "–" : cell);
}

/** Wraps the table in a scroll container that can receive keyboard focus. */
export function renderTable({ title, columns, rows }: TableView, isSortable = false): Markup {
  const widthClass = columns.length > MAX_REGULAR_COLUMNS && "wide";
  const renderCells = (row: TableView["rows"][number]): Markup[] =>
    row.map((cell, columnIndex) => renderCell(cell, columns[columnIndex].kind));
  return html`<div class="scroll" tabindex="0" role="group" aria-label="${title}">
    <table class="${widthClass} ${isSortable && rows.length > 2 && "sortable"}">
      <thead>
        <tr>
          ${columns.map(({ label, kind }) => html`<th scope="col" class="${kind}">${label}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map((row) => renderElement("tr", false, renderCells(row)))}
      </tbody>
    </table>
  </div>`;
}
