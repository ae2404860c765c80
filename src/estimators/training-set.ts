import { mean } from "../util/collections.ts";
import { TenkayError } from "../util/errors.ts";
import { type Centroid, computeCentroid } from "../wasm/linalg/centre.ts";
import { GramCache } from "../wasm/linalg/gram.ts";
import { countEntries } from "../wasm/linalg/multiply.ts";
import { selectHeadColumns, type HeadColumns } from "../wasm/linalg/panels.ts";
import type { Matrix } from "../wasm/matrix.ts";
import { validateMatrix, MAX_SQUARED_NORM } from "./validate-matrix.ts";
import { estimateWorkingBytes } from "./cost.ts";

/** Large enough for the Gram matrix of 20,000 rows. */
const DEFAULT_CACHE_BYTES = 1.5 * 2 ** 30;

export interface TrainingSetOptions {
  /** Each row's group, such as its year. A ranking loss pairs rows only within a group. */
  groups?: Int32Array;
  /** The maximum size of the Gram matrix cache. It affects the time, but not the result. */
  cacheBytes?: number;
  /** Replaces mean(x·x) in the default penalties, so that appended columns do not change the penalty of the others. */
  referenceSquaredNorm?: number;
}

/**
 * A validated matrix and its outcomes, with the statistics and the Gram matrix that all fits on them share. It is valid
 * until the current scope of `x.core` ends.
 */
export class TrainingSet {
  readonly groups?: Int32Array;
  readonly gram: GramCache;
  readonly entryCount: number;
  /** mean(x·x) */
  readonly meanSquaredNorm: number;
  readonly referenceSquaredNorm: number;
  /** The index of the first row with a negative value, or -1. */
  readonly firstNegativeRow: number;
  private readonly squaredNorms: Float64Array;
  private cachedCentre?: Centroid;
  private cachedHead?: HeadColumns;
  readonly x: Matrix;
  readonly y: Float64Array;

  constructor(x: Matrix, y: Float64Array, options: TrainingSetOptions = {}) {
    const { groups, cacheBytes = DEFAULT_CACHE_BYTES } = options;
    this.x = x;
    this.y = y;
    const { runtime, rows, columns } = x;
    if (rows === 0) throw new TenkayError("There are no rows to train on.");
    if (columns === 0) throw new TenkayError("The vectors have no columns. For text, decrease minDf.");
    if (y.length !== rows) throw new TenkayError(`y.length (${y.length}) must equal the row count of x (${rows}).`);
    if (groups && groups.length !== rows)
      throw new TenkayError(`groups.length (${groups.length}) must equal the row count of x (${rows}).`);
    const invalidRow = y.findIndex((outcome) => !(Math.abs(outcome) <= MAX_SQUARED_NORM));
    if (invalidRow >= 0) {
      throw new TenkayError(
        `The outcome of row ${invalidRow + 1} is ${y[invalidRow]}. Replace the value, or remove the row.`,
      );
    }
    const { norms, minima } = validateMatrix(x);
    this.groups = groups;
    this.squaredNorms = norms;
    this.meanSquaredNorm = mean(norms);
    this.referenceSquaredNorm = options.referenceSquaredNorm ?? this.meanSquaredNorm;
    if (this.meanSquaredNorm > 0 && this.meanSquaredNorm < 1 / MAX_SQUARED_NORM) {
      throw new TenkayError("The root mean square of the rows' norms is below 1e-12. Scale the columns up.");
    }
    this.firstNegativeRow = minima.findIndex((value) => value < 0);
    this.entryCount = countEntries(x);
    const availableBytes =
      runtime.freeBytes - estimateWorkingBytes({ rowCount: rows, columnCount: columns, entryCount: this.entryCount });
    this.gram = new GramCache(x, Math.min(cacheBytes, availableBytes), () => this.head);
  }

  get centre(): Centroid {
    return (this.cachedCentre ??= computeCentroid(this.x, this.squaredNorms));
  }

  get head(): HeadColumns {
    return (this.cachedHead ??= selectHeadColumns(this.x, this.centre.mean));
  }
}
