// Parses formatted numbers and detects the decimal mark. The WebAssembly scanner has already parsed the plain numbers.
import { CellKind, type NumberCells } from "../../wasm/csv-scanner.ts";
import { isMissing, normalizeCellText } from "./missing.ts";

export type DecimalMark = "point" | "comma";

/** A number's value under each decimal mark: NaN where it cannot be read with that one. */
export interface ParsedNumber {
  point: number;
  comma: number;
  isPercent: boolean;
}

const MAX_NUMBER_LENGTH = 64;
const SIGNED_NUMBER = /^(\()?([+-])?(?:\$|USD)?([+-])?([\d.,']+)(?:e([+-]?\d+))?(%)?(?:\$|USD)?(\)|-)?(%)?$/i;
const DIGIT_PATTERNS = {
  point: /^(\d*|[1-9]\d{0,2}(?:[,']\d{3})+)(?:\.(\d*))?$/,
  comma: /^(\d*|[1-9]\d{0,2}(?:[.']\d{3})+)(?:,(\d*))?$/,
};

/** Returns undefined if `text` is not a number. A percentage is converted to a decimal. */
export function parseNumber(text: string): ParsedNumber | undefined {
  if (text.length > MAX_NUMBER_LENGTH) return undefined;
  const compact = normalizeCellText(text)
    .replace(/[−–]/g, "-")
    .replace(/(?<=\d)[ ’](?=\d)/g, "'")
    .replaceAll(" ", "");
  const [, open, sign, innerSign, digits, exponent = "0", percent, close, outerPercent] =
    SIGNED_NUMBER.exec(compact) ?? [];
  if (!/\d/.test(digits ?? "") || (open === "(") !== (close === ")")) return undefined;
  const signs = [sign, innerSign, close].filter(Boolean);
  if (signs.length > 1) return undefined;
  const isPercent = Boolean(percent ?? outerPercent);
  const parseWithMark = (mark: DecimalMark): number => {
    const [, integerPart, fraction = ""] = DIGIT_PATTERNS[mark].exec(digits) ?? [];
    if (integerPart === undefined) return NaN;
    const magnitude = Number(`${integerPart.replace(/\D/g, "")}.${fraction}e${Number(exponent) - (isPercent ? 2 : 0)}`);
    return !Number.isFinite(magnitude) ? NaN : signs.length > 0 && signs[0] !== "+" ? -magnitude : magnitude;
  };
  const parsed = { point: parseWithMark("point"), comma: parseWithMark("comma"), isPercent };
  return Number.isNaN(parsed.point) && Number.isNaN(parsed.comma) ? undefined : parsed;
}

function parseBoolean(text: string): ParsedNumber | undefined {
  const value = Number(/^(true|yes)$/i.test(text));
  return value || /^(false|no)$/i.test(text) ? { point: value, comma: value, isPercent: false } : undefined;
}

/** Classifies a number as the WebAssembly scanner classifies those that it parses. */
function classifyNumber({ point, comma }: ParsedNumber): CellKind {
  if (point === comma) return CellKind.Integer;
  if (Number.isNaN(comma)) return CellKind.Point;
  if (Number.isNaN(point)) return CellKind.Comma;
  return Math.abs(point) < Math.abs(comma) ? CellKind.AmbiguousPoint : CellKind.AmbiguousComma;
}

/** Converts a percentage to the decimal with the same digits. Plain division by 100 can differ in the last bit. */
export function fromPercent(percent: number): number {
  const digits = Math.round(percent * 1e10);
  return digits / 1e10 === percent ? digits / 1e12 : percent / 100;
}

export interface NumberOptions {
  /** Additional markers for a missing value. */
  missing?: RegExp;
  /** Whether true and yes count as 1, and false and no as 0. */
  booleans?: boolean;
}

export interface NumericColumn {
  values: Float64Array;
  /** Whether the cells carry a percent sign. The values are decimals then. */
  hasPercentSigns: boolean;
}

type CellErrorThrower = (row: number, cellText: string, problem: string) => never;

/** Returns the first row from `row` whose kind is in `kindMask`, or -1. */
function findNextKind(kinds: Uint8Array, kindMask: number, row: number): number {
  // The native search is several times faster, and applies if the mask is a single kind.
  if ((kindMask & (kindMask - 1)) === 0) return kinds.indexOf(kindMask, row);
  while (row < kinds.length && (kinds[row] & kindMask) === 0) row++;
  return row < kinds.length ? row : -1;
}

/** Turns the numeric columns of one table into numbers. */
export class NumberReader {
  private readonly parsedByCode: (ParsedNumber | null | undefined)[];
  private readonly kindMaskCache = new Map<NumberCells, number>();
  private tableKindMask?: number;
  private readonly texts: string[];
  private readonly columns: NumberCells[];
  private readonly defaultsToDecimalPoint: boolean;
  private readonly userMark?: DecimalMark;

  constructor(texts: string[], columns: NumberCells[], defaultsToDecimalPoint: boolean, userMark?: DecimalMark) {
    this.texts = texts;
    this.columns = columns;
    this.defaultsToDecimalPoint = defaultsToDecimalPoint;
    this.userMark = userMark;
    this.parsedByCode = new Array<undefined>(texts.length);
  }

  /** Whether any cell holds a number. */
  hasNumbers(column: NumberCells): boolean {
    return (this.getKindMask(column) & ~CellKind.Text) !== 0;
  }

  /** Converts the column's values in place, so it must be called at most once per column. */
  read(column: NumberCells, { missing, booleans }: NumberOptions, fail: CellErrorThrower): NumericColumn {
    const { values, kinds } = column;
    const detectedMark = this.detectDecimalMark(column);
    const mark = detectedMark ?? "point";
    const otherMarkKind = mark === "point" ? CellKind.Comma : CellKind.Point;
    const thousandsKind = mark === "point" ? CellKind.AmbiguousComma : CellKind.AmbiguousPoint;
    const ambiguousKinds = detectedMark ? 0 : CellKind.AmbiguousPoint | CellKind.AmbiguousComma;
    const slowPathKinds = CellKind.Text | otherMarkKind | thousandsKind | ambiguousKinds;
    if (!(column.kindUnion & slowPathKinds)) return { values, hasPercentSigns: false };

    const isPercentByRow = new Uint8Array(values.length);
    let hasPercentSigns = false;
    for (let row = -1; (row = findNextKind(kinds, column.kindUnion & slowPathKinds, row + 1)) >= 0;) {
      let kind = kinds[row] as CellKind;
      let text: string | undefined;
      let value = kind === thousandsKind ? Math.round(values[row] * 1000) : values[row];
      if (kind === CellKind.Text) {
        text = this.texts[values[row]];
        const parsed = this.parseCode(values[row]) ?? (booleans ? parseBoolean(text) : undefined);
        if (!parsed && !isMissing(text) && !missing?.test(text))
          fail(row, text, "is not a number. Correct the cell or leave it empty.");
        [value, kind] = parsed ? [parsed[mark], classifyNumber(parsed)] : [NaN, CellKind.Blank];
        if (parsed?.isPercent) [isPercentByRow[row], hasPercentSigns] = [1, true];
      }
      if (kind & (otherMarkKind | ambiguousKinds)) {
        const hasComma = kind & (CellKind.Comma | CellKind.AmbiguousComma);
        const problem =
          kind === otherMarkKind
            ? `does not use the decimal ${mark}, as the rest must. Write every number the same way.`
            : "may have a decimal mark or a thousands separator. Set `decimal: point` or `decimal: comma`.";
        fail(row, text ?? String(values[row]).replace(".", hasComma ? "," : "."), problem);
      }
      values[row] = value;
    }
    const nonPercentRow = hasPercentSigns
      ? values.findIndex((value, row) => Math.abs(value) > 0 && !isPercentByRow[row])
      : -1;
    if (nonPercentRow >= 0)
      fail(
        nonPercentRow,
        String(values[nonPercentRow]),
        "lacks the percent sign of the other cells. Write all the same way.",
      );
    return { values, hasPercentSigns };
  }

  private parseCode(code: number): ParsedNumber | null {
    const cached = this.parsedByCode[code];
    return cached === undefined ? (this.parsedByCode[code] = parseNumber(this.texts[code]) ?? null) : cached;
  }

  private getKindMask(column: NumberCells): number {
    let kindMask = this.kindMaskCache.get(column);
    if (kindMask !== undefined) return kindMask;
    kindMask = column.kindUnion;
    const { kinds, values } = column;
    for (let row = -1; kindMask & CellKind.Text && (row = kinds.indexOf(CellKind.Text, row + 1)) >= 0;) {
      const parsed = this.parseCode(values[row]);
      if (parsed) kindMask |= classifyNumber(parsed);
    }
    this.kindMaskCache.set(column, kindMask);
    return kindMask;
  }

  /** Uses the user's setting, then the column's cells, then the other columns, then the file format's default. */
  private detectDecimalMark(column: NumberCells): DecimalMark | undefined {
    this.tableKindMask ??= this.columns.reduce((mask, other) => mask | this.getKindMask(other), 0);
    if (this.userMark) return this.userMark;
    const columnMask = this.getKindMask(column);
    if (columnMask & CellKind.Point) return "point";
    if (columnMask & CellKind.Comma) return "comma";
    const tableMarks = this.tableKindMask & (CellKind.Point | CellKind.Comma);
    if (tableMarks === CellKind.Point) return "point";
    if (tableMarks === CellKind.Comma) return "comma";
    return this.defaultsToDecimalPoint && !(columnMask & CellKind.AmbiguousComma) ? "point" : undefined;
  }
}
