// The stages of `tenkay measure`, in order: load, extract and measure, link to returns, describe.
import { TenkayError } from "../../util/errors.ts";
import { createWarning, type Diagnostic, formatDiagnostics } from "../../io/diagnostic.ts";
import type { InputFile } from "../../io/input-file.ts";
import { readSequentially, resolveSources } from "../../io/source.ts";
import type { Section } from "../../filings/section.ts";
import { DEFAULT_EVENT_WINDOWS } from "../../market/event-columns.ts";
import { readLinks } from "../../market/identifiers/link-table.ts";
import { LinkGraph } from "../../market/identifiers/links.ts";
import { loadNamedLists, type NamedLists } from "../../text/lexicons/named-lists.ts";
import { BUILT_IN_LISTS } from "../../text/lexicons/word-lists.ts";
import { DEFAULT_COMPLEX_SYLLABLES } from "../../text/text-statistics.ts";
import { readFilings } from "../../dataset/corpus/read-filings.ts";
import type { Executor } from "../../execution/executor.ts";
import { type ExecutionOptions, StageRunner } from "../stage-runner.ts";
import { definePanelColumns, type LinkedRow, type PanelColumn, readValue } from "./columns.ts";
import { buildDataDictionary, type DataDictionary } from "./dictionary.ts";
import { loadMarketData, type MarketContext, type MarketData } from "./market-data.ts";
import { measureRows, type PanelRow, selectSections } from "./rows.ts";
import { type MeasureRequest, type MeasureSettings, validateWindows } from "./settings.ts";

/** A row for each filing and section, sorted by firm and filing date. Cells are computed when they are read. */
export interface MeasurePanel {
  columns: PanelColumn[];
  rows: LinkedRow[];
  dictionary: DataDictionary;
}

interface TextInputs extends MarketContext {
  sections: readonly Section[];
  lists: NamedLists;
  complexSyllables: number;
  inputs: InputFile[];
}

/** @throws If there are no filings, or if a setting has no effect without returns. */
async function validateSources(
  { data, windows }: MeasureSettings,
  resolveRole: MarketContext["resolveRole"],
): Promise<void> {
  if (!data.filings) throw new TenkayError("Measures need the filings' text. Set data.filings.");
  if ((windows ?? data.factors ?? data.market) && (await resolveRole("returns")).length === 0)
    throw new TenkayError("Windows, factors and a market index apply to daily returns. Pass the returns too.");
}

async function loadTextInputs({ settings, path, files, tables }: MeasureRequest): Promise<TextInputs> {
  const { optionalRoles = [], complexSyllables = DEFAULT_COMPLEX_SYLLABLES } = settings;
  const context = { files, tables, studyPath: path, sections: settings.sections };
  const resolveRole: MarketContext["resolveRole"] = (role) => resolveSources(settings.data[role], context);
  await validateSources(settings, resolveRole);
  const lists = await loadNamedLists(files, settings.lists ?? [BUILT_IN_LISTS]);
  const links = new LinkGraph();
  const linkTables = await readSequentially(await resolveRole("links"), readLinks);
  for (const table of linkTables) links.add(table.links);
  const corpus = await readFilings(await resolveRole("filings"), await resolveRole("indexes"), { ...context, links });
  links.add(corpus.buildLinks());
  const { filings } = corpus;
  const sections = selectSections(filings, settings.sections);
  const inputs = [...corpus.inputs, ...lists.inputs, ...linkTables.map(({ record }) => record)];
  return { filings, sections, lists, complexSyllables, links, resolveRole, optionalRoles, inputs };
}

function measureText(
  stages: StageRunner,
  { filings, sections, lists, complexSyllables }: TextInputs,
): Promise<PanelRow[]> {
  return measureRows(stages, filings, sections, { lists: lists.lists.map(({ entries }) => entries), complexSyllables });
}

function listCoverageWarnings(rows: LinkedRow[], columns: PanelColumn[], market: MarketData): Diagnostic[] {
  const warnings: Diagnostic[] = [];
  const formatShare = (count: number): string => `${count} of the ${rows.length} rows`;
  const problems = rows.flatMap(({ problem }) => problem ?? []);
  if (problems.length > 0) {
    const reasons = [...Map.groupBy(problems, String)].map(([reason, { length }]) => `${reason} (${length})`);
    const message = `${formatShare(problems.length)} have no text measures: ${reasons.join(", ")}.`;
    warnings.push(createWarning("missing-sections", message));
  }
  if (!market.findEvent) return warnings;
  const uncoveredCount = rows.filter(({ event }) => !event).length;
  if (uncoveredCount > 0) {
    const message = `${formatShare(uncoveredCount)} have no market measures, because the returns do not cover the firm or the filing date.`;
    warnings.push(createWarning("missing-returns", message));
  }
  const blankNames = columns
    .filter((column) => column.type === "number" && rows.every((row) => readValue(column, row) === undefined))
    .map(({ name }) => name);
  if (blankNames.length > 0)
    warnings.push(createWarning("blank-columns", `These columns are blank in every row: ${blankNames.join(", ")}.`));
  return warnings;
}

export async function executeMeasure(
  request: MeasureRequest,
  executor: Executor,
  options: ExecutionOptions = {},
): Promise<MeasurePanel> {
  const windows = validateWindows(request.settings.windows ?? DEFAULT_EVENT_WINDOWS);
  const stages = new StageRunner(executor, options);
  const textInputs = await stages.runSingle("Reading tables", () => loadTextInputs(request));
  const { lists, complexSyllables } = textInputs;
  // This thread reads the returns while the workers measure the text.
  const [textRows, market] = await Promise.all([measureText(stages, textInputs), loadMarketData(textInputs)]);
  const rows = textRows.map((row) => ({ ...row, event: market.findEvent?.(row.filing) }));
  const columns = definePanelColumns(lists, market, { windows, complexSyllables });
  const inputs = [...textInputs.inputs, ...market.inputs];
  const warnings = formatDiagnostics([
    ...inputs.flatMap((input) => input.warnings),
    ...market.warnings,
    ...listCoverageWarnings(rows, columns, market),
  ]);
  return { columns, rows, dictionary: await buildDataDictionary({ columns, rows, warnings }, lists.lists, inputs) };
}

/** Measures the text of `options.shard`, so that a later run finds the results in the store. */
export async function executeMeasureShard(
  request: MeasureRequest,
  executor: Executor,
  options: ExecutionOptions,
): Promise<void> {
  const stages = new StageRunner(executor, options);
  await measureText(stages, await stages.runSingle("Reading tables", () => loadTextInputs(request)));
}
