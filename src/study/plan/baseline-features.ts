// Builds a fold's covariate block. Every statistic comes from the training rows alone.
import { mean } from "../../util/collections.ts";
import { TenkayError } from "../../util/errors.ts";
import type { DenseData } from "../../wasm/matrix.ts";
import type { StudyData } from "../../dataset/study-data.ts";
import { type CovariateColumn, standardizeCovariate } from "../../vectorizers/covariate-columns.ts";
import { estimateVarianceShares } from "../../estimators/column-relevance.ts";
import { computeBaselineColumns, getIndustry, INDUSTRY_TERM } from "../../sample/baseline-columns.ts";
import type { Fold } from "../../sample/observation.ts";

type BaselineSources = Pick<StudyData, "market" | "covariates">;

/** The z-scores of a fold's rows. The columns' scales are relative to the norm of the text's vectors. */
export interface BaselineFeatures {
  columns: CovariateColumn[];
  train: DenseData;
  scored: DenseData;
}

interface StandardizedColumn extends Omit<CovariateColumn, "scale"> {
  /** For the training rows, then the scored rows. */
  zScores: Float64Array;
}

/** Returns [] if the column is missing or constant in its first `trainCount` values. */
function standardizeColumn(
  name: string,
  values: Float64Array,
  trainCount: number,
  industry?: number,
): StandardizedColumn[] {
  const knownValues = values.subarray(0, trainCount).filter(Number.isFinite);
  const trainValues = industry === undefined ? knownValues : knownValues.map((code) => +(code === industry));
  if (trainValues.every((value) => value === trainValues[0])) return [];
  const meanValue = mean(trainValues);
  const standardDeviation = Math.sqrt(mean(trainValues.map((value) => (value - meanValue) * (value - meanValue))));
  const column = { name, industry, mean: meanValue, standardDeviation };
  return [{ ...column, zScores: values.map((value) => standardizeCovariate(column, value)) }];
}

function listIndustries({ train }: Fold): number[] {
  return [...new Set(train.map(getIndustry).filter(Number.isFinite))];
}

function stackColumns(columns: StandardizedColumn[], firstRow: number, rowCount: number): DenseData {
  const values = new Float32Array(rowCount * columns.length);
  columns.forEach(({ zScores }, column) => {
    for (let row = 0; row < rowCount; row++) values[row * columns.length + column] = zScores[firstRow + row];
  });
  return { rows: rowCount, columns: columns.length, values };
}

/** Returns an upper bound, because constant columns are dropped later. */
export function countBaselineFeatures(fold: Fold, { market, covariates }: BaselineSources): number {
  return computeBaselineColumns([], market, covariates).length + listIndustries(fold).length;
}

/** @throws TenkayError if the fold has no baseline feature. */
export function buildBaselineFeatures(fold: Fold, { market, covariates }: BaselineSources): BaselineFeatures {
  const { train, scored } = fold;
  const rows = [...train, ...scored];
  const industryCodes = Float64Array.from(rows, getIndustry);
  const blocks = [
    computeBaselineColumns(rows, market, covariates).flatMap(({ name, values }) =>
      standardizeColumn(name, values, train.length),
    ),
    listIndustries(fold).flatMap((code) =>
      standardizeColumn(`${INDUSTRY_TERM} ${code}`, industryCodes, train.length, code),
    ),
  ];
  const columns = blocks.flat();
  if (columns.length === 0) {
    throw new TenkayError(
      `The baseline of ${fold.year} has no features. Provide earlier returns, market caps, SIC codes or data.covariates.`,
    );
  }
  const firmIndices = new Map<number, number>();
  const shares = estimateVarianceShares(
    blocks.map((block) => block.map(({ zScores }) => zScores.subarray(0, train.length))),
    {
      outcomes: Float64Array.from(train, ({ outcome }) => outcome),
      years: Int32Array.from(train, ({ year }) => year),
      firms: Int32Array.from(train, ({ filing }) => firmIndices.getOrInsert(filing.cik, firmIndices.size)),
    },
  );
  return {
    columns: columns.map(({ name, industry, mean, standardDeviation }, index) => ({
      ...{ name, industry, mean, standardDeviation },
      scale: Math.sqrt(shares[index]),
    })),
    train: stackColumns(columns, 0, train.length),
    scored: stackColumns(columns, train.length, scored.length),
  };
}
