// Converts the library's vectorizers to and from files. The record's keys and their order are the file format.
import { serializeModel, deserializeModel } from "../../io/model-file.ts";
import { decodeVectorizer, encodeVectorizer, type VectorizerRecord } from "../../vectorizers/codec.ts";
import type { FittedVectorizer } from "../../vectorizers/vectorizer.ts";
import type { ResolvedWordOptions } from "./words.ts";

const FILE_KIND = "vectorizer";

interface LibraryVectorizerRecord {
  name: string;
  words: {
    words: "plain" | "stem" | "lemma";
    stopWords: readonly string[];
    minDf: number;
    /** Absent in format 1. */
    unicode?: "nfkc";
  };
  /** Its keys are public option names, in the order in which the user passed them. */
  own: object;
  fitted: VectorizerRecord;
}

export interface SavedLibraryVectorizer {
  /** For example "TfidfVectorizer". */
  className: string;
  wordOptions: ResolvedWordOptions;
  /** The constructor's options other than `wordOptions`, without defaults. */
  classOptions: object;
  fitted: FittedVectorizer;
}

export function serializeLibraryVectorizer(saved: SavedLibraryVectorizer): Uint8Array {
  const { words, stopWords, minDf, unicode } = saved.wordOptions;
  const record: LibraryVectorizerRecord = {
    name: saved.className,
    words: {
      words,
      stopWords: stopWords as readonly string[],
      minDf,
      unicode: unicode === "none" ? undefined : unicode,
    },
    own: saved.classOptions,
    fitted: encodeVectorizer(saved.fitted),
  };
  return serializeModel(FILE_KIND, record);
}

/** @param sourceName Names the data in error messages. */
export function deserializeLibraryVectorizer(bytes: Uint8Array, sourceName: string): SavedLibraryVectorizer {
  const record = deserializeModel<LibraryVectorizerRecord>(FILE_KIND, bytes, sourceName);
  const { words, stopWords, minDf, unicode = "none" } = record.words;
  return {
    className: record.name,
    wordOptions: { words, stopWords, minDf, unicode },
    classOptions: record.own,
    fitted: decodeVectorizer(record.fitted, sourceName),
  };
}
