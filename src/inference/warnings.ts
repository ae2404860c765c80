import { createWarning, type Diagnostic } from "../io/diagnostic.ts";
import { formatMonth } from "../util/calendar.ts";
import type { BacktestContext } from "../backtest/context.ts";
import { FACTOR_MODELS, listMissingFactors } from "../backtest/factor-models.ts";
import type { UniverseReturns } from "../backtest/universe.ts";
import type { ModelResult } from "./evaluation.ts";
import { collectLegWarnings } from "./leg-warnings.ts";

function collectFactorWarnings(
  { factors, factorModel, isLongShort, settings }: BacktestContext,
  universes: UniverseReturns[],
): Diagnostic[] {
  if (!factorModel)
    return [
      createWarning(
        "no-market-factor",
        "There are no alphas, as no factor file gives the market's return. Add one as data.factors.",
      ),
    ];
  const warnings = [];
  const { label, factors: factorNames } = FACTOR_MODELS[factorModel];
  const missingFactors = listMissingFactors(factors, "carhart");
  if (missingFactors.length > 0 && !settings.factorModel)
    warnings.push(
      createWarning(
        "missing-factors",
        `The factor files lack ${missingFactors.join(", ")}, so the checks use ${label} alphas.`,
      ),
    );
  const months = [...new Set(universes.flatMap(({ monthly }) => monthly.map(({ month }) => month)))];
  const requiredFactors = isLongShort || !factors.RF ? factorNames : [...factorNames, "RF" as const];
  const uncoveredMonths = months.filter((month) =>
    requiredFactors.some((name) => !Number.isFinite(factors[name]!.get(month))),
  );
  if (uncoveredMonths.length > 0) {
    warnings.push(
      createWarning(
        "uncovered-months",
        `The factors do not cover ${uncoveredMonths.length} of the ${months.length} months held (the first is ` +
          `${formatMonth(Math.min(...uncoveredMonths))}, the last ${formatMonth(Math.max(...uncoveredMonths))}), which the alphas leave out.`,
      ),
    );
  }
  return warnings;
}

function collectMarketCapWarnings({ samples, settings }: BacktestContext): Diagnostic[] {
  return samples.flatMap(({ section, folds }) => {
    const testObservations = folds.flatMap((fold) => fold.scored.slice(0, fold.testCount));
    const missingCapCount = testObservations.filter(({ mcap }) => !(mcap > 0)).length;
    const effects = [
      ...(settings.portfolio.weights === "value" ? ["get no value weight"] : []),
      ...(settings.placebos > 0 ? ["cannot be matched on size"] : []),
    ];
    if (missingCapCount === 0 || effects.length === 0) return [];
    return createWarning(
      "missing-market-caps",
      `${missingCapCount} of the ${testObservations.length} tested filings (${section}) have no market cap, and ${effects.join(" and ")}.`,
    );
  });
}

function collectFamaMacBethWarnings(models: ModelResult[]): Diagnostic[] {
  const skippedYears = models.flatMap(({ famaMacBeth }) => famaMacBeth.skippedYears);
  return [...Map.groupBy(skippedYears, ({ reason }) => reason)].map(([reason, group]) => {
    const years = [...new Set(group.map(({ year }) => year))].sort((a, b) => a - b);
    return createWarning(
      "skipped-fama-macbeth-years",
      `The Fama-MacBeth regressions and the increment verdict leave out ${years.join(", ")}, because ${reason}.`,
    );
  });
}

/** Describes what the backtest excluded, and why. */
export function collectBacktestWarnings(
  context: BacktestContext,
  models: ModelResult[],
  universes: UniverseReturns[],
): Diagnostic[] {
  const fits = context.runs.flatMap(({ folds }) => folds);
  const failedFits = fits.filter(({ failure }) => failure !== undefined);
  const portfolios = models.flatMap((model) => model.portfolios);
  const untestedPortfolios = context.factorModel ? portfolios.filter((portfolio) => portfolio.untestedReason) : [];
  return [
    ...collectFactorWarnings(context, universes),
    ...collectMarketCapWarnings(context),
    ...collectLegWarnings(context, models),
    ...collectFamaMacBethWarnings(models),
    ...(failedFits.length > 0
      ? [
          createWarning(
            "failed-fits",
            `${failedFits.length} of ${fits.length} fits failed and hold nothing; fits.csv says why.`,
          ),
        ]
      : []),
    ...[...Map.groupBy(untestedPortfolios, (portfolio) => portfolio.untestedReason)].map(([reason, { length }]) =>
      createWarning(
        "untested-portfolios",
        `${length} of ${portfolios.length} portfolios ${length === 1 ? "is" : "are"} not tested for alpha: ${reason}.`,
      ),
    ),
  ];
}
