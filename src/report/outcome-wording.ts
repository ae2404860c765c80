// Names the study's outcome, with its unit, for headings, captions and chart axes.
import { capitalize } from "../util/wording.ts";
import type { BacktestSettings } from "../backtest/settings.ts";

/** The plural noun for the filings whose binary outcome is 1, such as "targets". */
export const getPositivesLabel = ({ outcome }: BacktestSettings): string => `${outcome.positiveNoun}s`;

/** The heading of one filing's outcome. */
export const getOutcomeHeading = ({ outcome }: BacktestSettings): string =>
  capitalize(outcome.binary ? outcome.positiveNoun : outcome.label);

/** Such as "Mean log volatility" or "Share of targets". */
export function getMeanOutcomeLabel(settings: BacktestSettings): string {
  const { binary, label } = settings.outcome;
  return binary ? `Share of ${getPositivesLabel(settings)}` : `Mean ${label}`;
}

export const getSpreadLabel = (settings: BacktestSettings): string =>
  `${getMeanOutcomeLabel(settings)}${settings.portfolio.side === "long" ? "" : ", long minus short"}`;

/** Returns a noun phrase that starts a sentence. */
export function describeSpread(settings: BacktestSettings): string {
  const label = getMeanOutcomeLabel(settings);
  return settings.portfolio.side === "long"
    ? `${label} among the holdings`
    : `${label} in the long leg minus that in the short leg`;
}

/** Returns a sentence with a leading space, or "" if the outcome's label explains its values. */
export function describeOutcomeUnit({ outcome }: BacktestSettings): string {
  return outcome.unitNote ? ` ${outcome.unitNote}` : "";
}

/** Returns a sentence with a leading space if the tests use the negated scores, and otherwise "". */
export function describeDirection({ portfolio }: BacktestSettings): string {
  return portfolio.buy === "low" ? " The scores are reversed, because the lowest are bought." : "";
}
