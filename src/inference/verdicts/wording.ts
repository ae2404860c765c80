import type { BacktestSettings } from "../../backtest/settings.ts";
import { SIGNIFICANCE_LEVEL } from "../significance.ts";
import type { Verdict } from "./verdict.ts";

export const describeAdjustment = (count: number, noun: string): string =>
  count > 1 ? ` after adjusting for ${count} ${noun}s` : "";

/** Returns a subject and its verb, such as "The model ranks" or "2 of 6 models rank". */
export function describeCount(count: number, total: number, noun: string, verb: string): string {
  return `${total === 1 ? `The ${noun}` : `${count} of ${total} ${noun}s`} ${verb}${count === 1 ? "s" : ""}`;
}

/** Returns "a", "a and b" or "a, b and c". */
export function formatList(items: readonly string[]): string {
  return [items.slice(0, -1).join(", "), items.at(-1)].filter(Boolean).join(" and ");
}

export function formatPValue(p: number): string {
  if (p < 0.001) return "p < 0.001";
  const digits = p.toFixed(3);
  // A p-value just above the significance level must not be rounded down to it.
  return `p ${p > SIGNIFICANCE_LEVEL && Number(digits) <= SIGNIFICANCE_LEVEL ? ">" : "="} ${digits}`;
}

/** Returns the sentences that explain the signs under `buy: low`, or none. */
export function describeReversal({ portfolio }: BacktestSettings, finding: Verdict["finding"]): string[] {
  if (portfolio.buy !== "low") return [];
  return [
    "The scores are reversed, because the lowest are bought.",
    ...(finding === "opposite" ? ["Before that reversal, higher scores have higher outcomes."] : []),
  ];
}
