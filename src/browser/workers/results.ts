import type { Remote } from "comlink";
import { buildStudyOutputs } from "../../api/outputs.ts";
import { getReportTitle } from "../../report/html/summary.ts";
import type { StudyResult } from "../../study/result.ts";
import { getOutcomeName } from "../../study/settings.ts";
import type { PageHost } from "../engine/page-host.ts";
import { toBlob, type FileContent } from "../files/dropped-files.ts";
import type { ModelFile, RunOutputs } from "../state/database.ts";

export interface RunResults extends RunOutputs {
  name: string;
  models: ModelFile[];
}

const MAX_LISTED_NAMES = 3;

function formatNames(names: string[], pluralNoun: string): string {
  const distinctNames = [...new Set(names)];
  return distinctNames.length > MAX_LISTED_NAMES ? `${distinctNames.length} ${pluralNoun}` : distinctNames.join(", ");
}

/** Returns a name such as "Volatility: svr, 2020–2023", and a description with the vectors and the sections too. */
function describeRun({ record: { settings }, evaluation: { models }, backtest }: StudyResult): {
  name: string;
  design: string;
} {
  const years = backtest.runs.flatMap(({ folds }) => folds.map(({ fold }) => fold.year));
  const yearRange = [...new Set([Math.min(...years), Math.max(...years)])].join("–");
  const listNames = (key: "model" | "vectors" | "section", pluralNoun: string): string =>
    formatNames(
      models.map((model) => model[key]),
      pluralNoun,
    );
  const modelNames = listNames("model", "models");
  const outcome = getOutcomeName(settings);
  return {
    name: settings.title ?? `${outcome[0].toUpperCase()}${outcome.slice(1)}: ${modelNames}, ${yearRange}`,
    design: `${modelNames} on ${listNames("vectors", "kinds of vectors")} of ${listNames("section", "sections")} · ${yearRange}`,
  };
}

export async function collectResults(result: StudyResult, host: Remote<PageHost>): Promise<RunResults> {
  const { files, tables } = buildStudyOutputs(result);
  const models = result.models.map(async ({ key, ...model }) => {
    const entry = (await host.get(key)) as FileContent;
    return { ...model, content: entry instanceof Blob ? entry : toBlob(entry.slice()) };
  });
  return {
    ...describeRun(result),
    title: getReportTitle(result),
    verdicts: result.evaluation.verdicts,
    outputs: Object.fromEntries(Object.entries(files).map(([name, text]) => [name, new Blob([text])])),
    titles: Object.fromEntries(Object.entries(tables).map(([name, { title }]) => [`${name}.csv`, title])),
    models: await Promise.all(models),
  };
}
