import { deriveSeed } from "../util/random.ts";
import type { WasmRuntime } from "../wasm/runtime.ts";
import type { TokenIds } from "../wasm/doc2vec.ts";
import { getRow, type RaggedArray, selectTokens } from "../wasm/text/counts.ts";
import type { BatchSegment } from "../text/count.ts";
import { createColumnLocator } from "./column-locator.ts";
import type { FeatureIndex } from "./feature-index.ts";

/**
 * Converts each document to a sequence of column indices of `featureIndex`, dropping out-of-vocabulary words.
 * Also returns a hash of each sequence.
 */
export function selectDocumentTokens(
  core: WasmRuntime,
  featureIndex: FeatureIndex,
  corpus: readonly BatchSegment[],
): { documents: TokenIds[]; hashes: number[] } {
  const fitsUint16 = featureIndex.terms.length <= 2 ** 16;
  const documents: TokenIds[] = [];
  const hashes: number[] = [];
  core.scope(() => {
    const locator = createColumnLocator(core, featureIndex, corpus);
    corpus.forEach(({ batch, rowIndices }, segmentIndex) => {
      const wordColumns = locator.locateWords(segmentIndex);
      for (const row of rowIndices) {
        const { tokens, hash } = selectTokens(core, getRow(batch.tokens as RaggedArray, row), wordColumns);
        // Tokens take most of the memory during training, so they use 16 bits where possible.
        documents.push(fitsUint16 ? new Uint16Array(tokens) : tokens);
        hashes.push(hash);
      }
    });
  });
  return { documents, hashes };
}

/** Seeds each document by the hash of its tokens, so that its vector does not depend on its position in a corpus. */
export function computeDocumentSeeds(seed: number, hashes: readonly number[]): number[] {
  return hashes.map((hash) => deriveSeed(seed, hash));
}
