// Parses word lists from rows of cells, in each supported format.
import { TenkayError } from "../../util/errors.ts";
import type { SheetFilter } from "../../io/table/read-table.ts";
import { isToneName } from "./merge.ts";
import { normalizeListName, type RawList } from "./word-lists.ts";

export interface ParsedLexicon {
  lists: RawList[];
  readAs: string;
  notes?: string[];
}

const SINGLE_LIST_FORMAT = "a list of words";
const MAX_HEADER_SEARCH_ROWS = 20;
const WORD_HEADING = /^(words?|terms?|tokens?|dic-?term)$/;
const CATEGORY_HEADING = /^(category|sentiment|list|label|class|tone|polarity)$/;
/** The columns of Loughran and McDonald's master dictionary that hold word statistics, not list membership. */
const STATISTIC_HEADING =
  /^(seq(uence)?-num(ber)?|(word|doc)-count|(word|average)-proportion|std-dev|irr-verb|harvard-iv|syllables|source)$/;
const MIN_MASTER_STATISTIC_COUNT = 5;
/** Until 2018 the master dictionary had one column for these, with the values 1, 2 and 3. */
const MODAL_LIST_NAMES = ["strong-modal", "moderate-modal", "weak-modal"];

/** The master dictionary gives the year in which a word was added, or minus the year in which it was removed. */
const YEAR = String.raw`(19|20|1[.,\s]9|2[.,\s]0)\d\d`;
const INCLUDED_FLAG = new RegExp(`^(x|y|yes|true|(1|${YEAR})([.,]0+)?(e[+]0+)?)$`, "i");
const EXCLUDED_FLAG = new RegExp(
  String.raw`^(|n|no|false|(0|[-−]${YEAR})([.,]0+)?(e[+]0+)?|\(${YEAR}\)|${YEAR}-)$`,
  "i",
);

const hasLetter = (cell: string): boolean => /\p{L}/u.test(cell);
const getColumn = (rows: string[][], column: number): string[] => rows.map((row) => row[column] ?? "");

/** If `firstRow` is a master dictionary's header, omits its word statistics, and the words that are in no list. */
export function createSheetFilter(firstRow: string[]): SheetFilter {
  const names = firstRow.map(normalizeListName);
  const unusedColumns = [...names.keys()].filter((column) => STATISTIC_HEADING.test(names[column]));
  if (unusedColumns.length < MIN_MASTER_STATISTIC_COUNT) return { unusedColumns: [] };
  // Without a column of flags, all the words are one list.
  return { unusedColumns, defaultText: names.some(isToneName) ? "0" : undefined };
}

function parseCategoryColumn(rows: string[][], wordColumn: number, categoryColumn: number): ParsedLexicon {
  const categorizedRows = rows.filter((row) => row[categoryColumn]);
  const groups = Map.groupBy(categorizedRows, (row) => normalizeListName(row[categoryColumn]));
  return {
    lists: [...groups].map(([name, members]) => ({ name, entries: getColumn(members, wordColumn) })),
    readAs: "words with their categories",
    notes:
      categorizedRows.length < rows.length
        ? [`Rows without a category were skipped (${rows.length - categorizedRows.length}).`]
        : [],
  };
}

function parseFlagColumns(header: string[], rows: string[][], wordColumn: number, sourceName: string): ParsedLexicon {
  const words = getColumn(rows, wordColumn);
  const notes: string[] = [];
  const lists = header.flatMap((heading, column): RawList[] => {
    const name = normalizeListName(heading);
    if (column === wordColumn || !heading || STATISTIC_HEADING.test(name)) return [];
    const cells = getColumn(rows, column);
    // A master dictionary has many rows, and few distinct flags.
    const flags = [...new Set(cells)];
    const selectWords = (isIncluded: (flag: string) => boolean): string[] => {
      const includedFlags = new Set(flags.filter(isIncluded));
      return words.filter((_, row) => includedFlags.has(cells[row]));
    };
    if (name === "modal" && flags.some((flag) => Number(flag) === 3)) {
      return MODAL_LIST_NAMES.map((modal, index) => ({
        name: modal,
        entries: selectWords((flag) => Number(flag) === index + 1),
      }));
    }
    const invalidFlag = flags.find((flag) => !INCLUDED_FLAG.test(flag) && !EXCLUDED_FLAG.test(flag));
    if (invalidFlag === undefined) return [{ name, entries: selectWords((flag) => INCLUDED_FLAG.test(flag)) }];
    const problem = `gives "${invalidFlag}" for "${words[cells.indexOf(invalidFlag)]}"`;
    if (isToneName(name)) {
      throw new TenkayError(
        `${sourceName}: column "${heading}" ${problem}. Write 1 or a year if it is in the list, else 0.`,
      );
    }
    notes.push(`Column "${heading}" was not read as a list, since it ${problem}.`);
    return [];
  });
  return { lists, readAs: "words with a column for each list", notes };
}

/** Parses the rows by their header. Returns undefined if they have none. */
function parseByHeader(
  rows: string[][],
  name: string,
  sourceName: string,
  isTable: boolean,
): ParsedLexicon | undefined {
  const headerRowIndex = rows
    .slice(0, MAX_HEADER_SEARCH_ROWS)
    .findIndex((row) => row.some((cell) => WORD_HEADING.test(normalizeListName(cell))));
  if (headerRowIndex < 0) return undefined;
  const header = rows[headerRowIndex];
  const headings = header.map(normalizeListName);
  const wordColumn = headings.findIndex((heading) => WORD_HEADING.test(heading));
  const categoryColumn = headings.findIndex((heading) => CATEGORY_HEADING.test(heading));
  const body = rows
    .slice(headerRowIndex + 1)
    .filter((row) => row[wordColumn] && header.some((heading, index) => row[index] !== heading));
  if (categoryColumn >= 0 && getColumn(body, categoryColumn).some(hasLetter))
    return parseCategoryColumn(body, wordColumn, categoryColumn);
  const flagLexicon = parseFlagColumns(header, body, wordColumn, sourceName);
  if (flagLexicon.lists.length > 0 && body.length > 0) return flagLexicon;

  // Below the first data row of a plain list, "word" and "term" are entries, not headings.
  const isFirstDataRow = rows
    .slice(0, headerRowIndex)
    .every((row) => row.filter(Boolean).length === 1 && /\s/.test(row.join("")));
  if (!isFirstDataRow || !(headings[wordColumn].startsWith("word") || (isTable && headings.length > 1)))
    return undefined;
  return {
    lists: [{ name, entries: getColumn(body, wordColumn) }],
    readAs: SINGLE_LIST_FORMAT,
    notes: flagLexicon.notes,
  };
}

function rejectScoredLexicon(rows: string[][], sourceName: string): void {
  const negativeScoreRow = rows.find((row) => row.some((cell) => /^-[.,]?\d/.test(cell)) && row.some(hasLetter));
  if (!negativeScoreRow) return;
  const hint = "Put the positive and the negative words in lists of their own.";
  throw new TenkayError(
    `${sourceName} gives words scores, as in "${negativeScoreRow.join(" ").slice(0, 60)}". ${hint}`,
  );
}

/**
 * @param name The name of the list, if the rows hold only one.
 * @param sourceName Names the file in error messages.
 * @param isTable Whether the rows come from a table file, whose columns are meaningful, and not from a text file.
 */
export function parseLexiconRows(rows: string[][], name: string, sourceName: string, isTable: boolean): ParsedLexicon {
  const headerLexicon = parseByHeader(rows, name, sourceName, isTable);
  if (!headerLexicon || headerLexicon.readAs === SINGLE_LIST_FORMAT) rejectScoredLexicon(rows, sourceName);
  if (headerLexicon) return headerLexicon;

  const words = rows.map((row) => row.filter(hasLetter));
  const multiWordRows = words.filter((row) => row.length > 1);
  if (multiWordRows.length > 1) {
    const titleRowIndex = words.indexOf(multiWordRows[0]);
    if (rows[titleRowIndex].filter((cell) => isToneName(normalizeListName(cell))).length > 1) {
      const body = rows.slice(titleRowIndex + 1);
      const lists = rows[titleRowIndex].map((title, column) => ({ name: title, entries: getColumn(body, column) }));
      return { lists: lists.filter((list) => list.name), readAs: "a list in each column" };
    }
    const isWordCategoryPairs =
      multiWordRows.every((row) => row.length === 2) &&
      new Set(getColumn(multiWordRows, 1)).size < multiWordRows.length;
    if (isWordCategoryPairs) return parseCategoryColumn(words, 0, 1);
    if (isTable) {
      const hint = 'Keep one column of words, or head two columns "word" and "category".';
      throw new TenkayError(`${sourceName} has several columns of words, and their meaning is unclear. ${hint}`);
    }
  }
  return { lists: [{ name, entries: words.flat() }], readAs: SINGLE_LIST_FORMAT };
}
