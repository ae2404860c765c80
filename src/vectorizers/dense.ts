import type { DenseData } from "../wasm/matrix.ts";

export function getDenseRow({ columns, values }: DenseData, rowIndex: number): Float32Array {
  return values.subarray(rowIndex * columns, (rowIndex + 1) * columns);
}

export function stackRows(rows: readonly ArrayLike<number>[], columnCount: number): DenseData {
  const values = new Float32Array(rows.length * columnCount);
  rows.forEach((row, rowIndex) => values.set(row, rowIndex * columnCount));
  return { rows: rows.length, columns: columnCount, values };
}

/** Concatenates the defined matrices horizontally. Returns undefined if there are none. */
export function joinColumns(...parts: (DenseData | undefined)[]): DenseData | undefined {
  const matrices = parts.filter((part) => part !== undefined);
  if (matrices.length < 2) return matrices[0];
  const { rows: rowCount } = matrices[0];
  const columnCount = matrices.reduce((total, part) => total + part.columns, 0);
  const values = new Float32Array(rowCount * columnCount);
  for (let rowIndex = 0, offset = 0; rowIndex < rowCount; rowIndex++) {
    for (const part of matrices) {
      values.set(getDenseRow(part, rowIndex), offset);
      offset += part.columns;
    }
  }
  return { rows: rowCount, columns: columnCount, values };
}
