// Computes a tile: the dot products of one panel's rows with another's. It sums the head in integers, then adds the
// tail.
import { Span } from "../span";
import {
  BAND_COLUMNS,
  EntryPair,
  END_OF_TAIL,
  GROUP_ROWS,
  Panel,
  PANEL_ROWS,
  STRIP_COLUMN_BYTES,
  STRIP_ROWS,
} from "./panel";
import { Lanes } from "./vector";

/** The row stride of a tile. It is an odd number of cache lines, which distributes each column over all cache sets. */
export const TILE_STRIDE = PANEL_ROWS;
/** Includes one padding row, to which the tail kernel may add zeros. */
const TILE_LENGTH = (PANEL_ROWS + 1) * TILE_STRIDE;
const STRIP_BYTES = BAND_COLUMNS * STRIP_COLUMN_BYTES;
/** This many dense words of one left group and one right group fit in the L1 cache. */
const DENSE_BLOCK_WORDS = 160;

/** The size of one thread's scratch space for `multiplyPanels`. */
export function getTileScratchBytes(): usize {
  return TILE_LENGTH * sizeof<f32>() + STRIP_BYTES;
}

/** Returns the tile, which has one row per left row. If `left` is `right`, only the lower triangle is valid. */
export function multiplyPanels(left: Panel, right: Panel, scratch: usize, thread: i32): Span<f32> {
  const sums = Span.wrap<i32>(scratch + <usize>thread * getTileScratchBytes());
  const strip = sums.address(TILE_LENGTH);
  sums.clear(((left.rowCount + 3) & ~3) * TILE_STRIDE);
  for (let word = 0; word < left.denseWordCount; word += DENSE_BLOCK_WORDS) {
    for (let first = 0; first < right.rowCount; first += GROUP_ROWS) {
      addDense(sums.from(first), left, left == right ? first : 0, word, right.getDenseRow(first));
    }
  }
  for (let band = 0; band < left.bandCount; band++) {
    for (let first = 0; first < right.rowCount; first += STRIP_ROWS) {
      fillStrip(strip, right, first, band);
      addBand(sums.from(first), left, left == right ? first : 0, band, strip);
    }
  }
  const tile = applyScales(sums, left, right);
  addTail(tile, left, right);
  return tile;
}

/**
 * Multiplies a block of one right group's words by two left rows at a time. The six accumulators fill the registers.
 */
function addDense(tile: Span<i32>, left: Panel, firstRow: i32, word: i32, group: Span<i32>): void {
  const start = group.address(word * GROUP_ROWS);
  const end = group.address(min(left.denseWordCount, word + DENSE_BLOCK_WORDS) * GROUP_ROWS);
  for (let row = firstRow, rowCount = left.rowCount; row < rowCount; row += 2) {
    const sums = tile.address(row * TILE_STRIDE);
    let a = v128.load(sums, 0);
    let b = v128.load(sums, 16);
    let c = v128.load(sums, 32);
    let d = v128.load(sums, 4 * TILE_STRIDE);
    let e = v128.load(sums, 4 * TILE_STRIDE + 16);
    let f = v128.load(sums, 4 * TILE_STRIDE + 32);
    let leftAddress = left.getDenseRow(row).address(word * GROUP_ROWS);
    for (let rightAddress = start; rightAddress < end; rightAddress += 4 * GROUP_ROWS, leftAddress += 4 * GROUP_ROWS) {
      const upper = v128.load32_splat(leftAddress, 0);
      const lower = v128.load32_splat(leftAddress, 4);
      const first = v128.load(rightAddress, 0);
      const second = v128.load(rightAddress, 16);
      const third = v128.load(rightAddress, 32);
      a = Lanes.addProducts16(a, upper, first);
      b = Lanes.addProducts16(b, upper, second);
      c = Lanes.addProducts16(c, upper, third);
      d = Lanes.addProducts16(d, lower, first);
      e = Lanes.addProducts16(e, lower, second);
      f = Lanes.addProducts16(f, lower, third);
    }
    v128.store(sums, a, 0);
    v128.store(sums, b, 16);
    v128.store(sums, c, 32);
    v128.store(sums, d, 4 * TILE_STRIDE);
    v128.store(sums, e, 4 * TILE_STRIDE + 16);
    v128.store(sums, f, 4 * TILE_STRIDE + 32);
  }
}

/** Scatters one band of up to STRIP_ROWS rows into the strip, in column-major order. */
function fillStrip(strip: usize, panel: Panel, first: i32, band: i32): void {
  memory.fill(strip, 0, STRIP_BYTES);
  for (let lane = 0, laneCount = min(STRIP_ROWS, panel.rowCount - first); lane < laneCount; lane++) {
    const segment = panel.getSegments(band).from(first + lane);
    const target = strip + 2 * lane;
    for (let address = segment[0], end = segment[1]; address < end; address += offsetof<EntryPair>()) {
      // A padded pair has the same offset twice, so its zero must be stored first.
      const pair = changetype<EntryPair>(address);
      store<i16>(target + pair.secondOffset, pair.secondValue);
      store<i16>(target + pair.firstOffset, pair.firstValue);
    }
  }
}

/** Multiplies each left entry pair by its two columns of the strip, interleaved. */
function addBand(tile: Span<i32>, left: Panel, firstRow: i32, band: i32, strip: usize): void {
  const segments = left.getSegments(band);
  for (let row = firstRow, rowCount = left.rowCount; row < rowCount; row++) {
    const sums = tile.address(row * TILE_STRIDE);
    let a = v128.load(sums, 0);
    let b = v128.load(sums, 16);
    let c = v128.load(sums, 32);
    let d = v128.load(sums, 48);
    let e = v128.load(sums, 64);
    let f = v128.load(sums, 80);
    for (let address = segments[row], end = segments[row + 1]; address < end; address += offsetof<EntryPair>()) {
      const values = v128.load32_splat(address, offsetof<EntryPair>("firstValue"));
      const first = strip + changetype<EntryPair>(address).firstOffset;
      const second = strip + changetype<EntryPair>(address).secondOffset;
      let p = v128.load(first, 0);
      let q = v128.load(second, 0);
      a = Lanes.addProducts16(a, values, Lanes.zipLow16(p, q));
      b = Lanes.addProducts16(b, values, Lanes.zipHigh16(p, q));
      p = v128.load(first, 16);
      q = v128.load(second, 16);
      c = Lanes.addProducts16(c, values, Lanes.zipLow16(p, q));
      d = Lanes.addProducts16(d, values, Lanes.zipHigh16(p, q));
      p = v128.load(first, 32);
      q = v128.load(second, 32);
      e = Lanes.addProducts16(e, values, Lanes.zipLow16(p, q));
      f = Lanes.addProducts16(f, values, Lanes.zipHigh16(p, q));
    }
    v128.store(sums, a, 0);
    v128.store(sums, b, 16);
    v128.store(sums, c, 32);
    v128.store(sums, d, 48);
    v128.store(sums, e, 64);
    v128.store(sums, f, 80);
  }
}

/** Dequantizes the integer sums in place. */
function applyScales(sums: Span<i32>, left: Panel, right: Panel): Span<f32> {
  const rightScales = right.scales;
  for (let row = 0; row < ((left.rowCount + 3) & ~3); row++) {
    const tileRow = sums.from(row * TILE_STRIDE);
    const leftScale = f32x4.splat(left.scales[row]);
    for (let column = 0, end = right.rowCount; column < end; column += 4) {
      tileRow.storeVector(
        column,
        f32x4.mul(
          f32x4.convert_i32x4_s(tileRow.loadVector(column)),
          f32x4.mul(leftScale, rightScales.loadVector(column)),
        ),
      );
    }
  }
  return changetype<Span<f32>>(sums);
}

/** Adds an outer product for each tail column that occurs in both panels. */
function addTail(tile: Span<f32>, left: Panel, right: Panel): void {
  for (let i = 0, j = 0; ;) {
    const leftColumn = left.tailColumns[i];
    const rightColumn = right.tailColumns[j];
    if (leftColumn == rightColumn) {
      if (leftColumn == END_OF_TAIL) return;
      let entry = right.tailStarts[j];
      const end = right.tailStarts[j + 1];
      do Tail.addOuterProduct(tile, left, i, right, entry, end - entry);
      while ((entry += 4) < end);
    }
    i += <i32>(leftColumn <= rightColumn);
    j += <i32>(rightColumn <= leftColumn);
  }
}

class Tail {
  /** Adds a left column times four right entries. Entries past `count` add zero, which is cheaper than a branch. */
  @inline static addOuterProduct(
    tile: Span<f32>,
    left: Panel,
    columnIndex: i32,
    right: Panel,
    first: i32,
    count: i32,
  ): void {
    const factors = v128.and(right.tailValues.loadVector(first), i32x4.gt_s(i32x4.splat(count), i32x4(0, 1, 2, 3)));
    const a = tile.from(right.tailRows[first]);
    const b = tile.from(right.tailRows[first + 1]);
    const c = tile.from(right.tailRows[first + 2]);
    const d = tile.from(right.tailRows[first + 3]);
    const leftRows = left.tailRows;
    const values = left.tailValues;
    let entry = left.tailStarts[columnIndex];
    const end = left.tailStarts[columnIndex + 1];
    let rowOffset = <i32>leftRows[entry] * TILE_STRIDE;
    do {
      const nextRowOffset = <i32>leftRows[entry + 1] * TILE_STRIDE;
      const products = f32x4.mul(factors, v128.load32_splat(values.address(entry)));
      const p = a[rowOffset] + f32x4.extract_lane(products, 0);
      const q = b[rowOffset] + f32x4.extract_lane(products, 1);
      const r = c[rowOffset] + f32x4.extract_lane(products, 2);
      const s = d[rowOffset] + f32x4.extract_lane(products, 3);
      // An entry past `count` may alias the row of an earlier entry, so the earlier entry must be stored last.
      d[rowOffset] = s;
      c[rowOffset] = r;
      b[rowOffset] = q;
      a[rowOffset] = p;
      rowOffset = nextRowOffset;
    } while (++entry < end);
  }
}
