// Cells that hold a list of numbers, such as an embedding.

/** Matches JSON, NumPy's printed arrays and PostgreSQL's arrays. */
const LIST_TEXT = /^(?:\[(.*)\]|\{(.*)\})$/s;

export const isListText = (text: string): boolean => LIST_TEXT.test(text) && /^.\s*[-+]?\.?\d/.test(text);

/** Returns undefined if `text` is not a list. An element that is not a number becomes NaN. */
export function parseListText(text: string): Float32Array | undefined {
  const match = LIST_TEXT.exec(text);
  if (!match) return undefined;
  const elements = (match[1] ?? match[2]).trim().split(/\s*,\s*|\s+/);
  return new Float32Array(elements.map((element) => (element ? Number(element) : NaN)));
}

/** Returns undefined unless `value` is an array that starts with a number. Any other element becomes NaN. */
export function toNumberList(value: unknown): Float32Array | undefined {
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) return undefined;
  const elements = Array.from(value as ArrayLike<unknown>, (element) =>
    typeof element === "number" || typeof element === "bigint" ? Number(element) : NaN,
  );
  return Number.isNaN(elements[0] ?? NaN) ? undefined : new Float32Array(elements);
}
