import { TenkayError } from "../util/errors.ts";
import type { WasmRuntime } from "../wasm/runtime.ts";
import type { Sample } from "../sample/observation.ts";
import type { BacktestContext, BacktestInput } from "../backtest/context.ts";
import { listAvailableFactorModels } from "../backtest/factor-models.ts";
import { type ModelRun, orientScores } from "../backtest/model-run.ts";
import { buildPanel, type Panel } from "../backtest/panel.ts";
import { buildPortfolios, type Portfolio } from "../backtest/portfolio.ts";
import { buildQuantilePortfolios } from "../backtest/quantiles.ts";
import { buildUniverseReturns, type UniverseReturns } from "../backtest/universe.ts";
import { adjustAlphaTests, type AlphaTest, testAlpha } from "./alpha-checks.ts";
import { adjustAnnualTests } from "./annual-estimates.ts";
import { Baseline } from "./baseline.ts";
import { buildCrossSection } from "./cross-section.ts";
import type { Evaluation, ModelResult, PortfolioResult } from "./evaluation.ts";
import { fitPowerLaw, summarizeMetaWeights, summarizeSampleYears } from "./exhibits.ts";
import { runFamaMacBeth } from "./fama-macbeth.ts";
import { collectBacktestWarnings } from "./warnings.ts";
import { describePlaceboMatching } from "./placebo-matching.ts";
import { filterStrataByScore } from "./placebos.ts";
import { adjustSkillTests, computeDecileOutcomes, measureSkill } from "./skill.ts";
import { testSpread } from "./spread.ts";
import { computeTextGains } from "./text-gains.ts";
import { buildVerdicts } from "./verdicts/index.ts";

/** The data that the models of one section share. */
interface SectionContext {
  panel: Panel;
  baseline: Baseline;
  universe: UniverseReturns;
}

function buildSectionContext(context: BacktestContext, sample: Sample): SectionContext {
  const { weights } = context.settings.portfolio;
  if (weights === "value" && !context.market.mcap) {
    throw new TenkayError(
      'portfolio.weights is "value", but the returns have no market caps. Add an mcap column to the returns, or remove portfolio.weights.',
    );
  }
  const panel = buildPanel(sample, context.market, weights, context.settings.holdMonths);
  const universe = buildUniverseReturns(context, panel, sample.section);
  return { panel, baseline: new Baseline(context, sample, panel), universe };
}

function evaluateModel(
  context: BacktestContext,
  { panel, baseline }: SectionContext,
  run: ModelRun,
  builtPortfolios: Portfolio<PortfolioResult>[],
): ModelResult {
  const crossSections = run.folds.map((fit) => buildCrossSection(panel, orientScores(fit, context.settings)));
  const portfolios = builtPortfolios.map(({ result }) => result);
  return {
    section: run.section,
    vectors: run.vectors,
    model: run.model,
    skill: measureSkill(panel, crossSections, context.settings),
    portfolios,
    quantiles: buildQuantilePortfolios(context, panel, run),
    deciles: computeDecileOutcomes(run.folds.map((fit) => buildCrossSection(panel, fit))),
    famaMacBeth: runFamaMacBeth(context, panel, baseline.controls, crossSections),
    baselineSkill: baseline.measureSkill(crossSections),
    powerLaw: fitPowerLaw(context, portfolios),
    metaWeights: summarizeMetaWeights(run),
  };
}

/** Tests each portfolio's alpha, and sets `untestedReason` on those that cannot be tested. */
function testPortfolios(
  context: BacktestContext,
  { panel, universe }: SectionContext,
  run: ModelRun,
  portfolios: Portfolio<PortfolioResult>[],
): AlphaTest[] {
  if (context.settings.placebos === 0) return [];
  const strata = filterStrataByScore(panel, run);
  return portfolios.flatMap((portfolio) => {
    const test = portfolio.result.untestedReason ?? testAlpha(context, panel, universe, strata, portfolio);
    if (typeof test !== "string") return test;
    portfolio.result.untestedReason = test;
    return [];
  });
}

function computeMarketReturns({ factors }: BacktestContext, universes: UniverseReturns[]): Evaluation["market"] {
  const months = new Set(universes.flatMap(({ monthly }) => monthly.map(({ month }) => month)));
  return [...months]
    .sort((a, b) => a - b)
    .map((month) => ({ month, ret: (factors["Mkt-RF"]?.get(month) ?? NaN) + (factors.RF?.get(month) ?? NaN) }))
    .filter(({ ret }) => !Number.isNaN(ret));
}

/**
 * Builds portfolios from the scores, estimates their alphas, and tests alpha, skill and increment.
 * @throws TenkayError if value weights are requested without market caps.
 */
export function evaluateBacktest(core: WasmRuntime, input: BacktestInput): Evaluation {
  const factorModel = input.settings.factorModel ?? listAvailableFactorModels(input.factors).at(-1);
  const context = { ...input, core, factorModel, isLongShort: input.settings.portfolio.side === "long-short" };
  const sectionContexts = new Map(
    input.samples.map((sample) => [sample.section, buildSectionContext(context, sample)]),
  );

  const alphaTests: AlphaTest[] = [];
  const evaluateRuns = (runs: ModelRun[], shouldTestAlpha: boolean): ModelResult[] => {
    const results = runs.map((run) => {
      const sectionContext = sectionContexts.get(run.section)!;
      const portfolios = buildPortfolios(context, sectionContext.panel, run).map(({ result, positions }) => ({
        result: { ...result, spread: testSpread(result.years, input.settings.holdMonths) },
        positions,
      }));
      if (shouldTestAlpha) alphaTests.push(...testPortfolios(context, sectionContext, run, portfolios));
      return evaluateModel(context, sectionContext, run, portfolios);
    });
    adjustSkillTests(results.map(({ skill }) => skill));
    adjustAnnualTests(results.map(({ famaMacBeth }) => famaMacBeth.test));
    return results;
  };
  const [models, baselines] = [evaluateRuns(input.runs, true), evaluateRuns(input.baselines, false)];
  const criticalT = adjustAlphaTests(context, alphaTests, models.flatMap(({ portfolios }) => portfolios).length);

  const universes = [...sectionContexts.values()].map(({ universe }) => universe);
  return {
    verdicts: buildVerdicts(context, models, criticalT),
    models,
    universes,
    baselines,
    textGains: computeTextGains(context, baselines),
    sampleYears: input.samples.flatMap((sample) => summarizeSampleYears(context, sample)),
    market: computeMarketReturns(context, universes),
    factorModel,
    placeboMatching: describePlaceboMatching([...sectionContexts.values()].map(({ panel }) => panel)),
    warnings: collectBacktestWarnings(context, models, universes),
  };
}
