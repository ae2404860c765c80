// The covariates of new filings, for a saved model whose vectors include them.
import { TenkayError } from "../../util/errors.ts";
import type { DenseData } from "../../wasm/matrix.ts";
import { scaleCovariates, standardizeCovariate } from "../../vectorizers/covariate-columns.ts";
import { stackRows } from "../../vectorizers/dense.ts";
import type { FittedVectorizer } from "../../vectorizers/vectorizer.ts";
import { getIndustry } from "../../sample/baseline-columns.ts";

/** One filing's covariates, by the names that `listCovariateInputs` returns. A missing one takes its training mean. */
export type CovariateValues = Readonly<Record<string, number | undefined>>;

/** The input from which every industry indicator is derived. */
const SIC_INPUT = "sic";

export function listCovariateInputs({ covariateColumns = [] }: FittedVectorizer): string[] {
  return [...new Set(covariateColumns.map(({ name, industry }) => (industry === undefined ? name : SIC_INPUT)))];
}

/**
 * Returns undefined if the vectorizer has no covariates.
 * @throws TenkayError if it has covariates and `rows` is omitted.
 */
export function buildCovariateMatrix(
  vectorizer: FittedVectorizer,
  rows: readonly CovariateValues[] | undefined,
): DenseData | undefined {
  const columns = vectorizer.covariateColumns;
  if (!columns) return undefined;
  if (!rows) {
    throw new TenkayError(
      `This model needs covariates besides the text: ${listCovariateInputs(vectorizer).join(", ")}. ` +
        "Pass them to `tenkay score --covariates` or in the library's `covariates` option, or use a model without covariates.",
    );
  }
  const zScores = rows.map((row) =>
    columns.map((column) => {
      const value = column.industry === undefined ? row[column.name] : getIndustry({ sic: row[SIC_INPUT] ?? NaN });
      return standardizeCovariate(column, value ?? NaN);
    }),
  );
  return scaleCovariates(stackRows(zScores, columns.length), columns);
}
