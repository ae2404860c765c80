import type { OutcomeOptions } from "../outcomes/definition.ts";
import type { OutcomeSetting } from "../outcomes/registry.ts";

export const EXCHANGE_NAMES = ["nyse", "amex", "nasdaq"] as const;

export interface Schedule {
  form: "annual" | "on-filing";
  /** The month (1 to 12) at whose end the annual schedule forms its portfolios. */
  month: number;
  /** The length of the holding period, and of the window over which outcomes are measured. */
  holdMonths: number;
  trainYears: number;
  firstTestYear?: number;
  lastTestYear?: number;
}

/** An omitted filter is disabled. */
export interface SampleFilters {
  /** The default is the 10-K, or every form for a custom section label. */
  forms?: string[];
  firstPerYear?: boolean;
  minDaysSinceLast?: number;
  sic?: [number, number];
  excludeSic?: [number, number][];
  fiscalYearEnd?: number;
  exchanges?: (typeof EXCHANGE_NAMES)[number][];
  minPrice?: number;
  minCap?: number;
  minWords?: number;
}

/** The study settings that determine which filings are observed, when they enter, and their outcome. */
export interface SampleDesign extends OutcomeOptions {
  outcome: OutcomeSetting;
  schedule: Schedule;
  sample: SampleFilters;
  /** The filters set in the study file rather than by a preset. A missing column for one of these is an error. */
  requiredFilters: (keyof SampleFilters)[];
  /** True if every score is given, so that a test year needs no training rows. */
  skipsTraining?: boolean;
}
