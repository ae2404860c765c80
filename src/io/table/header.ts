// Finds the header among a table's first rows, and each field's column in it.
import { TenkayError } from "../../util/errors.ts";
import { suggestChoices } from "../../util/suggest.ts";
import type { ColumnType } from "./raw-table.ts";

export interface FieldDefinition {
  /** The accepted headings, in order of preference. Case, spaces and punctuation are ignored. */
  names: readonly string[];
  type: ColumnType;
}

export type FieldDefinitions = Readonly<Record<string, FieldDefinition>>;

/** The `columns` option: the heading that the user specified for each field. */
export type ColumnNames = Partial<Record<string, string | number>>;

export const createLabelField = (...names: string[]): FieldDefinition => ({ names, type: "label" });
export const createNumericField = (...names: string[]): FieldDefinition => ({
  names,
  type: "number",
});
export const createDocumentField = (...names: string[]): FieldDefinition => ({
  names,
  type: "document",
});

export function toHeadingKey(heading: string): string {
  return heading
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** "Return (%)" also matches "return", and WRDS's "(cusip) CUSIP" matches "cusip". */
function listHeadingKeys(heading: string): string[] {
  if (heading.length > 200) return [];
  if (!/[([]/.test(heading)) return [toHeadingKey(heading)];
  return [heading, heading.replace(/\s[([].*$|(?<=.)\(.*$/s, ""), /^\((\w+)\)/.exec(heading)?.[1] ?? ""].map(
    toHeadingKey,
  );
}

export interface TableHeader {
  /** The header's index among the leading rows. */
  rowIndex: number;
  headings: string[];
  /**
   * The indices of the columns that match each field's most preferred heading. More than one is an error if the field
   * is read.
   */
  columnsByField: Map<string, number[]>;
}

/** Matches rows against a set of fields. */
export class HeaderFinder {
  private readonly keysByField: [field: string, keys: string[]][];
  private readonly keys: Set<string>;
  private readonly hasUserHeadings: boolean;
  private readonly headerCache = new Map<string[][], TableHeader>();

  constructor(fields: FieldDefinitions, userHeadings: ColumnNames = {}) {
    this.hasUserHeadings = Object.keys(userHeadings).length > 0;
    const reservedKeys = new Set(Object.values(userHeadings).map((heading) => toHeadingKey(String(heading))));
    this.keysByField = Object.entries(fields).map(([field, { names }]) => [
      field,
      userHeadings[field] === undefined
        ? names.map(toHeadingKey).filter((key) => !reservedKeys.has(key))
        : [toHeadingKey(String(userHeadings[field]))],
    ]);
    this.keys = new Set(this.keysByField.flatMap(([, keys]) => keys));
  }

  /** Returns the first row among those that match the most fields. */
  find(head: string[][]): TableHeader {
    if (!this.headerCache.has(head)) this.headerCache.set(head, this.search(head));
    return this.headerCache.get(head)!;
  }

  private search(head: string[][]): TableHeader {
    const isName = (cell: string): boolean => this.listCellKeys(cell).some((key) => this.keys.has(key));
    const candidates = head.flatMap((cells, row) => (cells.some(isName) ? this.matchRow(head, row) : []));
    const best = candidates.reduce(
      (a, b) => (b.columnsByField.size > a.columnsByField.size ? b : a),
      this.matchRow([], 0),
    );
    if (best.columnsByField.size > 0) return best;
    const filledCounts = head.map((cells) => cells.filter(Boolean).length);
    const maxFilledCount = Math.max(...filledCounts);
    return this.matchRow(
      head,
      Math.max(
        0,
        filledCounts.findIndex((count) => count > 0 && count * 2 >= maxFilledCount),
      ),
    );
  }

  matchRow(head: string[][], rowIndex: number): TableHeader {
    const headings = head[rowIndex] ?? [];
    const [exact, loose] = [new Map<string, number[]>(), new Map<string, number[]>()];
    headings.forEach((heading, column) => {
      for (const [keyIndex, key] of [...new Set(this.listCellKeys(heading))].entries()) {
        const columnsByKey = keyIndex === 0 ? exact : loose;
        if (key) columnsByKey.set(key, [...(columnsByKey.get(key)?.slice(0, 1) ?? []), column]);
      }
    });
    const columnsByField = new Map<string, number[]>();
    for (const [field, keys] of this.keysByField) {
      const key = keys.find((key) => exact.has(key) || loose.has(key));
      if (key) columnsByField.set(field, exact.get(key) ?? loose.get(key)!);
    }
    return { rowIndex, headings, columnsByField };
  }

  /** Skips numbers and dates, which most cells are. They can be headings only if the user specified headings. */
  private listCellKeys(cell: string): string[] {
    return this.hasUserHeadings || /[^-\d.,/ ]/.test(cell) ? listHeadingKeys(cell) : [];
  }
}

function formatHeadings(headings: string[]): string {
  const quotedHeadings = headings.filter(Boolean).map((heading) => JSON.stringify(heading.slice(0, 40)));
  return quotedHeadings.length === 0
    ? "It has no headings."
    : `Its headings are ${quotedHeadings.slice(0, 20).join(", ")}${quotedHeadings.length > 20 ? " and more" : ""}.`;
}

/** The error for a table that has none of `fields`. */
export function createMissingColumnError(name: string, headings: string[], fields: readonly string[]): TenkayError {
  return new TenkayError(
    `${name} has no column for ${fields.map((field) => `"${field}"`).join(" or ")}. ${formatHeadings(headings)} ` +
      `If one of them is meant, name it: \`columns: { ${fields[0]}: HEADING }\`.`,
  );
}

export function validateUserHeadings(
  name: string,
  { headings, columnsByField }: TableHeader,
  userHeadings: ColumnNames = {},
): void {
  for (const [field, heading] of Object.entries(userHeadings)) {
    if (heading === undefined || columnsByField.has(field)) continue;
    throw createMissingHeadingError(name, String(heading), headings, field);
  }
}

export function createMissingHeadingError(
  name: string,
  heading: string,
  headings: string[],
  purpose: string,
): TenkayError {
  const hint = suggestChoices(heading, headings.filter(Boolean));
  return new TenkayError(`${name} has no column "${heading}", which was named for ${purpose}. ${hint}`);
}
