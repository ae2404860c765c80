/** The location of a document's text. It is plain data, so that it can be posted to a worker. */
export type TextSource =
  | { kind: "file"; path: string }
  | { kind: "inline"; text: string }
  /** A cell of a CSV file, without its outer quotes. */
  | { kind: "cell"; path: string; range: ByteRange }
  /** The concatenated values of `keys` in a JSON object, which is the whole file or the line at `range`. */
  | { kind: "json"; path: string; range?: ByteRange; keys: string[] }
  /** The concatenation of several cells of one row. */
  | { kind: "joined"; parts: TextSource[] };

/** Byte offsets in a file. `end` is exclusive. */
export type ByteRange = [start: number, end: number];
