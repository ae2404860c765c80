import { monthToYear } from "../util/calendar.ts";
import { sum } from "../util/collections.ts";
import { TenkayError } from "../util/errors.ts";
import { createWarning, type Diagnostic } from "../io/diagnostic.ts";
import type { Filing } from "../dataset/filing.ts";
import type { Market } from "../market/market.ts";
import type { SampleDesign } from "./design.ts";
import { buildFolds, getTestYearRange } from "./folds.ts";
import type { Funnel } from "./funnel.ts";
import { getSicCode } from "./market-filters.ts";
import type { Fold, FunnelRow, Observation, Sample } from "./observation.ts";
import { type Candidate, getValueAtEntry } from "../outcomes/candidate.ts";
import { computeOutcome, explainUnknownOutcome, getOutcomeDefinition } from "../outcomes/registry.ts";
import type { Screening } from "./screen.ts";

/** The result of reading a filing's section. `problem` is the reason why the section is missing. */
export interface SectionStats {
  wordCount: number;
  problem?: string;
}

function assertNonEmptySample(section: string, funnel: FunnelRow[]): void {
  const firstEmptyStep = funnel.find(({ remaining }) => remaining === 0);
  if (!firstEmptyStep) return;
  throw new TenkayError(
    `No ${section} filing is left after the step "${firstEmptyStep.step}", which removed the last ${firstEmptyStep.removed + firstEmptyStep.blank}` +
      `${firstEmptyStep.blank > 0 ? ` (${firstEmptyStep.blank} for a blank cell)` : ""}. Check that the tables share firms and years, or relax that filter.`,
  );
}

function assertTrainable(section: string, { year, train }: Fold, design: SampleDesign): void {
  const subject = `Test year ${year} (${section})`;
  const hint = "Increase schedule.trainYears or schedule.firstTestYear.";
  if (train.length === 0)
    throw new TenkayError(`${subject} has no earlier filing with a known outcome to train on. ${hint}`);
  const { outcome } = train[0];
  if (train.some((row) => row.outcome !== outcome)) return;
  const classDescription =
    getOutcomeDefinition(design.outcome).kind !== "binary"
      ? `all have the outcome ${outcome}`
      : outcome
        ? "all are targets"
        : "none is a target";
  throw new TenkayError(
    `${subject} has only one class: of its ${train.length} training filings, ${classDescription}. ${hint}`,
  );
}

/** With fewer training rows in a class, a classifier mostly learns the words of those few firms. */
const MIN_POSITIVE_COUNT = 10;

function warnOfFewPositives(section: string, folds: Fold[]): Diagnostic[] {
  if (!folds.every(({ train }) => train.every(({ outcome }) => outcome === 0 || outcome === 1))) return [];
  const counts = folds.flatMap(({ year, train }) => {
    const positiveCount = sum(train.map(({ outcome }) => outcome));
    return positiveCount < MIN_POSITIVE_COUNT ? `${positiveCount} for ${year}` : [];
  });
  if (counts.length === 0) return [];
  const message = `Fewer than ${MIN_POSITIVE_COUNT} of the training filings (${section}) are targets: ${counts.join(", ")}. A model fitted on so few is mostly noise.`;
  return [createWarning("few-positives", message, { hint: "Increase schedule.trainYears, or add firms." })];
}

type SectionStatsLookup = (filing: Filing) => SectionStats;

function applyTextFilters(
  funnel: Funnel<Candidate>,
  { sample: { minWords } }: SampleDesign,
  getStats: SectionStatsLookup,
): void {
  const getProblem = (filing: Filing): string | undefined =>
    getStats(filing).problem ?? (getStats(filing).wordCount === 0 ? "no words" : undefined);
  const problems = Map.groupBy(
    funnel.items.flatMap(({ filing }) => getProblem(filing) ?? []),
    (problem) => problem,
  );
  const note =
    [...problems].map(([problem, occurrences]) => `${problem}: ${occurrences.length}`).join("; ") || undefined;
  funnel.applyFilter("Section found", ({ filing }) => !getProblem(filing), note);
  if (minWords)
    funnel.applyFilter(`At least ${minWords} words`, ({ filing }) => getStats(filing).wordCount >= minWords);
}

/**
 * Applies the text filters, computes the outcomes and builds the folds.
 * @param getStats Omit it to skip the text filters, if the documents have not been read.
 * @throws TenkayError if no filing or test year remains, or if a fold's training outcomes are missing or constant.
 */
export function buildSample(
  { section, funnel, outcomeCalculator }: Screening,
  market: Market,
  design: SampleDesign,
  getStats?: SectionStatsLookup,
): Sample {
  if (getStats) applyTextFilters(funnel, design, getStats);
  assertNonEmptySample(section, funnel.rows);

  const observations = funnel.items.map((candidate): Observation => {
    const outcome = computeOutcome(outcomeCalculator, candidate, design);
    const value = outcome?.value ?? NaN;
    return {
      ...candidate,
      outcome: value,
      unknownOutcomeReason: Number.isNaN(value)
        ? explainUnknownOutcome(outcomeCalculator, candidate, design)
        : undefined,
      outcomeAvailableMonth: outcome?.availableMonth ?? Infinity,
      outcomeVintages: outcome?.vintages,
      year: monthToYear(candidate.entry),
      mcap: getValueAtEntry(market, market.mcap, candidate),
      sic: getSicCode(market, candidate),
      wordCount: getStats?.(candidate.filing).wordCount ?? NaN,
    };
  });
  const folds = buildFolds(observations, design);
  if (folds.length === 0) {
    const years = observations.map(({ year }) => year);
    throw new TenkayError(
      `No test year has ${section} filings: they enter from ${years[0]} to ${years.at(-1)}, and testing would start in ` +
        `${getTestYearRange(observations, design)[0]}. Change schedule.trainYears, schedule.holdMonths, schedule.firstTestYear or schedule.lastTestYear.`,
    );
  }
  if (!design.skipsTraining) {
    for (const fold of folds) assertTrainable(section, fold, design);
    funnel.warnings.push(...warnOfFewPositives(section, folds));
  }
  return { section, observations, folds, funnel: funnel.rows, warnings: funnel.warnings };
}
