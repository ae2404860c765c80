import { Span } from "../span";

/** One document of the batch that the host has loaded. */
@unmanaged
export class Document {
  tokens: Span<i32>;
  length: i32;
  /** The address of the document vector. */
  vector: usize;
  seed: u32;
  /** The completed fraction of training before and after this document. */
  progress: f32;
  finalProgress: f32;

  @inline static fromIndex(batch: usize, index: i32): Document {
    return changetype<Document>(batch + <usize>index * offsetof<Document>());
  }
}

export function doc2vecGetDocumentBytes(): usize {
  return offsetof<Document>();
}

export function doc2vecSetDocument(
  batch: usize,
  index: i32,
  tokens: Span<i32>,
  length: i32,
  vector: usize,
  seed: u32,
  progress: f32,
  finalProgress: f32,
): void {
  const document = Document.fromIndex(batch, index);
  document.tokens = tokens;
  document.length = length;
  document.vector = vector;
  document.seed = seed;
  document.progress = progress;
  document.finalProgress = finalProgress;
}

/** Returns the end address of an array, rounded up to a cache line, where the next array of a workspace starts. */
export function alignEnd<T>(array: usize, length: usize): usize {
  return (array + length * sizeof<T>() + 63) & ~63;
}
