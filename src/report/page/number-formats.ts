// Number formats for the charts.
import { capitalize } from "../../util/wording.ts";
import type { PageData } from "../data/page-data.ts";
import { formatCell } from "../format.ts";
import { withUnicodeMinus } from "../html/table.ts";

export const formatPercent = (value: number): string => withUnicodeMinus(formatCell(value, "percent"));

export const formatDecimal = (value: number): string => withUnicodeMinus(formatCell(value, "decimal"));

/** Omits trailing zeros. */
export const formatPercentTick = (value: number): string =>
  withUnicodeMinus(`${Number((100 * value).toPrecision(6))}%`);

/** Whether outcomes are formatted as percentages, as returns and shares of targets are. */
export const isRate = ({ settings: { outcome } }: PageData): boolean => outcome.unit === "fraction";

export function getOutcomeFormats(data: PageData): {
  formatValue: typeof formatPercent;
  formatTick?: typeof formatPercent;
} {
  return isRate(data) ? { formatValue: formatPercent, formatTick: formatPercentTick } : { formatValue: formatDecimal };
}

export const toSentence = (clause: string): string => `${capitalize(clause)}.`;
