import { computeSha256 } from "../../util/digest.ts";
import { TenkayError } from "../../util/errors.ts";
import { type FileSource, isGzip } from "../../util/files.ts";
import { createWarning } from "../../io/diagnostic.ts";
import { REPLACEMENT_CHARACTER } from "../../io/table/encoding.ts";
import { formatMebibytes } from "../../io/limits.ts";
import { isUserFile, isZip } from "../../io/zip.ts";
import type { InputFile } from "../../io/input-file.ts";
import { parseLiwcDictionary, isLiwcDictionary } from "./dic.ts";
import { createSheetFilter, type ParsedLexicon, parseLexiconRows } from "./formats.ts";
import { normalizeListName } from "./word-lists.ts";

/** A list from a user's file. `input` is the file's record, to which notes are appended. */
export interface UserList {
  name: string;
  words: string[];
  input: InputFile;
}

/** Returns the words of an entry, or none if it cannot match any token. */
export type EntryParser = (entry: string) => string[];

const MAX_FILE_BYTES = 64 * 2 ** 20;
const TABLE_EXTENSION = /\.(csv|tsv|xls\w?|ods|jsonl?|parquet)(\.gz)?$/i;
const IGNORED_FILE = /(^|\/)(readme|licen[sc]e|copying|~\$)[^/]*$|\.(md|pdf|docx?|html?)$/i;
const COMMENT = /^\s*(#|\/\/|; |;+\s*$|```)/;

async function expandDirectories(files: FileSource, paths: readonly string[]): Promise<string[]> {
  const filePaths = new Set<string>();
  for (const path of paths) {
    const members = (await files.list(path))?.filter((file) => isUserFile(file) && !IGNORED_FILE.test(file));
    if (members?.length === 0) throw new TenkayError(`The directory ${path} contains no word lists. Check the path.`);
    for (const file of members ?? [path]) filePaths.add(file);
  }
  return [...filePaths];
}

const getFileStem = (path: string): string => path.replace(/^.*[/\\]/, "").replace(/(\.[a-z]{2,7})+$/i, "");

async function readTableLexicons(files: FileSource, path: string): Promise<ParsedLexicon[]> {
  const { readSheets } = await import("../../io/table/read-table.ts");
  const sheets = (await readSheets({ files, path }, createSheetFilter)).filter(({ rows }) => rows.length > 0);
  return sheets.map(({ sheet = "", rows }) => {
    const usesSheetName = sheet !== "" && (sheets.length > 1 || /\.zip$/i.test(path));
    const cells = rows.filter((row) => !COMMENT.test(row[0]));
    return parseLexiconRows(
      cells,
      getFileStem(usesSheetName ? sheet : path),
      usesSheetName ? `${path}, "${sheet}"` : path,
      true,
    );
  });
}

function parseTextLexicon(path: string, text: string): ParsedLexicon {
  if (text.includes("\0"))
    throw new TenkayError(`${path} is not UTF-8 text. Save it as UTF-8, with a word on each line.`);
  const lines = text.split(/\r\n?|\n/);
  if (isLiwcDictionary(lines)) return { lists: parseLiwcDictionary(path, lines), readAs: "LIWC dictionary" };
  const rows = lines
    .filter((line) => !COMMENT.test(line))
    .map((line) => line.split(/\||\s#/, 1)[0].split(/[,;\t]/))
    .map((row) => row.map((cell) => cell.trim()))
    .filter((row) => row.some(Boolean));
  return parseLexiconRows(rows, getFileStem(path), path, false);
}

async function readFile(files: FileSource, path: string, role: string, parseEntry: EntryParser): Promise<UserList[]> {
  const storedBytes = await files.read(path);
  if (storedBytes.length > MAX_FILE_BYTES) {
    throw new TenkayError(`${path} is larger than ${formatMebibytes(MAX_FILE_BYTES)}. Check that it is a word list.`);
  }
  const bytes = isGzip(storedBytes) ? await files.gunzip(storedBytes, MAX_FILE_BYTES, path) : storedBytes;
  const lexicons =
    isZip(bytes) || TABLE_EXTENSION.test(path)
      ? await readTableLexicons(files, path)
      : [parseTextLexicon(path, new TextDecoder().decode(bytes))];

  const notes = lexicons.flatMap((lexicon) => lexicon.notes ?? []);
  const readAs = [...new Set(lexicons.map((lexicon) => lexicon.readAs))].join("; ");
  const input: InputFile = {
    role,
    path,
    readAs,
    rows: 0,
    sha256: await computeSha256(storedBytes),
    notes,
    warnings: [],
  };
  const lists: UserList[] = [];
  const skippedEntries = new Set<string>();
  for (const { name, entries } of lexicons.flatMap((lexicon) => lexicon.lists)) {
    const words = new Set<string>();
    for (const entry of entries.filter(Boolean)) {
      const entryWords = parseEntry(entry);
      for (const word of entryWords) words.add(word);
      if (entryWords.length === 0) skippedEntries.add(entry);
    }
    if (words.size > 0) lists.push({ name: normalizeListName(name), words: [...words], input });
    else notes.push(`"${name}" has no words, and was left out.`);
    input.rows += words.size;
  }
  const examples = [...skippedEntries].slice(0, 3).map((entry) => JSON.stringify(entry.slice(0, 40)));
  if (lists.length === 0) {
    const detail = examples.length > 0 ? `, only entries such as ${examples[0]}` : "";
    throw new TenkayError(`${path} contains no words${detail}. Put one word on each line.`);
  }
  const undecodedEntry = [...skippedEntries].find((entry) => entry.includes(REPLACEMENT_CHARACTER));
  if (undecodedEntry) {
    const message = `Entries that are not valid UTF-8 were skipped, such as ${JSON.stringify(undecodedEntry.slice(0, 40))}.`;
    input.warnings.push(createWarning("not-utf-8", message, { file: path, hint: "Save the list as UTF-8." }));
  }
  if (skippedEntries.size > 0) {
    notes.push(
      `Entries that are not one word of two or more letters were skipped (${skippedEntries.size}): ${examples.join(", ")}.`,
    );
  }
  return lists;
}

/**
 * Reads the lists in the files and directories of `paths`, in order.
 * @throws TenkayError if a file contains no list.
 */
export async function readLists(
  files: FileSource,
  paths: readonly string[],
  role: string,
  parseEntry: EntryParser,
): Promise<UserList[]> {
  const lists: UserList[] = [];
  for (const path of await expandDirectories(files, paths))
    lists.push(...(await readFile(files, path, role, parseEntry)));
  return lists;
}
