import type { Cell, CellFormat } from "../util/table.ts";

const groupThousands = (digits: string): string => digits.replace(/\B(?=(\d{3})+$)/g, ",");

/** Groups thousands, and drops the sign of a value that rounds to zero. */
function formatFixed(value: number, decimalCount: number): string {
  const [integerPart, fraction] = Math.abs(value).toFixed(decimalCount).split(".");
  const digits = fraction ? `${groupThousands(integerPart)}.${fraction}` : groupThousands(integerPart);
  return value < 0 && /[1-9]/.test(digits) ? `-${digits}` : digits;
}

const FORMATTERS: Record<CellFormat, (value: number) => string> = {
  text: String,
  integer: (value) => formatFixed(value, 0),
  decimal: (value) => formatFixed(value, 3),
  percent: (value) => `${formatFixed(100 * value, 2)}%`,
  "p-value"(value) {
    if (value < 0.001) return "<0.001";
    const digits = formatFixed(value, 3);
    // A p-value just above 0.05 must not be rounded down to 0.05.
    return digits === "0.050" && value > 0.05 ? ">0.050" : digits;
  },
  general(value) {
    const rounded = Number(value.toPrecision(4));
    return rounded !== 0 && Math.abs(rounded) < 1e-4 ? rounded.toExponential() : String(rounded);
  },
};

/** Formats a cell for display, in ASCII and independently of the locale. A missing value gives the empty string. */
export function formatCell(cell: Cell, format: CellFormat = "general"): string {
  if (cell === undefined || Number.isNaN(cell)) return "";
  if (typeof cell === "boolean") return cell ? "yes" : "no";
  return typeof cell === "number" && Number.isFinite(cell) ? FORMATTERS[format](cell) : String(cell);
}
