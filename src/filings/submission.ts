import { TenkayError } from "../util/errors.ts";
import type { WasmRuntime } from "../wasm/runtime.ts";
import { findOccurrences, loadBytes } from "../wasm/markup.ts";
import { isBinary } from "./binary.ts";
import { formatMebibytes, MAX_DOCUMENT_BYTES, MAX_SUBMISSION_BYTES } from "../io/limits.ts";

/** A document of a submission, or a standalone report, with its markup. */
export interface RawDocument {
  /** As in "10-K" or "EX-13.1"; empty if the file does not say. */
  type: string;
  chunks: Uint8Array[];
  length: number;
  /** Whether the document has an opening <DOCUMENT> tag and no closing tag. */
  isTruncated: boolean;
}

export interface Submission {
  /** The start of the file, where a header would be. */
  headerText: string;
  /** The documents that can contain the report or a part of it, in file order. */
  documents: RawDocument[];
}

const DOCUMENT_TAG = "<DOCUMENT>";
const SEARCH_CHUNK_BYTES = 1 << 20;
const HEADER_BYTES = 16_384;
/** The maximum size of the tags before or after a document's text. */
const WRAPPER_BYTES = 2048;
/** A report to shareholders can be mistyped as any exhibit but a data schedule, a certification or XBRL. */
const RETAINED_EXHIBIT = /^EX-(?!27|3[12]|10\d)/i;
/** Exhibits other than EX-13 are retained in case the report refers to one, up to this total size. */
const MAX_OPTIONAL_EXHIBIT_BYTES = 32 << 20;

/** One character for each byte, so that offsets agree. */
const latin1 = new TextDecoder("latin1");

function sliceChunks(chunks: readonly Uint8Array[], start: number, end: number): Uint8Array[] {
  let offset = 0;
  return chunks.flatMap((chunk) => {
    const part = chunk.subarray(Math.max(0, start - offset), Math.max(0, end - offset));
    offset += chunk.length;
    return part.length > 0 ? [part] : [];
  });
}

function decodeChunks(chunks: readonly Uint8Array[], start: number, end: number): string {
  return sliceChunks(chunks, start, end).reduce((text, chunk) => text + latin1.decode(chunk), "");
}

/** Splits a stream of chunks into documents, and discards the documents that cannot contain the report. */
class SubmissionSplitter {
  private readonly documents: RawDocument[] = [];
  private headerText?: string;
  /** The current document, or the bytes before the first one. Undefined while a document is being skipped. */
  private chunks?: Uint8Array[] = [];
  private length = 0;
  private type?: string;
  private optionalExhibitBytes = 0;
  private retainedBytes = 0;
  /** The end of the previous chunk, in which a <DOCUMENT> tag can have started. */
  private overlap: Uint8Array = new Uint8Array(0);
  private readonly core: WasmRuntime;
  private readonly fileName: string;

  constructor(core: WasmRuntime, fileName: string) {
    this.core = core;
    this.fileName = fileName;
  }

  push(chunk: Uint8Array): void {
    const { core, overlap } = this;
    const tagOffsets = core.scope(() => {
      const joined = loadBytes(core, [overlap, chunk]);
      this.overlap = joined.view.slice(1 - DOCUMENT_TAG.length);
      return findOccurrences(core, joined, DOCUMENT_TAG);
    });
    let start = 0;
    for (const tagOffset of tagOffsets) {
      const end = tagOffset - overlap.length + DOCUMENT_TAG.length;
      this.append(chunk.subarray(start, end));
      this.finishDocument();
      start = end;
    }
    this.append(chunk.subarray(start));
  }

  finish(): Submission {
    const { chunks = [], length } = this;
    const isStandalone = this.headerText === undefined;
    this.finishDocument();
    return {
      headerText: this.headerText ?? "",
      documents: isStandalone ? [{ type: "", chunks, length, isTruncated: false }] : this.documents,
    };
  }

  private append(bytes: Uint8Array): void {
    if (!this.chunks) return;
    this.chunks.push(bytes);
    this.length += bytes.length;
    if (this.headerText !== undefined && this.length >= WRAPPER_BYTES) this.discardIfUnused();
    if (this.chunks && this.retainedBytes + this.length > MAX_DOCUMENT_BYTES) {
      const limit = formatMebibytes(MAX_DOCUMENT_BYTES);
      throw new TenkayError(
        `Cannot read ${this.fileName}: its report is larger than ${limit}, the limit for one report.`,
      );
    }
  }

  /** Discards the current document as soon as its type or content shows that it is not needed. */
  private discardIfUnused(): void {
    if (!this.chunks) return;
    if (this.type === undefined) {
      const prefix = decodeChunks(this.chunks, 0, WRAPPER_BYTES);
      this.type = /<TYPE>\s*([^\s<]*)/.exec(prefix)?.[1].toUpperCase() ?? "";
      const isAttachment = /^(EX-|GRAPHIC|ZIP|EXCEL|XML|JSON|PDF|COVER|CORRESP)/.test(this.type);
      const content = prefix.slice(prefix.indexOf("<TEXT>") + "<TEXT>".length);
      if (isBinary(content) || (isAttachment && !RETAINED_EXHIBIT.test(this.type))) this.chunks = undefined;
    }
    if (this.isOptionalExhibit() && this.optionalExhibitBytes + this.length > MAX_OPTIONAL_EXHIBIT_BYTES)
      this.chunks = undefined;
  }

  private isOptionalExhibit(): boolean {
    return /^EX-(?!13)/.test(this.type ?? "");
  }

  private finishDocument(): void {
    if (this.headerText === undefined) this.headerText = decodeChunks(this.chunks ?? [], 0, HEADER_BYTES);
    else {
      this.discardIfUnused();
      if (this.chunks) this.retainDocument(this.chunks);
    }
    this.chunks = [];
    this.length = 0;
    this.type = undefined;
  }

  private retainDocument(chunks: Uint8Array[]): void {
    const textStart = /^[^]*?<TEXT>/.exec(decodeChunks(chunks, 0, WRAPPER_BYTES))?.[0].length ?? 0;
    const tailStart = Math.max(textStart, this.length - WRAPPER_BYTES);
    const closingTagOffset = decodeChunks(chunks, tailStart, this.length).search(
      /<\/TEXT>\s*(<\/DOCUMENT>|$)|<\/DOCUMENT>/,
    );
    const end = closingTagOffset < 0 ? this.length : tailStart + closingTagOffset;
    // Copy short views, which would otherwise prevent garbage collection of the whole chunk, including binary
    // attachments.
    const textChunks = sliceChunks(chunks, textStart, end).map((part) =>
      part.length < WRAPPER_BYTES * 8 ? Uint8Array.from(part) : part,
    );
    this.documents.push({
      type: this.type ?? "",
      chunks: textChunks,
      length: end - textStart,
      isTruncated: closingTagOffset < 0,
    });
    this.retainedBytes += this.length;
    if (this.isOptionalExhibit()) this.optionalExhibitBytes += this.length;
  }
}

/** Loughran and McDonald's files keep their exhibits between tags such as <EX-13> and </EX-13>. */
function splitStrippedFile(core: WasmRuntime, { chunks, length }: RawDocument, headerLength: number): RawDocument[] {
  return core.scope(() => {
    const bytes = loadBytes(core, chunks);
    const starts = [headerLength, ...findOccurrences(core, bytes, "<EX-")];
    return starts.flatMap((start, index) => {
      const part = bytes.subarray(start, Math.max(start, starts[index + 1] ?? length));
      const tag = /^<(EX-[^>]*)>/.exec(latin1.decode(part.view.slice(0, 32)));
      if (index > 0 && !RETAINED_EXHIBIT.test(tag?.[1] ?? "")) return [];
      const text = part.view.slice(tag?.[0].length, findOccurrences(core, part, "</EX-", 1)[0]);
      return [{ type: tag?.[1] ?? "", chunks: [text], length: text.length, isTruncated: false }];
    });
  });
}

/**
 * Reads a full submission or a standalone report. No WebAssembly memory is held across an await.
 * @throws TenkayError if the input exceeds MAX_SUBMISSION_BYTES, or its retained documents exceed MAX_DOCUMENT_BYTES.
 */
export async function readSubmission(
  core: WasmRuntime,
  source: Uint8Array | AsyncIterable<Uint8Array>,
  fileName: string,
): Promise<Submission> {
  const splitter = new SubmissionSplitter(core, fileName);
  let totalBytes = 0;
  for await (const chunk of source instanceof Uint8Array ? [source] : source) {
    totalBytes += chunk.length;
    if (totalBytes > MAX_SUBMISSION_BYTES) {
      throw new TenkayError(
        `Cannot read ${fileName}: it unpacks to more than ${formatMebibytes(MAX_SUBMISSION_BYTES)}.`,
      );
    }
    for (let offset = 0; offset < chunk.length; offset += SEARCH_CHUNK_BYTES)
      splitter.push(chunk.subarray(offset, offset + SEARCH_CHUNK_BYTES));
  }
  const { headerText, documents } = splitter.finish();
  const strippedHeader = documents[0]?.type === "" ? /^[^<]*<Header>[^]*?<\/Header>/.exec(headerText) : null;
  return {
    headerText,
    documents: strippedHeader ? splitStrippedFile(core, documents[0], strippedHeader[0].length) : documents,
  };
}
