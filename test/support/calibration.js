import { evaluateBacktest } from "#src/inference/evaluate.ts";
import { mean, range } from "#src/util/collections.ts";
import { getDefaultRuntime } from "#src/wasm/runtime.ts";
import { simulateBacktest } from "./simulated-backtest.js";

export const SMALL_FIRM_ALPHA = { smallAlpha: 0.01, sizeLoading: 1 };

/** Returns each verdict's finding, by question. */
export const getFindings = ({ verdicts }) =>
  Object.fromEntries(Object.entries(verdicts).map(([question, { finding }]) => [question, finding]));

/** @param findingsByMarket The result of `getFindings` for each market. */
export function computeFindingRate(findingsByMarket, question, finding = "found") {
  return mean(findingsByMarket.map((findings) => Number(findings[question] === finding)));
}

/** Lists the number of markets with each finding other than "none", by question. */
export function formatFindingCounts(findingsByMarket) {
  const formatQuestion = (question) =>
    ["found", "opposite", "unknown"]
      .map((finding) => `${findingsByMarket.filter((findings) => findings[question] === finding).length} ${finding}`)
      .join(", ");
  return Object.keys(findingsByMarket[0])
    .map((question) => `${question}: ${formatQuestion(question)}`)
    .join("; ");
}

/**
 * Simulates `marketCount` markets. Returns each market's findings, the rate at which some portfolio's unadjusted
 * Newey-West t exceeds 1.96, and the first model's mean skill and annual excess alpha at its first cut.
 */
export function simulateFindings(marketCount, options) {
  const results = range(0, marketCount).map((index) => {
    const evaluation = evaluateBacktest(
      getDefaultRuntime(),
      simulateBacktest({ ...options, seed: (options.seed ?? 1) + index }),
    );
    const { models } = evaluation;
    return {
      findings: getFindings(evaluation),
      isSignificant: models.some(({ portfolios }) => portfolios.some(({ alpha }) => alpha?.tNeweyWest > 1.96)),
      skill: models[0].skill.mean,
      excess: 12 * models[0].portfolios[0].checks?.excess.alpha,
    };
  });
  const computeMean = (name) => mean(results.map((result) => Number(result[name])));
  return {
    findings: results.map(({ findings }) => findings),
    unadjustedRate: computeMean("isSignificant"),
    meanSkill: computeMean("skill"),
    meanExcess: computeMean("excess"),
  };
}
