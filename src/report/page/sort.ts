const collator = new Intl.Collator("en", { numeric: true });

/** Returns NaN for an empty cell, and 0 for "<0.001" so that it sorts before "0.001". */
function parseCellNumber(text: string): number {
  return text.startsWith("<") ? 0 : parseFloat(text.replace("−", "-").replace(/[,>]/g, ""));
}

function sortByColumn(table: HTMLTableElement, heading: HTMLTableCellElement): void {
  const isNumeric = heading.classList.contains("number");
  const isDescending = heading.ariaSort ? heading.ariaSort === "ascending" : isNumeric;
  for (const other of table.rows[0].cells) other.ariaSort = null;
  heading.ariaSort = isDescending ? "descending" : "ascending";

  const sign = isDescending ? -1 : 1;
  const rows = [...table.tBodies[0].rows].map((row) => {
    const text = row.cells[heading.cellIndex].textContent;
    return { row, text, value: parseCellNumber(text) };
  });
  rows.sort((a, b) => {
    if (!isNumeric) return sign * collator.compare(a.text, b.text);
    return Number(Number.isNaN(a.value)) - Number(Number.isNaN(b.value)) || sign * (a.value - b.value) || 0;
  });
  table.tBodies[0].append(...rows.map(({ row }) => row));
}

/** Turns each heading into a sort button. Empty cells sort last in both directions. */
export function makeSortable(table: HTMLTableElement): void {
  for (const heading of table.querySelectorAll<HTMLTableCellElement>("th:not(.picture)")) {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    heading.addEventListener("click", () => sortByColumn(table, heading));
  }
}
