import { createWarning, type Diagnostic } from "../io/diagnostic.ts";
import type { BacktestContext } from "../backtest/context.ts";
import { describeModel } from "../backtest/model-labels.ts";
import { MIN_POSITIONS } from "../backtest/performance.ts";
import type { ModelResult } from "./evaluation.ts";

/** Warns of the portfolios whose smaller leg is empty, or has fewer than `MIN_POSITIONS` firms, in some test year. */
export function collectLegWarnings({ isLongShort }: BacktestContext, models: ModelResult[]): Diagnostic[] {
  const portfolios = models.flatMap((model) =>
    model.portfolios.map(({ cut, years }) => ({
      name: describeModel(model, models, cut),
      years: years.filter(({ failure, firmCount }) => failure === undefined && firmCount > 0),
    })),
  );
  const warnOfLegs = (
    code: string,
    isAffected: (size: number) => boolean,
    problem: string,
    effect: string,
  ): Diagnostic[] => {
    const affected = portfolios.flatMap(({ name, years }) => {
      const affectedYears = years
        .filter(({ longCount, shortCount }) => isAffected(isLongShort ? Math.min(longCount, shortCount) : longCount))
        .map(({ year }) => year);
      return affectedYears.length > 0 ? `${name}, in ${affectedYears.join(", ")}` : [];
    });
    if (affected.length === 0) return [];
    const [verb, examplePrefix] = affected.length === 1 ? ["has", ""] : ["have", "for example, "];
    const message = `${affected.length} of ${portfolios.length} portfolios ${verb} ${problem} (${examplePrefix}${affected[0]}). ${effect}`;
    return [createWarning(code, message, { hint: "portfolios-by-year.csv has the counts." })];
  };
  return [
    ...warnOfLegs("empty-legs", (size) => size === 0, "an empty leg", "Such a year has no spread."),
    ...warnOfLegs(
      "small-legs",
      (size) => size > 0 && size < MIN_POSITIONS,
      `a leg of fewer than ${MIN_POSITIONS} firms`,
      "Single stocks drive such a year's result.",
    ),
  ];
}
