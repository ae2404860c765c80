import type { WasmArray } from "../wasm-array.ts";
import type { WasmRuntime } from "../runtime.ts";
import type { Matrix } from "../matrix.ts";
import type { LinearCoefficients } from "../solvers/problem.ts";
import { loadMatrixDescriptor, countEntries, reducePartialSums } from "./multiply.ts";
import { type HeadColumns, loadHead, PanelPacker, PANEL_ROWS } from "./panels.ts";

/** The linear kernel if `gamma` is 0, otherwise exp(-γ‖a - b‖²) - shift. */
export interface KernelParameters {
  gamma: number;
  shift: number;
}

export const LINEAR_KERNEL: KernelParameters = { gamma: 0, shift: 0 };

/** Must equal SCORES_PER_CHUNK in assembly/linalg/kernel.ts. */
const SCORES_PER_CHUNK = 1024;
/** Above this row count, computing Gram rows on demand is cheaper than filling the matrix, unless the rows are long. */
const MAX_EAGER_ROWS = 2048;
const LONG_ROW_ENTRIES = 200;

export const computeGramStride = (rowCount: number): number => Math.ceil(rowCount / 16) * 16;

/** Returns the number of Gram rows that fit in `cacheBytes`, but at least one panel, which a solver requires. */
export function computeGramCapacity(rowCount: number, cacheBytes: number): number {
  return Math.min(rowCount, Math.max(PANEL_ROWS, Math.floor(cacheBytes / (4 * computeGramStride(rowCount)))));
}

/** Returns an upper bound on the size of a matrix's panels, including the entries that centring adds. */
export function estimatePanelBytes(rowCount: number, columnCount: number, entryCount: number): number {
  return 5.7 * entryCount + 8 * Math.min(entryCount, Math.ceil(rowCount / PANEL_ROWS) * columnCount) + 512 * rowCount;
}

export function loadKernel(runtime: WasmRuntime, { gamma, shift }: KernelParameters): number {
  return runtime.copy(Float32Array, [gamma, shift]).pointer;
}

/**
 * A cache of the dot products between a matrix's rows. Its size does not affect results. The constructor reserves the
 * memory in the current scope, so that any inner scope can fill it; reserved pages cost nothing until written.
 */
export class GramCache {
  readonly pointer: number;
  readonly stride: number;
  private readonly slotByRow: WasmArray<Int32Array>;
  private readonly norms: WasmArray<Float32Array>;
  private readonly scales: WasmArray<Float32Array>;
  /** For each slot, the row that it holds and the last request that used it. */
  private readonly rowBySlot: Int32Array;
  private readonly lastRequestBySlot: Float64Array;
  private requestCount = 0;
  private clockHand = 0;
  private isComplete = false;
  private source?: { packer: PanelPacker; panels: WasmArray<Uint32Array> };
  readonly x: Matrix;
  private readonly getHead: () => HeadColumns;

  constructor(x: Matrix, cacheBytes: number, getHead: () => HeadColumns) {
    this.x = x;
    this.getHead = getHead;
    const { runtime, rows } = x;
    const capacity = computeGramCapacity(rows, cacheBytes);
    this.stride = computeGramStride(rows);
    this.rowBySlot = new Int32Array(capacity).fill(-1);
    this.lastRequestBySlot = new Float64Array(capacity);
    this.slotByRow = runtime.copy(Int32Array, new Int32Array(rows).fill(-1));
    this.norms = runtime.zeros(Float32Array, this.stride);
    this.scales = runtime.allocate(Float32Array, rows);
    const products = runtime.allocate(Float32Array, capacity * this.stride);
    const fields = [rows, this.stride, this.slotByRow.pointer, products.pointer, this.norms.pointer];
    this.pointer = runtime.copy(Uint32Array, fields).pointer;
  }

  /** Runs `callback` in a new scope, within which it may call `ensureRows` and `addRows`. */
  use<T>(callback: () => T): T {
    const { runtime, rows } = this.x;
    const shouldFillEagerly = rows <= MAX_EAGER_ROWS || countEntries(this.x) >= LONG_ROW_ENTRIES * rows;
    return runtime.scope(() => {
      if (this.isComplete) return callback();
      const packer = new PanelPacker(runtime, this.getHead());
      if (this.rowBySlot.length === rows && shouldFillEagerly) runtime.scope(() => this.fillAll(packer));
      else this.source = { packer, panels: this.pack(packer) };
      try {
        return callback();
      } finally {
        this.source = undefined;
      }
    });
  }

  /** Computes those of `rows` that are not cached. It accepts at most PANEL_ROWS rows. */
  ensureRows(rows: WasmArray<Int32Array>): void {
    if (!this.source) return;
    const { packer, panels } = this.source;
    const { runtime } = this.x;
    const missing = this.assignSlots(rows.view);
    if (missing.length === 0) return;
    runtime.scope(() => {
      const missingRows = runtime.copy(Int32Array, missing);
      const requestedPanels = packer.pack(this.x, missingRows).pointer;
      runtime.runParallel(
        "fillGramRows",
        panels.length,
        this.pointer,
        panels.pointer,
        requestedPanels,
        missingRows.pointer,
        packer.tileScratch,
      );
    });
  }

  /** scores += Σ factors[k] · K(rows[k], ·). `scores` must have `stride` elements. */
  addRows(
    scores: WasmArray<Float64Array>,
    kernel: KernelParameters,
    rows: WasmArray<Int32Array>,
    factors: WasmArray<Float64Array>,
  ): void {
    const { runtime } = this.x;
    const chunkCount = Math.ceil(this.x.rows / SCORES_PER_CHUNK);
    runtime.scope(() => {
      const operator = [this.pointer, loadKernel(runtime, kernel)] as const;
      const scratch = runtime.allocate(Float32Array, runtime.threadCount * 4 * SCORES_PER_CHUNK).pointer;
      for (let first = 0; first < rows.length; first += PANEL_ROWS) {
        const batch = rows.subarray(first, Math.min(rows.length, first + PANEL_ROWS));
        const terms = [batch.pointer, factors.subarray(first).pointer, batch.length] as const;
        this.ensureRows(batch);
        runtime.runParallel("addKernelRows", chunkCount, ...operator, ...terms, scores.pointer, scratch);
      }
    });
  }

  /** scores = K · coefficients */
  multiplyInto(scores: WasmArray<Float64Array>, kernel: KernelParameters, coefficients: WasmArray<Float64Array>): void {
    const { runtime } = this.x;
    runtime.scope(() => {
      const rows = runtime.allocate(Int32Array, this.x.rows);
      const factors = runtime.allocate(Float64Array, this.x.rows);
      const count = runtime.abi.listNonZeros(coefficients.pointer, this.x.rows, rows.pointer, factors.pointer);
      scores.view.fill(0);
      this.addRows(scores, kernel, rows.subarray(0, count), factors);
    });
  }

  /**
   * Returns the weights and intercept that are equivalent to Σ coefficients[k] · K(k, ·). Call it after `use`. It sums
   * the quantized rows, because the terms of a solution largely cancel and would otherwise leave the quantization
   * error.
   */
  computeLinearCoefficients(coefficients: Float64Array): LinearCoefficients {
    const { x } = this;
    const { runtime } = x;
    const head = this.getHead();
    return runtime.scope(() => {
      const centres = new Float32Array(x.columns).fill(NaN);
      head.columns.forEach((column, index) => (centres[column] = head.centres.at(index) ?? 0));
      const quantization = [
        loadHead(runtime, head),
        runtime.copy(Float32Array, centres).pointer,
        this.scales.pointer,
      ] as const;
      const terms = [loadMatrixDescriptor(x), runtime.copy(Float64Array, coefficients).pointer] as const;
      const scratch = runtime.allocate(Float32Array, runtime.threadCount * (x.columns + 4)).pointer;
      const sum = runtime.allocate(Float64Array, x.columns);
      reducePartialSums(sum, x, (partCount, sums) =>
        runtime.runParallel("combineQuantizedRows", partCount, partCount, ...terms, sums, ...quantization, scratch),
      );
      const weights = sum.read();
      return {
        weights,
        intercept: head.centres.reduce((total, centre, index) => total - centre * weights[head.columns[index]], 0),
      };
    });
  }

  private pack(packer: PanelPacker): WasmArray<Uint32Array> {
    const panels = packer.packAll(this.x);
    this.x.runtime.abi.copyNormsAndScales(panels.pointer, panels.length, this.norms.pointer, this.scales.pointer);
    return panels;
  }

  private fillAll(packer: PanelPacker): void {
    const panels = this.pack(packer);
    const tileCount = (panels.length * (panels.length + 1)) / 2;
    this.slotByRow.view.set(this.rowBySlot.map((_, row) => row));
    this.x.runtime.runParallel("fillGram", tileCount, this.pointer, panels.pointer, packer.tileScratch);
    this.isComplete = true;
  }

  /** Assigns a slot to each uncached row, evicting by the clock (second-chance) algorithm, and returns those rows. */
  private assignSlots(rows: Int32Array): number[] {
    const { rowBySlot, lastRequestBySlot } = this;
    const slotByRow = this.slotByRow.view;
    const request = ++this.requestCount;
    const missing: number[] = [];
    for (const row of rows) {
      if (slotByRow[row] < 0) missing.push(row);
      else lastRequestBySlot[slotByRow[row]] = request;
    }
    for (const row of missing) {
      for (; lastRequestBySlot[this.clockHand] > 0; this.clockHand = (this.clockHand + 1) % rowBySlot.length) {
        if (lastRequestBySlot[this.clockHand] < request) lastRequestBySlot[this.clockHand] = 0;
      }
      if (rowBySlot[this.clockHand] >= 0) slotByRow[rowBySlot[this.clockHand]] = -1;
      rowBySlot[this.clockHand] = row;
      lastRequestBySlot[this.clockHand] = request;
      slotByRow[row] = this.clockHand;
    }
    return missing;
  }
}
