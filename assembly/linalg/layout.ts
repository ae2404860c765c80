// Validation and conversion of user-supplied sparse matrices.
import { Span } from "../span";
import { Matrix } from "./matrix";

export function isAscending(indices: Span<i32>, length: i32): bool {
  let entry = 1;
  for (; entry + 4 <= length; entry += 4) {
    if (!i32x4.all_true(i32x4.gt_s(indices.loadVector(entry), indices.loadVector(entry - 1)))) return false;
  }
  for (; entry < length; entry++) if (indices[entry] <= indices[entry - 1]) return false;
  return true;
}

/** Returns the first row that has a duplicate column index, or -1. `marks` must hold one zero per column. */
export function findRowWithDuplicateColumn(matrix: usize, marks: usize): i32 {
  const x = changetype<Matrix>(matrix);
  const lastRowByColumn = Span.wrap<i32>(marks);
  for (let row = 0; row < x.rowCount; row++) {
    const indices = x.indices.from(x.getRowStart(row));
    const length = x.getRowLength(row);
    if (isAscending(indices, length)) continue;
    for (let entry = 0; entry < length; entry++) {
      if (lastRowByColumn[indices[entry]] == row + 1) return row;
      lastRowByColumn[indices[entry]] = row + 1;
    }
  }
  return -1;
}

/** Removes, in place, the entries whose column is `columnCount` or greater. The first offset must be 0. */
export function truncateColumns(matrix: usize, columnCount: i32): void {
  const x = changetype<Matrix>(matrix);
  for (let row = 0, entry = 0, keptCount = 0; row < x.rowCount; row++) {
    for (const end = x.offsets[row + 1]; entry < end; entry++) {
      const column = x.indices[entry];
      x.indices[keptCount] = column;
      x.values[keptCount] = x.values[entry];
      keptCount += i32(column < columnCount);
    }
    x.offsets[row + 1] = keptCount;
  }
}

/** Scatters the entries into `dense`, which must be zero-filled. */
export function convertToDense(matrix: usize, dense: usize): void {
  const x = changetype<Matrix>(matrix);
  for (let row = 0; row < x.rowCount; row++) {
    const cells = Span.wrap<f32>(dense).from(row * x.columnCount);
    for (let entry = x.getRowStart(row), end = x.getRowStart(row + 1); entry < end; entry++)
      cells[x.indices[entry]] = x.values[entry];
  }
}
