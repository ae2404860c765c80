import type { JSX } from "preact";
import type { Column, Table } from "../../util/table.ts";
import { formatCell } from "../../report/format.ts";

const getColumnClass = ({ format }: Column): string => (!format || format === "text" ? "" : "number");

/** Omits empty columns. */
export function DataTable({ table: { title, columns, rows } }: { table: Table }): JSX.Element {
  const visibleColumns = columns.filter(({ name, format }) => rows.some((row) => formatCell(row[name], format)));
  return (
    <div class="scroller" role="region" aria-label={title} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {visibleColumns.map((column) => (
              <th class={getColumnClass(column)}>{column.label ?? column.name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>
              {visibleColumns.map((column) => (
                <td class={getColumnClass(column)}>{formatCell(row[column.name], column.format)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
