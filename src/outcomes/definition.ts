import type { Month } from "../util/calendar.ts";
import type { DataSettings } from "../dataset/settings.ts";
import type { StudyData } from "../dataset/study-data.ts";
import type { Candidate } from "./candidate.ts";

/** The study settings that outcomes depend on. */
export interface OutcomeOptions {
  timing: "strict" | "as-published";
  completedOnly: boolean;
  schedule: { holdMonths: number };
  /** The last month for which the deals table is complete. */
  dealsThrough?: Month;
  /** The last month for which the events table is complete. */
  eventsThrough?: Month;
}

export interface OutcomeValue {
  /** NaN if the outcome depends on an event that is still pending. */
  value: number;
  /** The first month at whose end a model may be trained on `value`. */
  availableMonth: Month;
  /** For events that may be disclosed after they occur: the outcome before each disclosure, in ascending order. */
  vintages?: OutcomeVintage[];
}

/** An outcome as it appeared before `revisionMonth`. */
export interface OutcomeVintage extends Omit<OutcomeValue, "vintages"> {
  revisionMonth: Month;
}

/** An input without which an outcome cannot be computed. */
export interface RequiredInput {
  /** Completes "needs …", as in "market caps". */
  label: string;
  /** The key under `data` that names the input. If set, a study file without the key fails validation. */
  dataKey?: keyof DataSettings;
  isPresent(data: StudyData): boolean;
  errorMessage: string;
}

export interface EligibilityFilter {
  /** The filter's row label in the sample funnel. */
  label: string;
  /** Returns true to keep the candidate, false to remove it, or undefined to remove it for a missing value. */
  isEligible: (candidate: Candidate) => boolean | undefined;
}

/** An outcome bound to one study's data and options. */
export interface OutcomeCalculator {
  /** The last month that the inputs cover. The outcome of a holding period that ends later is unknown. */
  lastCoveredMonth: Month;
  /** The input that ends in `lastCoveredMonth`, as a plural noun. The default is "returns". */
  limitingInput?: string;
  /** Returns undefined if the outcome is unknown. */
  compute(candidate: Candidate): OutcomeValue | undefined;
  /** Applied after the study's own market filters. */
  eligibilityFilter?: EligibilityFilter;
  /**
   * Receives all filings of the study's forms, before the sample filters, and returns a sentence on how well the returns cover them.
   * @throws TenkayError if the coverage is too low for the study.
   */
  checkCoverage?(candidates: Candidate[]): string;
  /**
   * Receives the candidates that passed the market filters.
   * @throws TenkayError if the inputs would give some of them a wrong outcome.
   */
  validateSample?(candidates: Candidate[]): void;
}

/** Everything that the schema, validation, sampling, the app and the report know about an outcome. */
export interface OutcomeDefinition<Name extends string = string> {
  /** The value of `outcome` in a study file. */
  name: Name;
  /** A "binary" outcome is 0 or 1. An "inferred" outcome is binary if all its values in the data are 0 or 1. */
  kind: "binary" | "continuous" | "inferred";
  /** Completes "Mean …" on a chart axis, as in "log volatility". */
  label: string;
  /** The report formats a "fraction" as a percentage, and a "number" as a decimal. */
  unit: "fraction" | "number";
  /** Returns a sentence that tells the report's reader how to interpret a value. */
  describeUnit?: (holdMonths: number) => string;
  /** For a binary outcome, the noun for a filing whose outcome is 1. The default is "positive". */
  positiveNoun?: string;
  /** Marks a stock return. Its skill must also hold unranked, and survivorship bias makes its verdicts unknown. */
  isReturn?: boolean;
  /** Completes the report's default title, "Do the words in 10-Ks predict …?". */
  titleSubject: string;
  /** Returns the definition of the outcome for the report's Method section. */
  describe(options: Pick<OutcomeOptions, "timing" | "completedOnly" | "schedule">): string;
  requiredInputs: RequiredInput[];
  /** Completes "unknown because …", for a holding period that the inputs cover. */
  unknownReason?: string;
  /** The shortest `schedule.holdMonths` over which the outcome can be computed. */
  minHoldMonths?: number;
  /** Top-level study keys that apply only to this outcome. The app's form shows them under `title`. */
  settingsGroup?: { title: string; keys: string[] };
  /** Overrides the general defaults of these study settings. */
  defaults?: { trainYears?: number; model?: "logistic" | "svr"; side?: "long" | "long-short" };
  /** Called once per section, after `requiredInputs` have been checked. */
  createCalculator(data: StudyData, options: OutcomeOptions): OutcomeCalculator;
}
