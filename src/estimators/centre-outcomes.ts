import { mean, range } from "../util/collections.ts";

/** Subtracts from each outcome the mean of its group. A row whose `rowMask` is 0 is ignored, and its result is 0. */
export function centreWithinGroups(y: Float64Array, groups?: Int32Array, rowMask?: Float64Array): Float64Array {
  const centred = new Float64Array(y.length);
  const includedRows = range(0, y.length).filter((row) => rowMask?.[row] !== 0);
  for (const rows of Map.groupBy(includedRows, (row) => groups?.[row]).values()) {
    const groupMean = mean(rows.map((row) => y[row]));
    for (const row of rows) centred[row] = y[row] - groupMean;
  }
  return centred;
}
