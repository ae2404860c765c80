import type { OutcomeDefinition } from "../outcomes/definition.ts";
import type { FactorModel } from "./factor-models.ts";

export interface PortfolioSettings {
  side: "long" | "long-short";
  /** The end of the ranking that the long leg holds. "low" also reverses the ranking in the tests. */
  buy: "high" | "low";
  /** The number of quantile portfolios per model. */
  quantiles?: number;
  /** One portfolio is built per cut: the fraction of the ranked firms in each leg. */
  cuts: number[];
  /** A position's weight is its growth since entry, 1 (rebalanced monthly), or that growth times its market cap. */
  weights: "buy-and-hold" | "equal" | "value";
  /** The cost per dollar bought or sold, as a decimal: 0.001 is ten basis points. */
  cost: number;
}

/** The fields of an outcome's definition that the results need. It is plain data, because the report embeds it as JSON. */
export interface OutcomeSummary extends Pick<
  OutcomeDefinition,
  "name" | "label" | "unit" | "titleSubject" | "isReturn"
> {
  /** Whether every known value is 0 or 1. */
  binary: boolean;
  positiveNoun: string;
  /** The result of the definition's `describeUnit`. */
  unitNote?: string;
}

export function summarizeOutcome(
  { name, label, unit, describeUnit, positiveNoun = "positive", titleSubject, isReturn }: OutcomeDefinition,
  binary: boolean,
  holdMonths: number,
): OutcomeSummary {
  return {
    name,
    label,
    unit: binary ? "fraction" : unit,
    unitNote: describeUnit?.(holdMonths),
    positiveNoun,
    titleSubject,
    isReturn: isReturn && !binary,
    binary,
  };
}

export interface BacktestSettings {
  outcome: OutcomeSummary;
  portfolio: PortfolioSettings;
  holdMonths: number;
  /** The number of placebo portfolios per model and cut. 0 disables the alpha tests. */
  placebos: number;
  /** The model whose alphas are tested. The default is the fullest that the factors allow. */
  factorModel?: FactorModel;
  seed: number;
}

/** 1 if the long leg holds the highest scores, and -1 if it holds the lowest. */
export function getRankingSign({ portfolio }: BacktestSettings): 1 | -1 {
  return portfolio.buy === "low" ? -1 : 1;
}
