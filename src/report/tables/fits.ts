import { formatDay, formatMonth } from "../../util/calendar.ts";
import type { Table } from "../../util/table.ts";
import type { Observation } from "../../sample/observation.ts";
import type { BacktestInput } from "../../backtest/context.ts";
import type { Evaluation } from "../../inference/evaluation.ts";
import {
  buildModelRows,
  CIK_COLUMN,
  createGeneralColumn,
  createIntegerColumn,
  IDENTIFIER_COLUMNS,
  MODEL_COLUMNS,
  type TableRow,
  createTextColumn,
  YEAR_COLUMN,
} from "./columns.ts";

export function buildScoresTable({ runs, market }: BacktestInput): Table {
  // Caches formatted dates, because this table can have millions of rows and every model repeats them.
  const formattedDates = new Map<Observation, { filed: string; entry: string }>();
  const rows: TableRow[] = [];
  for (const { section, vectors, model, folds } of runs) {
    for (const { fold, scores } of folds) {
      for (let index = 0; index < Math.min(fold.testCount, scores.length); index++) {
        const [observation, score] = [fold.scored[index], scores[index]];
        if (Number.isNaN(score)) continue;
        const { filing, year, outcome } = observation;
        if (!formattedDates.has(observation)) {
          formattedDates.set(observation, { filed: formatDay(filing.filed), entry: formatMonth(observation.entry) });
        }
        const { filed, entry } = formattedDates.get(observation)!;
        const security = market.securityCodes[observation.security];
        rows.push({
          section,
          vectors,
          model,
          year,
          cik: filing.cik,
          filed,
          entry,
          score,
          outcome,
          accession: filing.accession,
          security,
        });
      }
    }
  }
  return {
    title: "Scores",
    caption: "Every test filing's score. The outcome is blank until it is known.",
    columns: [
      ...MODEL_COLUMNS,
      YEAR_COLUMN,
      CIK_COLUMN,
      createTextColumn("filed", "Filed"),
      createTextColumn("entry", "Entry"),
      createGeneralColumn("score", "Score"),
      createGeneralColumn("outcome", "Outcome"),
      ...IDENTIFIER_COLUMNS,
    ],
    rows,
  };
}

export function buildFitsTable({ runs, baselines }: BacktestInput): Table {
  return {
    title: "Fits and their hyperparameters",
    caption: "One fit per test year, with its hyperparameters after any tuning. A failed fit has no holdings.",
    columns: [
      ...MODEL_COLUMNS,
      YEAR_COLUMN,
      createIntegerColumn("train", "Training rows"),
      createIntegerColumn("test", "Test rows"),
      createIntegerColumn("columns", "Columns"),
      createTextColumn("converged", "Converged"),
      createIntegerColumn("iterations", "Iterations"),
      createGeneralColumn("c", "C"),
      createGeneralColumn("gamma", "γ"),
      createGeneralColumn("epsilon", "ε"),
      createGeneralColumn("smoothing", "Smoothing"),
      createTextColumn("tuned_by", "Tuned by"),
      createGeneralColumn("validation", "Validation"),
      createTextColumn("tuning_note", "Tuning note"),
      createTextColumn("failure", "Failure"),
    ],
    rows: buildModelRows([...runs, ...baselines], ({ folds }) =>
      folds.map(
        ({ fold, columnCount, converged, iterations, parameters: { alpha, ...parameters }, tuning, failure }) => ({
          year: fold.year,
          train: fold.train.length,
          test: fold.testCount,
          columns: columnCount,
          converged,
          iterations,
          ...parameters,
          smoothing: alpha,
          tuned_by: tuning?.metric,
          validation: tuning?.value,
          tuning_note: tuning?.note,
          failure,
        }),
      ),
    ),
  };
}

export function buildTermsTable({ runs }: BacktestInput): Table {
  return {
    title: "Terms with the largest weights",
    caption: "The terms that raise and lower each linear model's scores most.",
    columns: [...MODEL_COLUMNS, YEAR_COLUMN, createTextColumn("term", "Term"), createGeneralColumn("weight", "Weight")],
    rows: buildModelRows(runs, ({ folds }) =>
      folds.flatMap(({ fold, topTerms = [] }) => topTerms.map(([term, weight]) => ({ year: fold.year, term, weight }))),
    ),
  };
}

export function buildMetaWeightsTable({ models }: Evaluation): Table {
  return {
    title: "Signs of the meta features and covariates",
    caption: "Each feature's mean weight over the annual fits, and how many of those fits share its sign.",
    columns: [
      ...MODEL_COLUMNS,
      createTextColumn("feature", "Feature"),
      createTextColumn("sign", "Sign"),
      createGeneralColumn("weight", "Mean weight"),
      createIntegerColumn("agreeing", "Fits that agree"),
      createIntegerColumn("folds", "Fits"),
    ],
    rows: buildModelRows(models, ({ metaWeights }) =>
      metaWeights.map((row) => ({
        feature: row.feature,
        sign: ["negative", "zero", "positive"][Math.sign(row.weight) + 1],
        weight: row.weight,
        agreeing: row.sameSignCount,
        folds: row.foldCount,
      })),
    ),
  };
}
