import type { ModelKey } from "../backtest/model-run.ts";
import { formatCell } from "./format.ts";

export const formatCount = (count: number, noun: string): string =>
  `${formatCell(count, "integer")} ${noun}${count === 1 ? "" : "s"}`;

export const isSameModel = (a: Partial<Record<keyof ModelKey, unknown>>, b: ModelKey): boolean =>
  a.model === b.model && a.vectors === b.vectors && a.section === b.section;

export function formatRange(sortedValues: (string | number)[]): string {
  return sortedValues[0] === sortedValues.at(-1)
    ? `${sortedValues[0]}`
    : `${sortedValues[0]} to ${sortedValues.at(-1)}`;
}

/** @param quantile Undefined for the highest quantile minus the lowest. */
export const formatQuantile = (quantile?: number): number | string => quantile ?? "high-low";
