// Removes uuencoded files, such as spreadsheets and images, that an extractor left in a section.
import { concatBytes } from "../io/table/buffered-reader.ts";

/** The header line. A data line follows it: a length character, and no lower-case letter. */
const HEADER = /\bbegin [0-7]{3,4} \S[^\r\n]{0,200}(?=\s+[!-M][^a-z\r\n]{3})/g;
/** The terminator or, if an HTML parser has deleted it, the first line that has two lower-case words. */
const END = /^end[ \t]*$|^(?=.{0,200}?[a-z]{2} [a-z]{2})/gm;

export function stripAttachments(bytes: Uint8Array): Uint8Array {
  // One character per byte, so that string indices are byte offsets.
  const text = new TextDecoder("latin1").decode(bytes);
  const parts: Uint8Array[] = [];
  let offset = 0;
  for (const header of text.matchAll(HEADER)) {
    if (header.index < offset) continue;
    parts.push(bytes.subarray(offset, header.index));
    END.lastIndex = header.index + header[0].length;
    const end = END.exec(text);
    offset = end ? end.index + end[0].length : text.length;
  }
  return concatBytes([...parts, bytes.subarray(offset)]);
}
