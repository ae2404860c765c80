// Text tables are UTF-8 unless the `encoding` setting names another encoding.
import { TenkayError } from "../../util/errors.ts";
import { DiagnosticError, type DiagnosticLocation } from "../diagnostic.ts";
import { BufferedReader } from "./buffered-reader.ts";

/** What a decoder substitutes for invalid bytes. */
export const REPLACEMENT_CHARACTER = "\ufffd";

export function createEncodingError(subject: string, location: DiagnosticLocation): DiagnosticError {
  return new DiagnosticError("not-utf-8", `${subject} is not valid UTF-8.`, {
    ...location,
    hint: "Save the table as UTF-8, or set its encoding, such as `encoding: windows-1252`.",
  });
}

function createDecoder(name: string, encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding);
  } catch (cause) {
    const hint = "Use a label such as windows-1252, utf-16le or shift_jis.";
    throw new TenkayError(`${name}: \`encoding: ${encoding}\` is not a known encoding. ${hint}`, { cause });
  }
}

/** Returns a reader of `reader`'s content, converted from `encoding` to UTF-8. */
export function transcodeToUtf8(reader: BufferedReader, encoding: string): Promise<BufferedReader> {
  const [decoder, encoder] = [createDecoder(reader.name, encoding), new TextEncoder()];
  async function* transcodeChunks(): AsyncGenerator<Uint8Array> {
    for await (const chunk of reader.readChunks()) yield encoder.encode(decoder.decode(chunk, { stream: true }));
    yield encoder.encode(decoder.decode());
  }
  return BufferedReader.open(reader.name, transcodeChunks());
}
