// Rows of the Gram matrix of the training data. Every kernel, model and hyperparameter setting shares them.
import { Span } from "../span";
import { Panel, PANEL_ROWS } from "./panel";
import { multiplyPanels, TILE_STRIDE } from "./tile";

/** Five 32-bit fields that the host writes. The host also assigns rows to slots. */
@unmanaged
export class GramCache {
  rowCount: i32;
  /** The length of a slot: `rowCount` rounded up to a multiple of 16. */
  stride: i32;
  slotByRow: Span<i32>;
  products: Span<f32>;
  norms: Span<f32>;

  @inline getRow(row: i32): Span<f32> {
    return this.products.from(this.slotByRow[row] * this.stride);
  }

  computeMeanNorm(): f64 {
    let sum: f64 = 0;
    for (let row = 0; row < this.rowCount; row++) sum += this.norms[row];
    return sum / this.rowCount;
  }
}

/** Concatenates the squared norms and quantization scales of the panels' rows. */
export function copyNormsAndScales(panels: usize, panelCount: i32, norms: usize, scales: usize): void {
  for (let index = 0; index < panelCount; index++) {
    const panel = Span.wrap<Panel>(panels)[index];
    const offset = <usize>index * PANEL_ROWS * sizeof<f32>();
    Span.wrap<f32>(norms + offset).copy(panel.norms, panel.rowCount);
    Span.wrap<f32>(scales + offset).copy(panel.scales, panel.rowCount);
  }
}

/** Computes tile number `chunk` of the lower triangle, and its transpose. Every row must have a slot. */
export function fillGram(chunk: i32, thread: i32, pointer: usize, panels: usize, scratch: usize): void {
  const gram = changetype<GramCache>(pointer);
  const i = <i32>((Math.sqrt(8 * <f64>chunk + 1) - 1) / 2);
  const j = chunk - (i * (i + 1)) / 2;
  const left = Span.wrap<Panel>(panels)[i];
  const right = Span.wrap<Panel>(panels)[j];
  const tile = multiplyPanels(left, right, scratch, thread);
  if (i == j) mirrorLowerTriangle(tile, left.rowCount);
  else
    for (let row = 0; row < right.rowCount; row++)
      copyColumn(gram.getRow(j * PANEL_ROWS + row), i, tile, row, left.rowCount);
  for (let row = 0; row < left.rowCount; row++) {
    const target = gram.getRow(i * PANEL_ROWS + row).from(j * PANEL_ROWS);
    const tileRow = tile.from(row * TILE_STRIDE);
    for (let column = 0; column < right.rowCount; column += 4) target.storeVector(column, tileRow.loadVector(column));
  }
}

/** Computes the products of panel number `chunk` with `rows`, which are packed in the first of `requestedPanels`. */
export function fillGramRows(
  chunk: i32,
  thread: i32,
  pointer: usize,
  panels: usize,
  requestedPanels: usize,
  rows: usize,
  scratch: usize,
): void {
  const left = Span.wrap<Panel>(panels)[chunk];
  const right = Span.wrap<Panel>(requestedPanels)[0];
  const tile = multiplyPanels(left, right, scratch, thread);
  for (let index = 0; index < right.rowCount; index++) {
    copyColumn(changetype<GramCache>(pointer).getRow(Span.wrap<i32>(rows)[index]), chunk, tile, index, left.rowCount);
  }
}

function copyColumn(gramRow: Span<f32>, panel: i32, tile: Span<f32>, column: i32, length: i32): void {
  const target = gramRow.from(panel * PANEL_ROWS);
  for (let row = 0; row < length; row += 4) {
    const source = tile.address(row * TILE_STRIDE + column);
    let vector = v128.load32_zero(source);
    vector = v128.load32_lane(source, vector, 1, 4 * TILE_STRIDE);
    vector = v128.load32_lane(source, vector, 2, 8 * TILE_STRIDE);
    target.storeVector(row, v128.load32_lane(source, vector, 3, 12 * TILE_STRIDE));
  }
}

function mirrorLowerTriangle(tile: Span<f32>, size: i32): void {
  for (let row = 1; row < size; row++) {
    for (let column = 0; column < row; column++) tile[column * TILE_STRIDE + row] = tile[row * TILE_STRIDE + column];
  }
}
