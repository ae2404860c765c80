// The decision rule that the skill and increment verdicts share.
import { describeModel } from "../../backtest/model-labels.ts";
import type { AnnualTest } from "../annual-estimates.ts";
import type { ModelResult } from "../evaluation.ts";
import { SIGNIFICANCE_LEVEL } from "../significance.ts";
import type { Verdict } from "./verdict.ts";
import { formatPValue } from "./wording.ts";

/** With fewer years, the adjusted test often fails to detect even a strong and consistent effect. */
const MIN_YEARS_FOR_POWER = 5;

export interface AnnualFinding {
  finding: Verdict["finding"];
  /** The number of models that are significant in the direction of `finding`. */
  modelCount: number;
  /** The model that the verdict quotes. */
  model: ModelResult;
  /** Starts the verdict's detail: "The strongest is SVR on tf-idf of the MD&A". */
  subject: string;
  /** Sentences that end the verdict's detail. */
  remarks: string[];
}

export const countMeasuredYears = ({ skill }: ModelResult): number =>
  skill.years.filter(({ value }) => value !== undefined).length;

export function formatTest({ t, pHolm, pOppositeHolm }: AnnualTest, finding: Verdict["finding"]): string {
  return `t = ${t.toFixed(2)}, Holm ${formatPValue(finding === "opposite" ? pOppositeHolm : pHolm)}`;
}

/**
 * @param listTests Returns the tests that a model must all pass, the main one first, or none if it cannot be tested.
 * @returns Undefined if no model can be tested.
 */
export function determineFinding(
  models: ModelResult[],
  listTests: (model: ModelResult) => AnnualTest[],
): AnnualFinding | undefined {
  const tested = models.filter((model) => listTests(model).length > 0);
  if (tested.length === 0) return undefined;
  const isSignificant = (model: ModelResult, key: keyof AnnualTest): boolean =>
    listTests(model).every((test) => test[key] <= SIGNIFICANCE_LEVEL);
  const findStrongest = (candidates: ModelResult[], key: "p" | "pOpposite", sign: number): ModelResult =>
    candidates.reduce((a, b) => {
      const [[testA], [testB]] = [listTests(a), listTests(b)];
      return (testB[key] - testA[key] || sign * (testA.t - testB.t)) < 0 ? b : a;
    });
  const found = tested.filter((model) => isSignificant(model, "pHolm"));
  const opposite = tested.filter((model) => isSignificant(model, "pOppositeHolm"));
  if (found.length === 0 && opposite.length > 0) {
    const model = findStrongest(opposite, "pOpposite", -1);
    const subject = `The most negative is ${describeModel(model, models)}`;
    return { finding: "opposite", modelCount: opposite.length, model, subject, remarks: [] };
  }

  const model = findStrongest(found.length > 0 ? found : tested, "p", 1);
  const result = { modelCount: found.length, model, subject: `The strongest is ${describeModel(model, models)}` };
  if (found.length > 0) {
    const remark = `In the opposite direction, ${opposite.length} ${opposite.length === 1 ? "is" : "are"} significant.`;
    return { ...result, finding: "found", remarks: opposite.length > 0 ? [remark] : [] };
  }
  if (countMeasuredYears(model) >= MIN_YEARS_FOR_POWER || !isSignificant(model, "p"))
    return { ...result, finding: "none", remarks: [] };
  const remark = "It is significant only before the multiple-testing adjustment. More test years would add power.";
  return { ...result, finding: "unknown", remarks: [remark] };
}
