/** Bit flags that describe a line of text. src/wasm/markup.ts duplicates the values that the host reads. */
export const enum LineFlag {
  /** Starts a paragraph. */
  Paragraph = 1,
  /** Starts a page. */
  Page = 2,
  /** Its first word is bold or underlined. */
  Emphasis = 4,
  /** Contains a link to an anchor in the same document. */
  Link = 8,
  /** Belongs to a numeric table, or is a horizontal rule. */
  Numeric = 16,
  /** A page number, or a link to the table of contents. */
  Boilerplate = 32,
  /** Appears to be part of a sentence. */
  Prose = 64,
  /** The first line inside a table element. */
  TableStart = 128,
  /** The first line after a table element. */
  TableEnd = 256,
}
