import { formatMonth } from "../util/calendar.ts";
import { TenkayError } from "../util/errors.ts";
import type { StudyData } from "../dataset/study-data.ts";
import type { Candidate } from "./candidate.ts";
import { createColumnOutcome } from "./column.ts";
import type { OutcomeCalculator, OutcomeDefinition, OutcomeOptions, OutcomeValue } from "./definition.ts";
import { dailyVolatility } from "./definitions/daily-volatility.ts";
import { event } from "./definitions/event.ts";
import { buyAndHoldReturn } from "./definitions/return.ts";
import { sizeAdjustedReturn } from "./definitions/size-adjusted-return.ts";
import { takeover } from "./definitions/takeover.ts";
import { volatility } from "./definitions/volatility.ts";

/** The built-in outcomes, in the order in which messages and the app list them. */
export const OUTCOME_DEFINITIONS = [
  sizeAdjustedReturn,
  buyAndHoldReturn,
  volatility,
  dailyVolatility,
  takeover,
  event,
] as const;

export type OutcomeName = (typeof OUTCOME_DEFINITIONS)[number]["name"];

export const OUTCOME_NAMES: OutcomeName[] = OUTCOME_DEFINITIONS.map(({ name }) => name);

/** A study's `outcome`: a built-in name, or the filings table's columns for a value and the day it became known. */
export type OutcomeSetting = OutcomeName | { column: string; known: string };

const DEFINITIONS_BY_NAME = Object.fromEntries(
  OUTCOME_DEFINITIONS.map((definition) => [definition.name, definition]),
) as Record<OutcomeName, OutcomeDefinition>;

export function getOutcomeDefinition(outcome: OutcomeSetting): OutcomeDefinition {
  return typeof outcome === "string" ? DEFINITIONS_BY_NAME[outcome] : createColumnOutcome(outcome.column);
}

/** Whether every known value of the outcome is 0 or 1. */
export function isBinaryOutcome({ kind }: OutcomeDefinition, { filings }: StudyData): boolean {
  if (kind !== "inferred") return kind === "binary";
  return filings.every((filing) => [0, 1, NaN].includes(filing.outcome?.value ?? NaN));
}

/** @throws TenkayError if `data` lacks one of the outcome's required inputs. */
export function createOutcomeCalculator(
  definition: OutcomeDefinition,
  data: StudyData,
  options: OutcomeOptions,
): OutcomeCalculator {
  const missingInput = definition.requiredInputs.find((input) => !input.isPresent(data));
  if (missingInput) throw new TenkayError(missingInput.errorMessage);
  return definition.createCalculator(data, options);
}

const isCovered = (calculator: OutcomeCalculator, { entry }: Candidate, { schedule }: OutcomeOptions): boolean =>
  entry + schedule.holdMonths <= calculator.lastCoveredMonth;

/** Returns undefined if the outcome is unknown, which includes a holding period that ends after the data do. */
export function computeOutcome(
  calculator: OutcomeCalculator,
  candidate: Candidate,
  options: OutcomeOptions,
): OutcomeValue | undefined {
  return isCovered(calculator, candidate, options) ? calculator.compute(candidate) : undefined;
}

/** Completes "unknown because …", for a candidate whose outcome is unknown. */
export function explainUnknownOutcome(
  calculator: OutcomeCalculator,
  candidate: Candidate,
  options: OutcomeOptions & { outcome: OutcomeSetting },
): string {
  if (isCovered(calculator, candidate, options))
    return getOutcomeDefinition(options.outcome).unknownReason ?? "the inputs have no value";
  const { limitingInput = "returns", lastCoveredMonth } = calculator;
  return `the ${limitingInput} end in ${formatMonth(lastCoveredMonth)}, before the holding period does`;
}
