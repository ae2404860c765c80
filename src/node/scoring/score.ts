import { formatDay } from "../../util/calendar.ts";
import { isTenkayError, TenkayError } from "../../util/errors.ts";
import type { Column, Table } from "../../util/table.ts";
import { buildCovariateMatrix, type CovariateValues } from "../../study/scoring/covariates.ts";
import { type FilingInput, listInputs } from "../extract/inputs.ts";
import { printWarnings } from "../print-warnings.ts";
import { formatTextTable } from "../text-table.ts";
import { loadCovariateLookup, readModel, type ScoringOptions } from "./read.ts";
import { scoreInParallel } from "./score-in-parallel.ts";

const COLUMNS: Column[] = [
  { name: "score", label: "Score", format: "general" },
  { name: "percentile", label: "Percentile", format: "percent" },
  { name: "words", label: "Words", format: "integer" },
  { name: "company", label: "Company", format: "text" },
  { name: "filed", label: "Filed", format: "text" },
  { name: "readAs", label: "Read as", format: "text" },
  { name: "file", label: "File", format: "text" },
];

/** Leaves out each input that has no covariates, and adds its message to `errors`. */
function joinCovariates(
  allInputs: FilingInput[],
  getCovariates: (file: string) => CovariateValues,
  errors: string[],
): { inputs: FilingInput[]; covariates: CovariateValues[] } {
  const covariates: CovariateValues[] = [];
  const inputs = allInputs.filter(({ name }) => {
    try {
      covariates.push(getCovariates(name));
      return true;
    } catch (error) {
      if (!isTenkayError(error)) throw error;
      errors.push(error.message);
      return false;
    }
  });
  return { inputs, covariates };
}

/** Ranks filings by descending score. Filings that cannot be scored are reported after the others have been ranked. */
export async function runScoreCommand(
  modelPath: string,
  paths: string[],
  options: ScoringOptions & { threads: number },
): Promise<void> {
  const modelFile = await readModel(modelPath);
  const getCovariates = await loadCovariateLookup(modelFile.savedModel, options);
  // Throws before any filing is read if the model needs covariates and there are none.
  buildCovariateMatrix(modelFile.savedModel.vectorizer, getCovariates && []);
  const { inputs, errors } = await listInputs(paths);
  const work = { kind: options.as, ...(getCovariates ? joinCovariates(inputs, getCovariates, errors) : { inputs }) };
  const rows: (Table["rows"][number] & { score: number })[] = [];
  const fileByFingerprint = new Map<string, string>();
  for (const result of await scoreInParallel(modelFile, work, options.threads)) {
    if ("error" in result) {
      errors.push(result.error);
      continue;
    }
    const { score, fingerprint, readAs, header } = result;
    const { cik, company, filed } = header;
    const file = work.inputs[result.index].name;
    // A section file does not name its firm, so a copy may be intended and is still scored.
    const firstFile = fileByFingerprint.getOrInsert(fingerprint, file);
    if (firstFile !== file) printWarnings([`${file} has the same text as ${firstFile}.`]);
    if (score.words === 0) errors.push(`${file} cannot be scored: it has no words.`);
    else rows.push({ file, ...score, readAs, cik, company, filed: filed === undefined ? undefined : formatDay(filed) });
  }
  rows.sort((a, b) => b.score - a.score);
  if (options.json) console.log(JSON.stringify(rows, undefined, 2));
  else if (rows.length > 0) console.log(formatTextTable({ columns: COLUMNS, rows }));
  if (errors.length > 0) throw new TenkayError(errors.join("\n"));
}
