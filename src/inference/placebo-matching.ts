import { getIndustry } from "../sample/baseline-columns.ts";
import type { Panel } from "../backtest/panel.ts";
import { formatList } from "./verdicts/wording.ts";

/** Industries separate strata only if they are known, differ, and are large enough to fill a stratum. */
function isMatchedOnIndustry({ observations, strata }: Panel): boolean {
  if (new Set(observations.map(getIndustry).filter(Number.isFinite)).size < 2) return false;
  return strata.some((rows) => {
    const divisions = rows.flatMap((row) => observations[row] ?? []).map((row) => Math.floor(getIndustry(row) / 10));
    return divisions.length > 1 && divisions.every((division) => division === divisions[0]);
  });
}

/** Names the characteristics on which the placebo portfolios are matched, as in "entry month and size". */
export function describePlaceboMatching(panels: Panel[]): string {
  const hasMarketCaps = panels.some(({ observations }) => observations.some(({ mcap }) => mcap > 0));
  return formatList([
    "entry month",
    ...(hasMarketCaps ? ["size"] : []),
    ...(panels.some(isMatchedOnIndustry) ? ["industry"] : []),
  ]);
}
