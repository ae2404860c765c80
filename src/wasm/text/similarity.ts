import { range } from "../../util/collections.ts";
import type { Matrix, SparseLayout } from "../matrix.ts";

export interface Similarity {
  cosine: number;
  jaccard: number;
}

/** Compares rows 0 and 1 of a sparse matrix, then rows 2 and 3, and so on. */
export function compareRowPairs({ runtime, rows, columns, values, sparse }: Matrix): Similarity[] {
  const { offsets, indices } = sparse as SparseLayout;
  return runtime.scope(() => {
    const [dense, out] = [runtime.zeros(Float32Array, columns), runtime.allocate(Float64Array, 2)];
    return range(0, rows / 2).map((pair) => {
      runtime.abi.compareRows(offsets.pointer, indices.pointer, values.pointer, 2 * pair, dense.pointer, out.pointer);
      const [cosine, jaccard] = out.view;
      return { cosine, jaccard };
    });
  });
}
