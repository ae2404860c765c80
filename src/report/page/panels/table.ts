import type { PageData } from "../../data/page-data.ts";
import { formatTable, KEY_COLUMNS } from "../../formatted-table.ts";
import { renderTable } from "../../html/table.ts";
import { isSameModel } from "../../labels.ts";
import { parseElements } from "../dom.ts";
import type { PanelContent, PanelView } from "../view.ts";

/** Returns a function that draws the selected portfolio's rows of the table `name`. */
export function createTablePanel(name: keyof PageData["tables"]): (view: PanelView) => PanelContent {
  return ({ data, model, portfolio }) => {
    const { title, columns, rows } = data.tables[name];
    const selectedRows = rows
      .map((cells) =>
        Object.fromEntries(columns.map(({ name }, columnIndex) => [name, cells[columnIndex] ?? undefined])),
      )
      .filter((row) => isSameModel(row, model) && (!("cut" in row) || row.cut === portfolio.cut));
    if (selectedRows.length === 0) return "There is too little data for this model.";
    return parseElements(
      renderTable(
        formatTable({ title, columns: columns.filter(({ name }) => !KEY_COLUMNS.has(name)), rows: selectedRows }),
      ),
    );
  };
}
