// Looks up the external scores and vectors of a sample, whose observations all have a row in each table.
import type { ModelRun } from "../../backtest/model-run.ts";
import type { DenseData } from "../../wasm/matrix.ts";
import type { Section } from "../../filings/section.ts";
import { findSignalRow, type SignalTable } from "../../dataset/signals/signals.ts";
import { stackRows } from "../../vectorizers/dense.ts";
import { EXTERNAL } from "../../vectorizers/families/numeric.ts";
import type { Observation, Sample } from "../../sample/observation.ts";
import { createUnfittedScores, findFailure } from "./runs.ts";

export function buildExternalMatrix(table: SignalTable, section: Section, rows: Observation[]): DenseData {
  return stackRows(
    rows.map(({ filing }) => findSignalRow(table, filing, section)!.values),
    table.columnNames.length,
  );
}

/** Returns one run per column of `table`. A blank cell gives the score NaN. */
export function buildExternalRuns(table: SignalTable, { section, folds }: Sample, isRolling: boolean): ModelRun[] {
  const rowsByFold = folds.map(({ scored }) =>
    scored.map(({ filing }) => findSignalRow(table, filing, section)!.values),
  );
  return table.columnNames.map((model, column) => ({
    section,
    vectors: EXTERNAL.name,
    model,
    folds: folds.map((fold, foldIndex) => {
      const scores = Float64Array.from(rowsByFold[foldIndex], (values) => values[column]);
      return { ...createUnfittedScores(fold, scores), failure: findFailure(scores, fold, isRolling) };
    }),
  }));
}
