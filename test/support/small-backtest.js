// Backtests of a few synthetic filings, small enough to verify by hand.
import { summarizeOutcome } from "#src/backtest/settings.ts";
import { getOutcomeDefinition } from "#src/outcomes/registry.ts";
import { evaluateBacktest } from "#src/inference/evaluate.ts";
import { getLastDayOfMonth, createMonth, monthToYear } from "#src/util/calendar.ts";
import { range } from "#src/util/collections.ts";
import { getDefaultRuntime } from "#src/wasm/runtime.ts";
import { createFoldScores, createFold, createMarket } from "./simulated-backtest.js";

export const DEFAULT_ENTRY = createMonth(2010, 3);
const MONTHS = range(DEFAULT_ENTRY - 12, DEFAULT_ENTRY + 60);

/**
 * Builds the backtest input of one model. A filing is `{ cik, score }`, with any of `entry`, `outcome`, `mcap` and `sic`.
 * `getReturn(cik, month)` counts months from March 2010, the default entry month.
 */
export function createSmallBacktest(filings, getReturn, { binary = false, holdMonths = 12, ...portfolio } = {}) {
  const observations = filings.map(({ cik, entry = DEFAULT_ENTRY, ...fields }) => ({
    filing: { cik, filed: getLastDayOfMonth(entry) - 10 },
    security: cik - 1,
    entry,
    year: monthToYear(entry),
    ...{ outcome: NaN, mcap: NaN, sic: NaN, wordCount: 1000, ...fields },
  }));
  const years = Map.groupBy(observations, ({ year }) => year);
  const folds = [...years].map(([year, tested]) => createFold(year, tested, years.get(year - 1)));
  const fits = folds.map((fold) =>
    createFoldScores(
      fold,
      fold.scored.map(({ score }) => score),
    ),
  );
  const ciks = range(1, 1 + Math.max(...filings.map(({ cik }) => cik)));
  const returns = ciks.map((cik) => MONTHS.map((month) => getReturn(cik, month - DEFAULT_ENTRY) ?? 0));
  return {
    samples: [{ section: "mda", observations, folds, funnel: [] }],
    runs: [{ section: "mda", vectors: "made-up", model: "svr", folds: fits }],
    baselines: [],
    market: createMarket(
      MONTHS,
      returns,
      ciks.map(() => NaN),
    ),
    factors: {},
    settings: {
      outcome: summarizeOutcome(getOutcomeDefinition(binary ? "takeover" : "return"), binary, 12),
      portfolio: { side: "long", buy: "high", cuts: [0.5], weights: "equal", cost: 0, ...portfolio },
      holdMonths,
      placebos: 0,
      seed: 1,
    },
  };
}

export const runEvaluation = (input) => evaluateBacktest(getDefaultRuntime(), input);
