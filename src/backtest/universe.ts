import type { BacktestContext } from "./context.ts";
import { computeMonthlyReturns } from "./monthly-returns.ts";
import { buildPositions, type Panel } from "./panel.ts";
import { type ReturnSeriesSummary, summarizeReturns } from "./performance.ts";

/** A long portfolio of all eligible firms in the test years, with the study's weighting and no trading costs. */
export interface UniverseReturns extends ReturnSeriesSummary {
  section: string;
}
export function buildUniverseReturns(context: BacktestContext, panel: Panel, section: string): UniverseReturns {
  const allRows = panel.observations.map((_, row) => ({ row, short: false }));
  const monthly = computeMonthlyReturns(panel, buildPositions(panel, allRows), false, 0);
  return { section, ...summarizeReturns(context, monthly, true) };
}
