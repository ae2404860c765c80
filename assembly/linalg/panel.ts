// A panel is a block of rows packed for dot products. Columns fall into three tiers by density. The two densest tiers
// (the head) are quantized to 16 bits; see quantization.ts. A product does not depend on the other rows of its panel.
//
//   dense    density of about 50% or more: centred, and stored in full
//   banded   density from a few percent: stored by row, in bands of BAND_COLUMNS columns
//   tail     all other columns: stored by column
import { Span } from "../span";
import { Workspace } from "./workspace";

/**
 * The maximum number of rows in a panel: a multiple of GROUP_ROWS and STRIP_ROWS, and small enough for u8 row indices.
 */
export const PANEL_ROWS = 240;
/** The number of rows whose dense columns are interleaved. Each 32-bit word holds two columns. */
export const GROUP_ROWS = 12;
/** A strip is a dense, column-major copy of one band of this many rows of the right operand. */
export const STRIP_ROWS = 24;
export const STRIP_COLUMN_BYTES = 2 * STRIP_ROWS;
/** One strip must fit in the L1 cache. */
export const BAND_COLUMNS = 384;
export const END_OF_TAIL = i32.MAX_VALUE;

/**
 * Four 32-bit fields that the host writes. For a dense matrix, the head is all columns, in order and in the dense tier.
 */
@unmanaged
export class HeadColumns {
  size: i32;
  /** The number of dense columns: a multiple of 8, or `size`. */
  denseCount: i32;
  /** The mean of each dense column, zero-padded to a multiple of 8. */
  centres: Span<f32>;
  columns: Span<i32>;

  @inline get bandCount(): i32 {
    return (this.size - this.denseCount + BAND_COLUMNS - 1) / BAND_COLUMNS;
  }

  /** The number of 32-bit words that one row's dense columns occupy. */
  @inline get denseWordCount(): i32 {
    return ((this.denseCount + 7) >> 3) << 2;
  }
}

/** Two banded entries of one row. An offset is the byte offset of the entry's column within a strip. */
@unmanaged
export class EntryPair {
  firstOffset: u16;
  secondOffset: u16;
  firstValue: i16;
  secondValue: i16;
}

@unmanaged
export class Panel extends Workspace {
  rowCount: i32;
  bandCount: i32;
  denseWordCount: i32;
  /** Each row's squared norm, and the quantization scale of its head. Both are 0 past the last row. */
  norms: Span<f32>;
  scales: Span<f32>;
  dense: Span<i32>;
  /** For each band, the start address of each row's entry pairs, followed by the end address of the last row's. */
  segments: Span<usize>;
  /** The tail in compressed sparse column format: ascending column ids, their start offsets, and the entries. */
  tailColumns: Span<i32>;
  tailStarts: Span<i32>;
  tailRows: Span<u8>;
  tailValues: Span<f32>;

  /** Returns a row's first dense word. Its words are GROUP_ROWS elements apart. */
  @inline getDenseRow(row: i32): Span<i32> {
    const lane = row % GROUP_ROWS;
    return this.dense.from((row - lane) * this.denseWordCount + lane);
  }

  @inline getSegments(band: i32): Span<usize> {
    return this.segments.from(band * (this.rowCount + 1));
  }
}
