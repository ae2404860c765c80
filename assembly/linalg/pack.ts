// Packs rows into the format of panel.ts. Each row's head is scattered into a dense buffer, then quantized and stored.
import { Simd32x4 } from "../simd32x4";
import { Span } from "../span";
import { addRowToColumnCounts } from "./multiply";
import {
  BAND_COLUMNS,
  EntryPair,
  END_OF_TAIL,
  GROUP_ROWS,
  HeadColumns,
  Panel,
  PANEL_ROWS,
  STRIP_COLUMN_BYTES,
} from "./panel";
import { ROUNDING_BIAS, computeQuantizationScale } from "./quantization";
import { Matrix } from "./matrix";
import { Workspace } from "./workspace";

/** Banded columns are scanned in blocks of this size, so the dense buffer is padded with this many zeros. */
const MASK_COLUMNS = 64;

function countEntries(x: Matrix, rows: Span<i32>, panelRowCount: i32): i32 {
  let entryCount = 0;
  for (let index = 0; index < panelRowCount && !x.isDense; index++) entryCount += x.getRowLength(rows[index]);
  return entryCount;
}

function computeDenseLength(head: HeadColumns, rowCount: i32): i32 {
  return ((rowCount + GROUP_ROWS - 1) / GROUP_ROWS) * GROUP_ROWS * head.denseWordCount;
}

/** Returns an upper bound on a panel's size, which assumes that every entry is in the tail. */
export function computePanelBytes(matrix: usize, headPointer: usize, rows: usize, panelRowCount: i32): usize {
  const x = changetype<Matrix>(matrix);
  const head = changetype<HeadColumns>(headPointer);
  const entryCount = countEntries(x, Span.wrap<i32>(rows), panelRowCount);
  return (
    Workspace.headerSize<Panel>() +
    Workspace.alignedSize<f32>(PANEL_ROWS) * 2 +
    Workspace.alignedSize<i32>(computeDenseLength(head, panelRowCount)) +
    Workspace.alignedSize<i32>((panelRowCount + 2) * head.bandCount) * 3 +
    Workspace.alignedSize<i32>(min(entryCount, x.columnCount) + 1) * 2 +
    Workspace.alignedSize<u8>(entryCount + head.size) +
    Workspace.alignedSize<f32>(entryCount + head.size + MASK_COLUMNS)
  );
}

/** Packs row range `chunk` of `rowList` at `panels[chunk]`. Each thread needs one i32 of scratch per column. */
export function packPanel(
  chunk: i32,
  thread: i32,
  matrix: usize,
  headPointer: usize,
  rowList: usize,
  rowCount: i32,
  panels: usize,
  scratch: usize,
): void {
  const x = changetype<Matrix>(matrix);
  const head = changetype<HeadColumns>(headPointer);
  const rows = Span.wrap<i32>(rowList).from(chunk * PANEL_ROWS);
  const panelRowCount = min(PANEL_ROWS, rowCount - chunk * PANEL_ROWS);
  const cursors = Span.wrap<i32>(scratch).from(thread * x.columnCount);
  cursors.clear(x.columnCount);
  for (let row = 0; row < panelRowCount && !x.isDense; row++) addRowToColumnCounts(x, rows[row], cursors);

  const panel = Workspace.create<Panel>(Span.wrap<usize>(panels)[chunk]);
  panel.rowCount = panelRowCount;
  panel.bandCount = head.bandCount;
  panel.denseWordCount = head.denseWordCount;
  panel.norms = panel.allocateZeros<f32>(PANEL_ROWS);
  panel.scales = panel.allocateZeros<f32>(PANEL_ROWS);
  panel.dense = panel.allocate<i32>(computeDenseLength(head, panelRowCount));
  allocateBands(panel, head, cursors);
  const tailLength = buildTailIndex(
    panel,
    cursors,
    x.columnCount,
    min(countEntries(x, rows, panelRowCount), x.columnCount),
  );
  panel.tailRows = panel.allocate<u8>(tailLength + head.size);
  panel.tailValues = panel.allocate<f32>(tailLength + head.size + MASK_COLUMNS);

  const headValues = panel.tailValues.from(tailLength);
  for (let index = 0; index < head.size; index++) cursors[head.columns[index]] = tailLength + index;
  for (let row = 0; row < panelRowCount; row++) {
    headValues.clear(head.size + MASK_COLUMNS);
    if (x.isDense) headValues.copy(x.values.from(x.getRowStart(rows[row])), x.columnCount);
    else scatterRow(panel, row, x, rows[row], cursors, tailLength);
    packHead(panel, row, head, headValues);
  }
  addTailNorms(panel, tailLength);
}

/** Allocates each band, allowing one padding entry per row, and zeroes the counts of the head's columns. */
function allocateBands(panel: Panel, head: HeadColumns, counts: Span<i32>): void {
  panel.segments = panel.allocate<usize>((panel.rowCount + 1) * panel.bandCount);
  let pairCount = 0;
  for (let band = 0; band < panel.bandCount; band++) {
    const first = head.denseCount + band * BAND_COLUMNS;
    let entryCount = panel.rowCount;
    for (let index = first; index < min(head.size, first + BAND_COLUMNS); index++)
      entryCount += counts[head.columns[index]];
    panel.getSegments(band)[0] = panel.nextAddress + <usize>pairCount * offsetof<EntryPair>();
    pairCount += entryCount >> 1;
  }
  panel.allocate<u64>(pairCount);
  for (let index = 0; index < head.size; index++) counts[head.columns[index]] = 0;
}

/** Converts `counts` to the start offset of each tail column, and returns the number of tail entries. */
function buildTailIndex(panel: Panel, counts: Span<i32>, columnCount: i32, maxColumnCount: i32): i32 {
  const tailColumns = (panel.tailColumns = panel.allocate<i32>(maxColumnCount + 1));
  const tailStarts = (panel.tailStarts = panel.allocate<i32>(maxColumnCount + 1));
  let tailColumnCount = 0;
  let offset = 0;
  for (let column = 0; column < columnCount; column++) {
    const count = counts[column];
    counts[column] = offset;
    tailColumns[tailColumnCount] = column;
    tailStarts[tailColumnCount] = offset;
    tailColumnCount += <i32>(count > 0);
    offset += count;
  }
  tailColumns[tailColumnCount] = END_OF_TAIL;
  tailStarts[tailColumnCount] = offset;
  return offset;
}

/** Writes each entry at its column's cursor. Cursors of head columns, which are `headStart` or more, do not advance. */
function scatterRow(panel: Panel, panelRow: i32, x: Matrix, row: i32, cursors: Span<i32>, headStart: i32): void {
  const tailRows = panel.tailRows;
  const values = panel.tailValues;
  const indices = x.indices;
  const source = x.values;
  const end = x.getRowStart(row + 1);
  let entry = x.getRowStart(row);
  for (; entry + 4 <= end; entry += 4) {
    const addresses = Simd32x4.computeAddresses<i32>(cursors, indices.loadVector(entry));
    const entryValues = source.loadVector(entry);
    const positions = Simd32x4.gather(addresses);
    Simd32x4.scatter(addresses, i32x4.sub(positions, i32x4.lt_s(positions, i32x4.splat(headStart))));
    Simd32x4.scatter(Simd32x4.computeAddresses<f32>(values, positions), entryValues);
    tailRows[i32x4.extract_lane(positions, 0)] = <u8>panelRow;
    tailRows[i32x4.extract_lane(positions, 1)] = <u8>panelRow;
    tailRows[i32x4.extract_lane(positions, 2)] = <u8>panelRow;
    tailRows[i32x4.extract_lane(positions, 3)] = <u8>panelRow;
  }
  for (; entry < end; entry++) {
    const column = indices[entry];
    const position = cursors[column];
    cursors[column] = position + <i32>(position < headStart);
    tailRows[position] = <u8>panelRow;
    values[position] = source[entry];
  }
}

function packHead(panel: Panel, row: i32, head: HeadColumns, headValues: Span<f32>): void {
  for (let index = 0; index < head.denseCount; index += 4) {
    headValues.storeVector(index, f32x4.sub(headValues.loadVector(index), head.centres.loadVector(index)));
  }
  const scale = computeQuantizationScale(headValues, head.size);
  const roundingBias = ROUNDING_BIAS * scale;
  let squares = packDense(panel.getDenseRow(row), headValues, head.denseCount, roundingBias);
  for (let band = 0; band < panel.bandCount; band++) {
    const first = head.denseCount + band * BAND_COLUMNS;
    const width = min(BAND_COLUMNS, head.size - first);
    squares += packBand(panel.getSegments(band).from(row), headValues.from(first), width, roundingBias);
  }
  panel.scales[row] = scale;
  panel.norms[row] = <f32>squares * (scale * scale);
}

/** Returns the sum of squares of the quantized values. */
function packDense(words: Span<i32>, values: Span<f32>, length: i32, roundingBias: f32): i32 {
  const biasVector = f32x4.splat(roundingBias);
  let squares = i32x4.splat(0);
  for (let index = 0, target = words.address(0); index < length; index += 8, target += 16 * GROUP_ROWS) {
    const low = f32x4.add(values.loadVector(index), biasVector);
    const high = f32x4.add(values.loadVector(index + 4), biasVector);
    const quantized = v128.shuffle<i16>(low, high, 0, 2, 4, 6, 8, 10, 12, 14);
    squares = i32x4.add(squares, i32x4.dot_i16x8_s(quantized, quantized));
    v128.store32_lane(target, quantized, 0);
    v128.store32_lane(target, quantized, 1, 4 * GROUP_ROWS);
    v128.store32_lane(target, quantized, 2, 8 * GROUP_ROWS);
    v128.store32_lane(target, quantized, 3, 12 * GROUP_ROWS);
  }
  const halfSums = i32x4.add(squares, v128.shuffle<i32>(squares, squares, 2, 3, 0, 1));
  return i32x4.extract_lane(halfSums, 0) + i32x4.extract_lane(halfSums, 1);
}

/**
 * Writes entry pairs from address `segment[0]`, stores the end address in `segment[1]`, and returns their sum of
 * squares.
 */
function packBand(segment: Span<usize>, values: Span<f32>, width: i32, roundingBias: f32): i32 {
  // Alternates between the start of a pair (its first entry) and two bytes further (its second entry).
  let address = segment[0];
  let squares = 0;
  for (let first = 0; first < width; first += MASK_COLUMNS) {
    for (let mask = computeNonZeroMask(values.from(first)); mask != 0; mask &= mask - 1) {
      const column = first + <i32>ctz(mask);
      const value = <i32>(<i16>reinterpret<i32>(values[column] + roundingBias));
      changetype<EntryPair>(address).firstOffset = <u16>(column * STRIP_COLUMN_BYTES);
      changetype<EntryPair>(address).firstValue = <i16>value;
      squares += value * value;
      address += 2 + ((address & 2) << 1);
    }
  }
  if (address & 2) {
    const lastPair = changetype<EntryPair>(address - 2);
    lastPair.secondOffset = lastPair.firstOffset;
    lastPair.secondValue = 0;
    address += 6;
  }
  segment[1] = address;
  return squares;
}

function computeNonZeroMask(values: Span<f32>): u64 {
  let mask: u64 = 0;
  for (let index = 0; index < MASK_COLUMNS; index += 16) {
    // Narrowing saturates, so a non-zero value stays non-zero.
    const low = i16x8.narrow_i32x4_s(values.loadVector(index), values.loadVector(index + 4));
    const high = i16x8.narrow_i32x4_s(values.loadVector(index + 8), values.loadVector(index + 12));
    mask |= (<u64>i8x16.bitmask(i8x16.eq(i8x16.narrow_i16x8_s(low, high), i8x16.splat(0)))) << index;
  }
  return ~mask;
}

function addTailNorms(panel: Panel, entryCount: i32): void {
  const rows = panel.tailRows;
  const values = panel.tailValues;
  const norms = panel.norms;
  for (let entry = 0; entry < entryCount; entry++) norms[rows[entry]] += values[entry] * values[entry];
}
