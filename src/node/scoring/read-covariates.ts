import { basename } from "node:path";
import { TenkayError } from "../../util/errors.ts";
import { createWarning, formatDiagnostics } from "../../io/diagnostic.ts";
import { createConflictError } from "../../io/source.ts";
import { createLabelField, createNumericField } from "../../io/table/header.ts";
import { readTable } from "../../io/table/read-table.ts";
import type { FittedVectorizer } from "../../vectorizers/vectorizer.ts";
import { type CovariateValues, listCovariateInputs } from "../../study/scoring/covariates.ts";
import { diskFiles } from "../disk-files.ts";
import { printWarnings } from "../print-warnings.ts";

/**
 * Reads the table of `--covariates`, and returns a function that finds a file's row by its path or its base name. That
 * function throws a TenkayError if the file has no row.
 */
export async function readCovariateLookup(
  vectorizer: FittedVectorizer,
  path: string,
): Promise<(file: string) => CovariateValues> {
  const names = listCovariateInputs(vectorizer);
  if (names.length === 0) throw new TenkayError("This model uses no covariates. Remove --covariates.");
  const fields = {
    file: createLabelField("file", "path", "filename"),
    ...Object.fromEntries(names.map((name) => [name, createNumericField(name)])),
  };
  const table = await readTable({ files: diskFiles, path }, { fields, required: [["file"]] });
  const missingNames = names.filter((name) => !table.has(name));
  if (missingNames.length > 0) {
    const message = `These covariates have no column, and take their training means: ${missingNames.join(", ")}.`;
    printWarnings(formatDiagnostics([createWarning("missing-covariates", message, { file: path })]));
  }
  const columns = names.filter((name) => table.has(name)).map((name) => ({ name, ...table.readNumbers(name) }));
  const rowsByFile = new Map<string, number>();
  table.readTexts("file").forEach((file, row) => {
    const firstRow = rowsByFile.getOrInsert(file, row);
    if (firstRow !== row) throw createConflictError(table.formatOrigin(firstRow), table.formatOrigin(row), file);
  });
  return (file) => {
    const row = rowsByFile.get(file) ?? rowsByFile.get(basename(file));
    if (row === undefined) throw new TenkayError(`${file} cannot be scored: the "file" column of ${path} lacks it.`);
    return Object.fromEntries(columns.map(({ name, values }) => [name, values[row]]));
  };
}
