// Sentences that explain the sample's counts.
import { sum } from "../../util/collections.ts";
import { formatSectionLabel } from "../../filings/section.ts";
import type { ReportInput } from "../input.ts";
import { formatCount, formatRange } from "../labels.ts";

/** Reconciles the numbers of targets in the funnel, the yearly table and the report's heading. */
export function describeTargetCounts({ backtest, evaluation }: ReportInput): string[] {
  const { positiveNoun } = backtest.settings.outcome;
  return backtest.samples.flatMap(({ section, funnel }) => {
    const [initialCount, eligibleCount] = [funnel.at(0)?.targets, funnel.at(-1)?.targets];
    if (initialCount === undefined || eligibleCount === undefined) return [];
    const testYears = evaluation.sampleYears.filter((year) => year.section === section && year.isTestYear);
    const testCount = sum(testYears.map(({ positiveCount = 0 }) => positiveCount));
    return (
      `Each ${positiveNoun} is a filing whose outcome is known to be 1. The funnel of the ${formatSectionLabel(section)} starts with ` +
      `${formatCount(initialCount, positiveNoun)} and its filters remove ${initialCount - eligibleCount}, which leaves ` +
      `${eligibleCount}. Of these, ${eligibleCount - testCount} precede the test years, and the verdicts and hit rates ` +
      `rest on the other ${testCount}. A note on price coverage in the funnel counts firms, not filings, at any date.`
    );
  });
}

/** Returns one sentence for each section and reason for which test filings have no outcome. */
export function describeUnknownOutcomes({ backtest: { samples } }: ReportInput): string[] {
  return samples.flatMap(({ section, folds }) => {
    const observations = folds.flatMap(({ scored, testCount }) => scored.slice(0, testCount));
    const sectionPhrase = samples.length > 1 ? ` (${formatSectionLabel(section)})` : "";
    const unknownObservations = observations.filter(({ unknownOutcomeReason }) => unknownOutcomeReason);
    return [...Map.groupBy(unknownObservations, ({ unknownOutcomeReason }) => unknownOutcomeReason)].map(
      ([reason, group]) => {
        const years = formatRange(group.map(({ year }) => year));
        return `For ${formatCount(group.length, "filing")} of ${years}${sectionPhrase}, ${reason}.`;
      },
    );
  });
}
