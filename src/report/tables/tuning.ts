import { mean } from "../../util/collections.ts";
import type { Table } from "../../util/table.ts";
import type { BacktestInput } from "../../backtest/context.ts";
import type { FoldScores } from "../../backtest/model-run.ts";
import {
  buildModelRows,
  createDecimalColumn,
  createGeneralColumn,
  createIntegerColumn,
  MODEL_COLUMNS,
  createTextColumn,
} from "./columns.ts";

/** The lower median. The grid is scaled to each year's data, so a mode would rarely exist. */
function computeMedianParameter(fits: FoldScores[], name: keyof FoldScores["parameters"]): number | undefined {
  const values = fits.flatMap(({ parameters }) => parameters[name] ?? []).sort((a, b) => a - b);
  return values.at((values.length - 1) >> 1);
}

export function buildTuningTable({ runs }: BacktestInput): Table {
  return {
    title: "Tuned hyperparameters",
    caption:
      "The median choice of the tuned fits, and their mean validation score. That score is the best of a grid, " +
      "so it overstates out-of-sample performance. Each year's choice is in fits.csv.",
    columns: [
      ...MODEL_COLUMNS,
      createIntegerColumn("fits", "Fits tuned"),
      createGeneralColumn("c", "C"),
      createGeneralColumn("gamma", "γ"),
      createGeneralColumn("smoothing", "Smoothing"),
      createTextColumn("tuned_by", "Tuned by"),
      createDecimalColumn("validation", "Validation"),
    ],
    rows: buildModelRows(runs, ({ folds }) => {
      const tunedFits = folds.filter(({ tuning }) => tuning?.value !== undefined);
      return [...Map.groupBy(tunedFits, ({ tuning }) => tuning!.metric)].map(([metric, fits]) => ({
        fits: fits.length,
        c: computeMedianParameter(fits, "c"),
        gamma: computeMedianParameter(fits, "gamma"),
        smoothing: computeMedianParameter(fits, "alpha"),
        tuned_by: metric,
        validation: mean(fits.map(({ tuning }) => tuning!.value!)),
      }));
    }),
  };
}
