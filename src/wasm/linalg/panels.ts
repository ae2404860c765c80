import type { WasmArray } from "../wasm-array.ts";
import type { WasmRuntime } from "../runtime.ts";
import type { Matrix } from "../matrix.ts";
import { loadMatrixDescriptor } from "./multiply.ts";

export const PANEL_ROWS = 240;
/** The densities from which a column is cheaper in a band than in the tail, and cheaper still when stored densely. */
const MIN_BANDED_DENSITY = 0.075;
const MIN_DENSE_DENSITY = 0.5;
/** Dense columns are packed this many at a time. */
const DENSE_COLUMN_ALIGNMENT = 8;
const MAX_SAMPLED_ROWS = 512;

/** The frequent columns, with the dense ones first, and the means of the dense ones. See assembly/linalg/panel.ts. */
export interface HeadColumns {
  columns: Uint32Array;
  centres: Float32Array;
}

/** Estimates the fraction of rows that have an entry in each column, from evenly spaced rows. */
function estimateColumnDensities(x: Matrix): Float32Array {
  const { runtime, rows, columns } = x;
  if (!x.sparse) return new Float32Array(columns).fill(1);
  const step = Math.ceil(rows / MAX_SAMPLED_ROWS);
  return runtime.scope(() => {
    const counts = runtime.zeros(Int32Array, columns);
    runtime.abi.countColumnEntries(loadMatrixDescriptor(x), step, counts.pointer);
    const sampleCount = Math.ceil(rows / step);
    const densities = new Float32Array(counts.view);
    for (let column = 0; column < columns; column++) densities[column] /= sampleCount;
    return densities;
  });
}

export function selectHeadColumns(x: Matrix, centre: Float64Array): HeadColumns {
  const densities = estimateColumnDensities(x);
  const dense: number[] = [];
  const banded: number[] = [];
  for (let column = 0; column < x.columns; column++) {
    if (densities[column] >= MIN_BANDED_DENSITY) (densities[column] >= MIN_DENSE_DENSITY ? dense : banded).push(column);
  }
  return {
    columns: Uint32Array.from(dense.concat(banded)),
    centres: Float32Array.from(dense, (column) => centre[column]),
  };
}

/** Writes the struct that describes the head to the kernels, in the current scope, and returns its address. */
export function loadHead(runtime: WasmRuntime, { columns, centres }: HeadColumns): number {
  const padded = runtime.zeros(Float32Array, centres.length + DENSE_COLUMN_ALIGNMENT);
  padded.view.set(centres);
  const columnArray = runtime.copy(Uint32Array, columns);
  const denseCount = Math.min(
    columns.length,
    Math.ceil(centres.length / DENSE_COLUMN_ALIGNMENT) * DENSE_COLUMN_ALIGNMENT,
  );
  return runtime.copy(Uint32Array, [columns.length, denseCount, padded.pointer, columnArray.pointer]).pointer;
}

/** Packs rows into panels for multiplication. The packer and its panels are allocated in the current scope. */
export class PanelPacker {
  /** The address of the scratch space for multiplying panels. */
  readonly tileScratch: number;
  private readonly head: number;
  private readonly runtime: WasmRuntime;

  constructor(runtime: WasmRuntime, head: HeadColumns) {
    this.runtime = runtime;
    this.head = loadHead(runtime, head);
    this.tileScratch = runtime.allocate(Uint8Array, runtime.threadCount * runtime.abi.getTileScratchBytes()).pointer;
  }

  /** Packs `rows` of `x` and returns the addresses of the panels. */
  pack(x: Matrix, rows: WasmArray<Int32Array>): WasmArray<Uint32Array> {
    const { runtime, head } = this;
    const matrix = loadMatrixDescriptor(x);
    const panels = runtime.allocate(Uint32Array, Math.ceil(rows.length / PANEL_ROWS));
    for (let panel = 0; panel < panels.length; panel++) {
      const panelRows = rows.subarray(panel * PANEL_ROWS, Math.min(rows.length, (panel + 1) * PANEL_ROWS));
      const { pointer } = runtime.allocate(
        Uint8Array,
        runtime.abi.computePanelBytes(matrix, head, panelRows.pointer, panelRows.length) >>> 0,
      );
      panels.view[panel] = pointer;
    }
    runtime.scope(() => {
      const scratch = runtime.allocate(Int32Array, runtime.threadCount * x.columns).pointer;
      runtime.runParallel("packPanel", panels.length, matrix, head, rows.pointer, rows.length, panels.pointer, scratch);
    });
    return panels;
  }

  packAll(x: Matrix): WasmArray<Uint32Array> {
    const rows = new Int32Array(x.rows).map((_, row) => row);
    return this.pack(x, this.runtime.copy(Int32Array, rows));
  }
}
