import { Ascii } from "../ascii";
import { Span } from "../span";
import { LineFlag } from "./line-flags";

/** The pending separator before the next text. Of consecutive separators, the widest applies. */
export const enum Gap {
  None,
  Space,
  Cell,
  Line,
  Paragraph,
}

/** A cell that follows this much text is a page layout column, not a table column, so it starts a new line. */
const MAX_ROW_BYTES: usize = 400;

/**
 * Writes UTF-8 lines and their flags. Gaps are deferred until text follows, so no line is empty or has outer spaces.
 */
@unmanaged
export class LineWriter {
  start: usize;
  out: usize;
  lineStart: usize;
  flags: Span<u16>;
  lineCount: i32;
  gap: Gap;
  /** Flags for the next line. */
  pendingFlags: i32;
  inEmphasis: bool;
  inLink: bool;
  rowHasText: bool;
  inCell: bool;
  /** True between the start of a cell and its first text, where block elements must not break the row. */
  atCellStart: bool;

  @inline widenGap(gap: Gap): void {
    this.gap = max(this.gap, gap);
  }

  @inline breakBlock(gap: Gap): void {
    if (!this.atCellStart) this.widenGap(gap);
  }

  /** A second consecutive line break makes a blank line, which ends the paragraph. */
  @inline breakLine(): void {
    this.breakBlock(this.gap >= Gap.Line ? Gap.Paragraph : Gap.Line);
  }

  breakRow(gap: Gap): void {
    this.rowHasText = this.inCell = this.atCellStart = false;
    this.widenGap(gap);
  }

  breakPage(): void {
    this.pendingFlags |= LineFlag.Page;
    this.breakRow(Gap.Paragraph);
  }

  startCell(): void {
    this.inCell = true;
    if (!this.rowHasText) return;
    this.gap = this.out - this.lineStart > MAX_ROW_BYTES ? Gap.Paragraph : Gap.Cell;
    this.atCellStart = true;
  }

  /** Writes the pending separator. Call it before storing any text at `out`. */
  @inline flushGap(): void {
    const gap = this.gap;
    if (gap >= Gap.Line) this.startLine();
    else if (gap != Gap.None) this.writeByte(gap == Gap.Cell ? Ascii.Tab : Ascii.Space);
    if (this.inLink) this.flags[this.lineCount - 1] |= <u16>LineFlag.Link;
    this.gap = Gap.None;
    this.rowHasText = true;
    this.atCellStart = false;
  }

  @inline writeByte(byte: u32): void {
    store<u8>(this.out++, byte);
  }

  writeCodePoint(code: u32): void {
    this.flushGap();
    if (code < 0x80) return this.writeByte(code);
    const continuationCount: u32 = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    this.writeByte((0xff80 >> continuationCount) | (code >> (6 * continuationCount)));
    for (let shift = <i32>(6 * continuationCount) - 6; shift >= 0; shift -= 6)
      this.writeByte(0x80 | ((code >> shift) & 0x3f));
  }

  private startLine(): void {
    if (this.lineCount > 0) this.writeByte(Ascii.Newline);
    const paragraph = this.gap == Gap.Paragraph ? LineFlag.Paragraph : 0;
    this.flags[this.lineCount++] = <u16>(this.pendingFlags | paragraph | (this.inEmphasis ? LineFlag.Emphasis : 0));
    this.pendingFlags = 0;
    this.lineStart = this.out;
  }
}
