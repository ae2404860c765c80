import { TenkayError } from "../util/errors.ts";
import { measureRows } from "../wasm/linalg/multiply.ts";
import type { Matrix } from "../wasm/matrix.ts";

/**
 * Dot products between rows are 32-bit floats. This bound and its reciprocal leave a margin against overflow and
 * underflow.
 */
export const MAX_SQUARED_NORM = 1e24;

/**
 * Returns each row's squared norm and minimum value.
 * @throws TenkayError if the shape is inconsistent, or a row has an out-of-range index, a non-finite value or too large
 * a norm.
 */
export function validateMatrix(x: Matrix): ReturnType<typeof measureRows> {
  validateShape(x);
  const statistics = measureRows(x);
  const row = statistics.norms.findIndex((squaredNorm) => !(squaredNorm >= 0 && squaredNorm <= MAX_SQUARED_NORM));
  if (row < 0) return statistics;
  const squaredNorm = statistics.norms[row];
  const reason =
    squaredNorm < 0
      ? `has a column index outside the range 0 to ${x.columns - 1}. Check the column count`
      : Number.isFinite(squaredNorm)
        ? `has a norm of ${Math.sqrt(squaredNorm).toPrecision(2)}, and the limit is 1e12. Scale the columns down`
        : "contains NaN or an infinite value. Replace the value, or remove the row";
  throw new TenkayError(`Row ${row + 1} of the vectors ${reason}.`);
}

function validateShape({ rows, columns, values, sparse }: Matrix): void {
  if (!sparse) {
    if (values.length === rows * columns) return;
    throw new TenkayError(`values.length (${values.length}) must equal rows × columns (${rows} × ${columns}).`);
  }
  const offsets = sparse.offsets.view;
  if (offsets.length !== rows + 1) {
    throw new TenkayError(`offsets.length (${offsets.length}) must equal rows + 1 (${rows + 1}).`);
  }
  const entryCount = Math.min(values.length, sparse.indices.length);
  for (let row = 0; row < rows; row++) {
    if (offsets[row] <= offsets[row + 1] && offsets[row + 1] <= entryCount) continue;
    const span = `runs from offset ${offsets[row]} to ${offsets[row + 1]}`;
    throw new TenkayError(
      `Row ${row + 1} ${span}. Offsets must be non-decreasing and at most the entry count (${entryCount}).`,
    );
  }
}
