// The out-of-sample skill of a prediction that uses no text, and of each of its columns alone.
import { mean, range } from "../util/collections.ts";
import { fitLeastSquares, type LeastSquaresFit } from "../wasm/least-squares.ts";
import { standardizeCovariate } from "../vectorizers/covariate-columns.ts";
import { computeAucFromRanks } from "../metrics/auc.ts";
import { computeAverageRanks } from "../metrics/ranks.ts";
import { type BaselineColumn, computeBaselineColumns, getIndustry, INDUSTRY_TERM } from "../sample/baseline-columns.ts";
import type { Fold, Observation, Sample } from "../sample/observation.ts";
import type { BacktestContext } from "../backtest/context.ts";
import type { Panel } from "../backtest/panel.ts";
import {
  computeDotProduct,
  type CrossSection,
  demean,
  isMeasurable,
  MIN_FIRMS,
  selectValues,
} from "./cross-section.ts";

/** The mean annual AUC or rank correlation of one predictor. */
export interface PredictorSkill {
  name: string;
  yearCount: number;
  mean: number;
}

/** Measured on the firms and years that one model scored. */
export interface BaselineSkill {
  /** Of the regression on all columns. */
  combined: PredictorSkill;
  /** The best comes first. */
  columns: PredictorSkill[];
}

/** A column's scores for the test rows of a fold. The one without a name combines all columns. */
interface Prediction {
  name?: string;
  scores: Float64Array;
}

type AnnualSkill = Pick<Prediction, "name"> & { value: number };

/** Each slope and industry mean is shrunk towards zero as if by this many additional rows. */
const RIDGE_PENALTY = 10;

/** Standardises on the first `trainCount` values and imputes 0 for missing ones. Undefined if those are constant. */
function standardizeColumn({ name, values }: BaselineColumn, trainCount: number): Float64Array | undefined {
  const known = values.subarray(0, trainCount).filter(Number.isFinite);
  if (known.every((value) => value === known[0])) return undefined;
  const deviations = demean(known);
  const standardDeviation = Math.sqrt(computeDotProduct(deviations, deviations) / known.length);
  const column = { name, mean: mean(known), standardDeviation };
  return values.map((value) => standardizeCovariate(column, value));
}

/** Returns the outcomes' percentiles within their years, less the year's mean: skill depends on ranks alone. */
function computeTargets(train: Observation[]): Float64Array {
  const targets = new Float64Array(train.length);
  for (const indices of Map.groupBy(train.keys(), (index) => train[index].year).values()) {
    const ranks = demean(computeAverageRanks(indices.map((index) => train[index].outcome)));
    indices.forEach((index, position) => (targets[index] = ranks[position] / indices.length));
  }
  return targets;
}

/** Returns each test row's shrunken industry mean of `targets`. `industries` has the training rows first. */
function predictByIndustry(industries: number[], targets: Float64Array): Float64Array {
  const [totals, counts] = range(0, 2).map(() => new Map<number, number>());
  targets.forEach((target, index) => {
    totals.set(industries[index], (totals.get(industries[index]) ?? 0) + target);
    counts.set(industries[index], (counts.get(industries[index]) ?? 0) + 1);
  });
  return Float64Array.from(
    industries.slice(targets.length),
    (industry) => (totals.get(industry) ?? 0) / ((counts.get(industry) ?? 0) + RIDGE_PENALTY),
  );
}

/**
 * Fits a ridge regression on the fold's training rows, then industry means on its residuals. A single column keeps or
 * reverses its order, according to its covariance with the training outcomes.
 * @param rawColumns Each has the training rows' values, then the test rows'.
 */
function predictFold({ core }: BacktestContext, fold: Fold, rawColumns: BaselineColumn[]): Prediction[] {
  const { train, scored, testCount } = fold;
  const targets = computeTargets(train);
  const yearIndices = train.map(({ year }) => fold.year - year);
  const columns = rawColumns.flatMap((column) => {
    const zScores = standardizeColumn(column, train.length);
    if (!zScores) return [];
    const trainValues = demean(zScores.subarray(0, train.length), yearIndices);
    return { name: column.name, trainValues, testValues: zScores.subarray(train.length) };
  });
  const predictions: Prediction[] = columns.map(({ name, trainValues, testValues }) => {
    const sign = Math.sign(computeDotProduct(trainValues, targets));
    return { name, scores: testValues.map((value) => sign * value) };
  });

  const combined = new Float64Array(testCount);
  let residuals = targets;
  if (columns.length > 0) {
    // The penalty is one additional row per column, which also gives the design full rank.
    const appendPenaltyRows = (values: Float64Array, columnIndex?: number): Float64Array => {
      const extended = new Float64Array(values.length + columns.length);
      extended.set(values);
      if (columnIndex !== undefined) extended[values.length + columnIndex] = Math.sqrt(RIDGE_PENALTY);
      return extended;
    };
    const regressors = columns.map(({ trainValues }, index) => appendPenaltyRows(trainValues, index));
    const fit = fitLeastSquares(core, appendPenaltyRows(targets), regressors) as LeastSquaresFit;
    columns.forEach(({ testValues }, index) =>
      testValues.forEach((value, row) => (combined[row] += fit.coefficients[index] * value)),
    );
    residuals = fit.residuals.subarray(0, train.length);
  }
  const industries = [...train, ...scored.slice(0, testCount)].map(getIndustry);
  if (new Set(industries.slice(0, train.length)).size > 1) {
    predictions.push({ name: INDUSTRY_TERM, scores: predictByIndustry(industries, targets) });
    predictByIndustry(industries, residuals).forEach((value, row) => (combined[row] += value));
  }
  return [{ scores: combined }, ...predictions];
}

/** One section's baseline: its columns, and their out-of-sample predictions. */
export class Baseline {
  /** One value per panel row. */
  readonly controls: BaselineColumn[];
  private readonly predictionsByYear = new Map<number, Prediction[]>();
  /** Keyed by a cross-section's rows, which most models share. */
  private readonly skillCache = new Map<string, AnnualSkill[]>();
  private readonly panel: Panel;
  private readonly isBinary: boolean;

  constructor(context: BacktestContext, { observations, folds }: Sample, panel: Panel) {
    this.panel = panel;
    this.isBinary = context.settings.outcome.binary;
    const allColumns = computeBaselineColumns(observations, context.market, context.covariates);
    // A training row may be a copy of its observation, with the outcome that was known at the time.
    const indexByFiling = new Map(observations.map(({ filing }, index) => [filing, index]));
    const selectColumns = (rows: Observation[]): BaselineColumn[] => {
      const indices = rows.map(({ filing }) => indexByFiling.get(filing)!);
      return allColumns.map(({ name, values }) => ({ name, values: selectValues(values, indices) }));
    };
    this.controls = selectColumns(panel.observations);
    for (const fold of folds.filter(({ train }) => train.length >= MIN_FIRMS)) {
      const columns = selectColumns([...fold.train, ...fold.scored.slice(0, fold.testCount)]);
      this.predictionsByYear.set(fold.year, predictFold(context, fold, columns));
    }
  }

  /** Omits the predictors that are constant in this cross-section. */
  private measureYear({ year, rows, outcomes }: CrossSection): AnnualSkill[] {
    const firstRow = this.panel.firstRowByYear.get(year)!;
    const indices = rows.map((row) => row - firstRow);
    const y = demean(computeAverageRanks(outcomes));
    return (this.predictionsByYear.get(year) ?? []).flatMap(({ name, scores }) => {
      const ranks = computeAverageRanks(selectValues(scores, indices));
      const x = demean(ranks);
      const norm = Math.sqrt(computeDotProduct(x, x) * computeDotProduct(y, y));
      if (norm === 0) return [];
      return { name, value: this.isBinary ? computeAucFromRanks(ranks, outcomes) : computeDotProduct(x, y) / norm };
    });
  }

  /** Returns undefined if no year of `crossSections` has both a skill and training rows. */
  measureSkill(crossSections: CrossSection[]): BaselineSkill | undefined {
    const annualSkills = crossSections
      .filter(isMeasurable)
      .flatMap((crossSection) =>
        this.skillCache.getOrInsertComputed(crossSection.rows.join(), () => this.measureYear(crossSection)),
      );
    const summarizeYears = (years: AnnualSkill[]): PredictorSkill => ({
      name: years[0].name ?? "all columns",
      yearCount: years.length,
      mean: mean(years.map(({ value }) => value)),
    });
    const yearsByName = Map.groupBy(annualSkills, ({ name }) => name);
    const combinedYears = yearsByName.get(undefined);
    yearsByName.delete(undefined);
    if (!combinedYears || yearsByName.size === 0) return undefined;
    return {
      combined: summarizeYears(combinedYears),
      columns: [...yearsByName.values()].map(summarizeYears).sort((a, b) => b.mean - a.mean),
    };
  }
}
