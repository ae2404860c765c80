import type { Diagnostic } from "../io/diagnostic.ts";
import type { Month } from "../util/calendar.ts";
import type { Candidate } from "../outcomes/candidate.ts";
import type { OutcomeVintage } from "../outcomes/definition.ts";

/** A filing that is eligible at an entry month. A position opens at that month's last close. */
export interface Observation extends Candidate {
  /** The calendar year of `entry`, which is the test year in which the observation is scored. */
  year: number;
  /** NaN if unknown. */
  outcome: number;
  /** Completes "unknown because …". */
  unknownOutcomeReason?: string;
  /** The first month at whose end a model may be trained on `outcome`. */
  outcomeAvailableMonth: Month;
  /** The outcome as it appeared before each late disclosure. */
  outcomeVintages?: OutcomeVintage[];
  /** The market cap at entry, in dollars; NaN if unknown. */
  mcap: number;
  sic: number;
  /** The section's length in words; NaN if the text has not been read. */
  wordCount: number;
}

/** Observations that are ranked together. All indices are into `Fold.scored`. */
export interface Cohort {
  /** The observations that may be bought in this month. */
  candidates: number[];
  /**
   * The observations whose scores set the threshold, including `candidates`. On the `on-filing` schedule, they are the
   * entries of the last 12 months.
   */
  pool: number[];
}

/** One test year and its training window. */
export interface Fold {
  year: number;
  train: Observation[];
  /** The test year's observations, followed by any earlier ones that are scored only to complete a ranking pool. */
  scored: Observation[];
  /** The number of leading elements of `scored` that belong to the test year. */
  testCount: number;
  cohorts: Cohort[];
}

/** One filter's row in funnel.csv. The numbers are counts of filings. */
export interface FunnelRow {
  step: string;
  /** False if the filter was skipped because its column is missing. */
  applied: boolean;
  removed: number;
  /** The filings removed because of a missing value. They are not counted in `removed`. */
  blank: number;
  remaining: number;
  /** The remaining filings whose outcome is 1, for a built-in binary outcome. */
  targets?: number;
  note?: string;
}

/** One section's observations in all years, and its folds. */
export interface Sample {
  section: string;
  observations: Observation[];
  folds: Fold[];
  funnel: FunnelRow[];
  warnings: Diagnostic[];
}
