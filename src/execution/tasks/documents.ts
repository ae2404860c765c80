import { computeSha256 } from "../../util/digest.ts";
import { isTenkayError, TenkayError } from "../../util/errors.ts";
import { isGzip } from "../../util/files.ts";
import { decodeDocument, readStoredBytes } from "../../dataset/documents.ts";
import type { TextSource } from "../../io/text-source.ts";
import { readRequiredBytes } from "../store.ts";
import type { TaskContext } from "./context.ts";

/** A user's document, with its table row (`origin`) for error messages, or the store key of an extracted section. */
export type DocumentRef = { source: TextSource; origin: string } | { extracted: string };

/** `hash` is cheap to compute. `content` decompresses the document, and is called only on a cache miss. */
export interface OpenDocument {
  hash: string;
  content(): Promise<Uint8Array>;
  /** Set if `content` allocates. It frees a result of `content`, which must not be used afterwards. */
  release?(content: Uint8Array): void;
}

/** Unless they are detached, the buffers of a few hundred documents trigger a full garbage collection. */
function releaseBuffer({ buffer, length }: Uint8Array): void {
  // A smaller view can be a slice of Node's shared pool.
  if (2 * length > buffer.byteLength) (buffer as ArrayBuffer).transfer(0);
}

export async function openDocument(context: TaskContext, document: DocumentRef): Promise<OpenDocument> {
  const { files, store, hashDocument = computeSha256 } = context;
  if ("extracted" in document)
    return { hash: document.extracted, content: () => readRequiredBytes(store, document.extracted) };
  const { source, origin } = document;
  const throwWithOrigin = (cause: unknown): never => {
    throw isTenkayError(cause) ? new TenkayError(`${origin}: ${cause.message}`, { cause }) : cause;
  };
  const rawBytes = await readStoredBytes(files, source).catch(throwWithOrigin);
  return {
    hash: await hashDocument(rawBytes),
    content: () => decodeDocument(files, source, rawBytes).catch(throwWithOrigin),
    release: source.kind === "file" && isGzip(rawBytes) ? releaseBuffer : undefined,
  };
}

export async function openDocuments(
  context: TaskContext,
  documents: DocumentRef[],
): Promise<{ hashes: string[]; contents: () => Promise<Uint8Array[]> }> {
  const openedDocuments = await Promise.all(documents.map((document) => openDocument(context, document)));
  return {
    hashes: openedDocuments.map(({ hash }) => hash),
    // Sequential, because a browser allocates buffers for every open gzip stream.
    async contents() {
      const buffers: Uint8Array[] = [];
      for (const document of openedDocuments) buffers.push(await document.content());
      return buffers;
    },
  };
}
