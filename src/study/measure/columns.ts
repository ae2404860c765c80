// Defines each column of the panel once. The tables and the data dictionary derive from these definitions.
import { formatDay } from "../../util/calendar.ts";
import type { Cell } from "../../util/table.ts";
import { defineEventColumns, type EventWindow } from "../../market/event-columns.ts";
import type { MarketEvent } from "../../market/event-study.ts";
import type { NamedLists } from "../../text/lexicons/named-lists.ts";
import { computeFogIndex, computeNetTone } from "../../text/text-statistics.ts";
import { MAX_GAP_DAYS, QUARTER_TOLERANCE_DAYS } from "../../dataset/previous-filing.ts";
import type { DocumentMeasures } from "../../execution/tasks/measure.ts";
import type { MarketData } from "./market-data.ts";
import type { PanelRow } from "./rows.ts";

export type PanelColumnType = "text" | "integer" | "number" | "date";

export interface LinkedRow extends PanelRow {
  event?: MarketEvent;
}

export interface PanelColumn {
  name: string;
  type: PanelColumnType;
  description: string;
  /** A date is a `Day`. Undefined and NaN are blank. */
  getValue(row: LinkedRow): string | number | undefined;
}

const MAX_STATA_NAME_LENGTH = 32;
const [COUNT_PREFIX, SHARE_PREFIX] = ["count_", "share_"];
const GVKEY_DIGITS = 6;

function defineColumn(
  name: string,
  type: PanelColumnType,
  description: string,
  getValue: PanelColumn["getValue"],
): PanelColumn {
  return { name, type, description, getValue };
}

function defineTextColumn(
  name: string,
  type: PanelColumnType,
  description: string,
  getValue: (text: DocumentMeasures) => number | undefined,
): PanelColumn {
  return defineColumn(name, type, description, ({ text }) => text && getValue(text));
}

/** Converts list names to distinct suffixes of valid Stata names: ASCII letters, digits and underscores. */
export function toColumnSuffixes(listNames: string[]): string[] {
  const maxLength = MAX_STATA_NAME_LENGTH - COUNT_PREFIX.length;
  const suffixes = new Set<string>();
  for (const name of listNames) {
    const stem =
      name
        .normalize("NFKD")
        .replace(/\p{M}/gu, "")
        .match(/[a-z\d]+/g)
        ?.join("_") ?? "list";
    let suffix = stem.slice(0, maxLength);
    for (let number = 2; suffixes.has(suffix); number++)
      suffix = `${stem.slice(0, maxLength - `_${number}`.length)}_${number}`;
    suffixes.add(suffix);
  }
  return [...suffixes];
}

function defineIdentifierColumns(market: MarketData): PanelColumn[] {
  const linkNote = "on the filing date. Blank if the links give none, or several of which none is primary.";
  const linkColumns = {
    permno: defineColumn("permno", "integer", `CRSP's identifier of the firm's security ${linkNote}`, ({ filing }) =>
      Number(market.findIdentifier(filing, "permno")),
    ),
    gvkey: defineColumn("gvkey", "text", `Compustat's six-digit identifier of the firm ${linkNote}`, ({ filing }) =>
      market.findIdentifier(filing, "gvkey")?.padStart(GVKEY_DIGITS, "0"),
    ),
  };
  return [
    defineColumn("cik", "integer", "The SEC's Central Index Key of the filer.", ({ filing }) => filing.cik),
    ...(["permno", "gvkey"] as const).filter((kind) => market.hasIdentifier(kind)).map((kind) => linkColumns[kind]),
    defineColumn("accession", "text", "EDGAR's accession number.", ({ filing }) => filing.accession),
    defineColumn("form", "text", "The form type, such as 10-K, 10-Q or 10-K/A.", ({ filing }) => filing.form),
    defineColumn("filed", "date", "The filing date.", ({ filing }) => filing.filed),
    defineColumn("period", "date", "The last day of the period reported on.", ({ filing }) => filing.period),
    defineColumn("company", "text", "The filer's name.", ({ filing }) => filing.company),
    defineColumn("sic", "integer", "The filer's Standard Industrial Classification code.", ({ filing }) => filing.sic),
    defineColumn("section", "text", "The section that the text measures describe.", ({ section }) => section),
    defineColumn("missing_reason", "text", "Why the text measures are blank, if they are.", ({ problem }) => problem),
  ];
}

function defineReadabilityColumns(complexSyllables: number): PanelColumn[] {
  return [
    defineTextColumn(
      "words",
      "integer",
      "The number of words. A word is a sequence of two or more letters, in lower case. Stop words, headings and the words in tables are included.",
      ({ wordCount }) => wordCount,
    ),
    defineTextColumn("unique_words", "integer", "The number of distinct words.", (text) => text.uniqueWordCount),
    defineTextColumn(
      "sentences",
      "integer",
      "The number of full stops, question marks and exclamation marks that end a sentence, and at least 1. Decimal points, initials and common abbreviations do not count.",
      ({ sentenceCount }) => sentenceCount,
    ),
    defineTextColumn(
      "complex_words",
      "integer",
      `The number of words with ${complexSyllables} or more syllables, which are estimated from the spelling.`,
      ({ complexWordCount }) => complexWordCount,
    ),
    defineTextColumn(
      "fog",
      "number",
      "Gunning's fog index: 0.4 * (words / sentences + 100 * complex_words / words).",
      computeFogIndex,
    ),
  ];
}

function defineListColumns({ lists, toneIndices }: NamedLists): PanelColumn[] {
  const suffixes = toColumnSuffixes(lists.map(({ name }) => name));
  const [positive, negative] = toneIndices.map((index) => COUNT_PREFIX + suffixes[index]);
  return [
    ...lists.flatMap(({ name }, index) => [
      defineTextColumn(
        COUNT_PREFIX + suffixes[index],
        "integer",
        `The number of matches of the list "${name}". A phrase counts once, and matches do not overlap.`,
        ({ listCounts }) => listCounts[index],
      ),
      defineTextColumn(
        SHARE_PREFIX + suffixes[index],
        "number",
        `${COUNT_PREFIX}${suffixes[index]} / words.`,
        ({ listCounts, wordCount }) => listCounts[index] / wordCount,
      ),
    ]),
    defineTextColumn(
      "tone",
      "number",
      `Net tone: (${positive} - ${negative}) / (${positive} + ${negative}), or 0 if both are 0.`,
      ({ listCounts }) => computeNetTone(listCounts[toneIndices[0]], listCounts[toneIndices[1]]),
    ),
  ];
}

const SIMILARITY_COLUMNS = [
  defineColumn(
    "previous_filed",
    "date",
    `The date of the previous comparable filing: the firm's latest earlier filing of the same form within ${MAX_GAP_DAYS} days or, ` +
      `for a 10-Q, its 10-Q of a year before, within ${QUARTER_TOLERANCE_DAYS} days. Amendments are not compared.`,
    ({ previous }) => previous?.filing.filed,
  ),
  defineTextColumn(
    "cosine_previous",
    "number",
    "The cosine similarity of the word counts to those of the same section of the previous comparable filing.",
    ({ similarity }) => similarity?.cosine,
  ),
  defineTextColumn(
    "jaccard_previous",
    "number",
    "The number of distinct words in both this section and that of the previous comparable filing, divided by the number in either.",
    ({ similarity }) => similarity?.jaccard,
  ),
];

function defineMarketColumns({ marketSource }: MarketData, windows: readonly EventWindow[]): PanelColumn[] {
  return [
    defineColumn(
      "day_0",
      "date",
      "The first trading day on or after the filing date, or after it if the header shows acceptance at or after 16:00 on that date. Blank if the returns do not cover the firm or the date.",
      ({ event }) => event?.day,
    ),
    ...defineEventColumns(windows)
      .filter(({ needsMarket }) => !needsMarket || marketSource)
      .map((column) =>
        defineColumn(
          column.name,
          "number",
          column.description + (column.needsMarket ? ` The market is from ${marketSource}.` : ""),
          ({ event }) => event?.computeValue(column),
        ),
      ),
  ];
}

export function definePanelColumns(
  lists: NamedLists,
  market: MarketData,
  settings: { windows: readonly EventWindow[]; complexSyllables: number },
): PanelColumn[] {
  return [
    ...defineIdentifierColumns(market),
    ...defineReadabilityColumns(settings.complexSyllables),
    ...defineListColumns(lists),
    ...SIMILARITY_COLUMNS,
    ...(market.findEvent ? defineMarketColumns(market, settings.windows) : []),
  ];
}

/** Returns the value of `column`, or undefined if it is blank. */
export function readValue(column: PanelColumn, row: LinkedRow): string | number | undefined {
  const value = column.getValue(row);
  return Number.isNaN(value) ? undefined : value;
}

/** Like `readValue`, with a date as YYYY-MM-DD. */
export function readCell(column: PanelColumn, row: LinkedRow): Cell {
  const value = readValue(column, row);
  return column.type === "date" && value !== undefined ? formatDay(value as number) : value;
}
