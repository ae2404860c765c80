import { Matrix, type MatrixData } from "../matrix.ts";
import { type KernelParameters, loadKernel } from "./gram.ts";
import { toSparse } from "./layout.ts";
import { type HeadColumns, PanelPacker, PANEL_ROWS } from "./panels.ts";

/** Rows and support vectors are both packed in batches, which bounds memory use. */
export const ROW_BATCH_SIZE = 16 * PANEL_ROWS;
export const SUPPORT_BATCH_SIZE = 8 * PANEL_ROWS;

/** Σ coefficients[k] · K(support row k, ·) */
export interface KernelExpansion {
  support: MatrixData;
  coefficients: Float64Array;
  kernel: KernelParameters;
  head: HeadColumns;
}

export function evaluateKernelExpansion(
  { support, coefficients, kernel, head }: KernelExpansion,
  x: Matrix,
): Float64Array {
  const { runtime } = x;
  const scores = new Float64Array(x.rows);
  runtime.scope(() => {
    const packer = new PanelPacker(runtime, head);
    const kernelPointer = loadKernel(runtime, kernel);
    const factors = runtime.zeros(Float64Array, coefficients.length + 4);
    factors.view.set(coefficients);
    forEachBatch(x.rows, ROW_BATCH_SIZE, (start, end) => {
      const rowCount = end - start;
      const batch = x.slice(start, end);
      // Packing a dense matrix directly requires a head that lists every column in order.
      const rowPanels = packer.packAll("offsets" in support ? toSparse(batch) : batch);
      forEachBatch(support.rows, SUPPORT_BATCH_SIZE, (first, last) => {
        const supportPanels = packer.packAll(Matrix.load(runtime, sliceRows(support, first, last)));
        const sums = runtime.allocate(Float64Array, supportPanels.length * rowCount);
        const operands = [
          rowPanels.pointer,
          rowCount,
          supportPanels.pointer,
          kernelPointer,
          factors.subarray(first).pointer,
        ] as const;
        runtime.runParallel(
          "sumKernelTile",
          rowPanels.length * supportPanels.length,
          ...operands,
          sums.pointer,
          packer.tileScratch,
        );
        sums.view.forEach((sum, index) => (scores[start + (index % rowCount)] += sum));
      });
    });
  });
  return scores;

  function forEachBatch(length: number, batchSize: number, callback: (start: number, end: number) => void): void {
    for (let start = 0; start < length; start += batchSize)
      runtime.scope(() => callback(start, Math.min(length, start + batchSize)));
  }
}

function sliceRows(data: MatrixData, start: number, end: number): MatrixData {
  const { columns, values } = data;
  const rows = end - start;
  if (!("offsets" in data)) return { rows, columns, values: values.subarray(start * columns, end * columns) };
  const [first, last] = [data.offsets[start], data.offsets[end]];
  const offsets = data.offsets.slice(start, end + 1).map((offset) => offset - first);
  return { rows, columns, offsets, indices: data.indices.subarray(first, last), values: values.subarray(first, last) };
}

/** Copies the rows at `rowIndices` to the JavaScript heap. */
export function readRows({ columns, values, sparse }: Matrix, rowIndices: number[]): MatrixData {
  const starts = sparse?.offsets.view;
  const getRowStart = (row: number): number => (starts ? starts[row] : row * columns);
  const offsets = new Uint32Array(rowIndices.length + 1);
  rowIndices.forEach((row, index) => (offsets[index + 1] = offsets[index] + getRowStart(row + 1) - getRowStart(row)));
  const gather = <T extends Float32Array | Uint32Array>(source: T, target: T): T => {
    rowIndices.forEach((row, index) =>
      target.set(source.subarray(getRowStart(row), getRowStart(row + 1)), offsets[index]),
    );
    return target;
  };
  const entryCount = offsets[rowIndices.length];
  const dense = { rows: rowIndices.length, columns, values: gather(values.view, new Float32Array(entryCount)) };
  return sparse ? { ...dense, offsets, indices: gather(sparse.indices.view, new Uint32Array(entryCount)) } : dense;
}
