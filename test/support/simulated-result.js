// Builds a `StudyResult` from a simulated backtest. No text is read and no model is fitted.
import { evaluateBacktest } from "#src/inference/evaluate.ts";
import { getDefaultRuntime } from "#src/wasm/runtime.ts";
import { resolveSettings } from "#src/study/settings.ts";
import { simulateBacktest } from "./simulated-backtest.js";

/** `study` is part of a study file, and `edit` may change the backtest before it is evaluated. */
export function simulateStudyResult({ study, edit, ...options } = {}) {
  const backtest = simulateBacktest({ firms: 60, years: 4, models: 2, placebos: 50, ...options });
  edit?.(backtest);
  const settings = resolveSettings({ data: {}, outcome: backtest.settings.outcome.name, ...study });
  const inputs = [
    {
      role: "returns",
      path: "/home/someone/returns.csv",
      readAs: "CSV",
      rows: 9,
      sha256: "ab".repeat(32),
      notes: [],
      warnings: [],
    },
  ];
  return {
    record: {
      version: "0.0.0",
      timing: settings.timing,
      settings,
      inputs,
      documents: "cd".repeat(32),
      timings: {},
      warnings: [],
    },
    backtest,
    evaluation: evaluateBacktest(getDefaultRuntime(), backtest),
    models: [],
  };
}

export const listFits = ({ runs }) => runs.flatMap(({ folds }) => folds);

/** Options for `simulateStudyResult` that give degenerate studies. */
export const DEGENERATE_STUDIES = {
  "one test year": { years: 1, models: 1, cuts: [0.1] },
  "every fit failed": {
    edit: (backtest) => listFits(backtest).forEach((fit) => (fit.failure = "The scores are constant.")),
  },
  "some fits failed": {
    edit: ({ runs }) =>
      [...runs[0].folds, runs[1].folds[1]].forEach((fit) => (fit.failure = "The scores are constant.")),
  },
  "no known outcome": {
    years: 1,
    outcome: "takeover",
    side: "long",
    edit({ samples: [{ observations }], market }) {
      for (const observation of observations) observation.outcome = NaN;
      const { getCellIndex } = market;
      market.lastMonth = observations[0].entry;
      market.getCellIndex = (security, month) => (month > market.lastMonth ? -1 : getCellIndex(security, month));
    },
  },
  "no factors": { edit: (backtest) => (backtest.factors = {}) },
  "no random portfolios": { placebos: 0 },
};
