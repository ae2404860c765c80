import { TenkayError } from "../util/errors.ts";
import type { Matrix } from "../wasm/matrix.ts";
import { writeSvmlight } from "../wasm/svmlight/write.ts";
import { concatBytes } from "../io/table/buffered-reader.ts";
import { validateMatrix } from "../estimators/validate-matrix.ts";
import { toBytes, toFiniteNumbers, requireKnownKeys, requireLength } from "./validation.ts";
import { withRuntime } from "./runtimes.ts";
import { MAX_COLUMNS, assertUniqueIndices, type Rows, createRowSource } from "./rows.ts";
import { type SvmlightData, type SvmlightOptions, SvmlightReader } from "./svmlight-reader.ts";

/**
 * Parses the content of an SVMlight or LIBSVM file. For a test file, pass the training file's `columns` and
 * `zeroBased`.
 */
export function parseSvmlight(content: string | Uint8Array | ArrayBuffer, options: SvmlightOptions = {}): SvmlightData {
  requireKnownKeys(options, ["columns", "zeroBased"], "parseSvmlight");
  const { columns = 0 } = options;
  if (!(Number.isInteger(columns) && columns >= 0 && columns <= MAX_COLUMNS)) {
    throw new TenkayError(`columns is ${columns}. It must be an integer from 0 to ${MAX_COLUMNS}.`);
  }
  const bytes = toBytes(content, "The SVMlight text");
  const reader = new SvmlightReader("The SVMlight text", bytes.length);
  reader.push(bytes);
  const { x, y, groups, zeroBased } = reader.finish(options);
  return { x, y, groups, zeroBased };
}

/** Formats the listed `rows` of `x` as SVMlight lines, and returns the text in chunks. */
export function formatSvmlightRows(
  x: Matrix,
  rows: Iterable<number>,
  y: ArrayLike<number>,
  groups?: ArrayLike<number>,
): Uint8Array[] {
  return writeSvmlight(x, rows, (row) => (groups ? `${y[row]} qid:${groups[row]}` : String(y[row])));
}

/**
 * Returns the bytes of an SVMlight file with one-based indices. `groups` become qids. Every value parses back exactly.
 */
export function formatSvmlight(
  x: Rows,
  y: ArrayLike<number>,
  options: { groups?: ArrayLike<number> } = {},
): Uint8Array {
  requireKnownKeys(options, ["groups"], "formatSvmlight");
  const source = createRowSource(x);
  const targets = toFiniteNumbers(y, "the outcomes");
  const groups = options.groups && toFiniteNumbers(options.groups, "the groups");
  requireLength(targets, source.rowCount, "outcomes");
  if (groups) requireLength(groups, source.rowCount, "groups");
  return withRuntime(0, (core) => {
    const matrix = source.load(core);
    validateMatrix(matrix);
    assertUniqueIndices(matrix);
    return concatBytes(formatSvmlightRows(matrix, targets.keys(), targets, groups));
  });
}
