// The page's script must not import this file, because the definitions would add the solvers to its bundle.
import type { Table } from "../util/table.ts";
import { capitalize } from "../util/wording.ts";
import { formatSectionLabel } from "../filings/section.ts";
import { isChangeSignal } from "../vectorizers/change-signals.ts";
import { parseVectorName } from "../vectorizers/vector-names.ts";
import { formatEstimatorLabel, formatModelLabel, formatRunVectors } from "../backtest/model-labels.ts";
import type { ModelKey } from "../backtest/model-run.ts";
import type { RunRecord } from "../study/result.ts";

export const hasFittedModels = ({ settings }: RunRecord): boolean => !settings.models.every(isChangeSignal);

/** False if the scores come only from covariates or external signals. */
export const hasTextModels = ({ settings: { models, vectors } }: RunRecord): boolean =>
  models.some((model) => isChangeSignal(model) || vectors.some((name) => parseVectorName(name).usesText));

/** Returns undefined if the study's only section says nothing about its scores. */
export const findSectionLabel = (record: RunRecord, section: string): string | undefined =>
  hasTextModels(record) || record.settings.sections.length > 1 ? formatSectionLabel(section) : undefined;

export const formatModelName = (model: ModelKey, allModels: readonly ModelKey[]): string =>
  capitalize(formatModelLabel(model, allModels));

/** Replaces the values of the key columns with their labels. */
export function labelKeyColumns(record: RunRecord, table: Table): Table {
  const formatters = {
    section: (section: string) => findSectionLabel(record, section),
    vectors: formatRunVectors,
    model: formatEstimatorLabel,
  };
  const rows = table.rows.map((row) => {
    const labelledRow = { ...row };
    for (const [name, format] of Object.entries(formatters))
      if (typeof row[name] === "string") labelledRow[name] = format(row[name]);
    return labelledRow;
  });
  return { ...table, rows };
}
