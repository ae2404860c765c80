import type { BacktestContext } from "../../backtest/context.ts";
import { FACTOR_MODELS } from "../../backtest/factor-models.ts";
import { annualizeReturn } from "../../backtest/factor-regression.ts";
import { describeModel } from "../../backtest/model-labels.ts";
import { type AlphaChecks, MIN_MONTHS } from "../alpha-checks.ts";
import type { ModelResult } from "../evaluation.ts";
import { SIGNIFICANCE_LEVEL } from "../significance.ts";
import type { Verdict } from "./verdict.ts";
import { describeAdjustment, describeCount, formatPValue } from "./wording.ts";

type TestedPortfolio = AlphaChecks & { label: string };

const formatPercent = (fraction: number): string => `${(100 * fraction).toFixed(1)}%`;

function describeExcess({ label }: TestedPortfolio, excess: AlphaChecks["excess"], pMaxT: number): string {
  return (
    `${label}: in excess of its placebo portfolios, it has a ` +
    `${FACTOR_MODELS[excess.factors].label} alpha of ${formatPercent(excess.annualAlpha)} a year over ${excess.months} months ` +
    `(t = ${excess.tNeweyWest.toFixed(2)}, max-t ${formatPValue(pMaxT)}).`
  );
}

function describeRobustness({ withoutBestYear, breakEvenCost }: AlphaChecks): string[] {
  const sentences = [];
  if (withoutBestYear)
    sentences.push(
      `Excluding ${withoutBestYear.year}, the alpha is ${formatPercent(withoutBestYear.regression.annualAlpha)}.`,
    );
  if (breakEvenCost) sentences.push(`The break-even trading cost is ${(1e4 * breakEvenCost).toFixed(0)} basis points.`);
  return sentences;
}

/** @param criticalT The critical value of the max-t test. */
export function buildAlphaVerdict({ settings }: BacktestContext, models: ModelResult[], criticalT: number): Verdict {
  const portfolios = models.flatMap((model) => model.portfolios.map((portfolio) => ({ model, ...portfolio })));
  const tested = portfolios.flatMap(({ model, cut, checks }) =>
    checks ? { label: describeModel(model, models, cut), ...checks } : [],
  );
  if (settings.placebos === 0) {
    const detail =
      "No placebo portfolios were drawn, so the alphas are adjusted neither for size nor for multiple testing.";
    return { finding: "unknown", headline: "The significance of the alphas was not tested.", detail };
  }
  if (tested.length === 0) {
    const reasons = [...new Set(portfolios.flatMap(({ untestedReason }) => untestedReason ?? []))].slice(0, 3);
    return {
      finding: "unknown",
      headline: "There is too little data to tell whether any model beats matched random portfolios.",
      detail: `The test requires ${MIN_MONTHS} months of returns and factors. Here ${reasons.join("; ") || "no model was run"}.`,
    };
  }

  const object = `matched random portfolios${describeAdjustment(portfolios.length, "trial")}`;
  const buildHeadline = (count: number, verb: string): string =>
    `${describeCount(count, portfolios.length, "portfolio", verb)} ${object}.`;
  const best = tested.reduce((a, b) => (b.excess.tNeweyWest > a.excess.tNeweyWest ? b : a));
  const worst = tested.reduce((a, b) => (b.grossExcess.tNeweyWest < a.grossExcess.tNeweyWest ? b : a));
  const bestSentence = `The strongest is ${describeExcess(best, best.excess, best.pMaxT)}`;
  const worstSentence =
    `The weakest${settings.portfolio.cost > 0 ? " before trading costs" : ""} is ` +
    describeExcess(worst, worst.grossExcess, worst.pMaxTOpposite);
  const foundCount = tested.filter(({ pMaxT }) => pMaxT <= SIGNIFICANCE_LEVEL).length;
  const oppositeCount = tested.filter(({ pMaxTOpposite }) => pMaxTOpposite <= SIGNIFICANCE_LEVEL).length;
  if (foundCount > 0) {
    const sentences = [bestSentence, ...describeRobustness(best), ...(oppositeCount > 0 ? [worstSentence] : [])];
    return { finding: "found", headline: buildHeadline(foundCount, "beat"), detail: sentences.join(" ") };
  }
  if (oppositeCount > 0)
    return { finding: "opposite", headline: buildHeadline(oppositeCount, "underperform"), detail: worstSentence };
  const criticalAlpha = annualizeReturn((criticalT * best.excess.alpha) / best.excess.tNeweyWest);
  return {
    finding: "none",
    headline: `No model beats ${object}.`,
    detail: `${bestSentence} Significance required about ${formatPercent(criticalAlpha)}, so a smaller true alpha is not ruled out.`,
  };
}
