import { Ascii, CASE_BIT } from "../ascii";
import { readAttributes, Style, TagAttributes } from "./attributes";
import { Bytes, matchesIgnoringCase } from "./bytes";
import { LineFlag } from "./line-flags";
import { Role, getRole } from "./roles";
import { Scanner } from "./scanner";
import { Gap } from "./writer";

/** In plain text, a "<" without a ">" within this many bytes is literal text. */
const MAX_PLAIN_TAG_BYTES: usize = 12;

/** Returns up to eight bytes of the tag name at `address`, in lower case. */
function readTagName(address: usize): u64 {
  const bytes = v128.load(address);
  const brackets = v128.or(Bytes.equal(bytes, Ascii.LessThan), Bytes.equal(bytes, Ascii.GreaterThan));
  const length = ctz(i8x16.bitmask(v128.or(brackets, i8x16.lt_s(bytes, i8x16.splat(<i8>Ascii.Zero)))));
  const lower = load<u64>(address) | (<u64>CASE_BIT * 0x0101010101010101);
  return length >= 8 ? lower : lower & (((<u64>1) << (8 * <u64>length)) - 1);
}

function isSelfClosed(tagEnd: usize): bool {
  return Bytes.load(tagEnd - 2) == Ascii.Slash;
}

/** Returns the end of the element whose content starts at `content`, or `content` if the element is never closed. */
function skipElement(scanner: Scanner, name: u64, content: usize): usize {
  if (scanner.hasUnclosedElement) return content;
  const end = scanner.end;
  let depth = 1;
  for (
    let address = Bytes.find(content, end, Ascii.LessThan);
    address < end;
    address = Bytes.find(address + 1, end, Ascii.LessThan)
  ) {
    const isClosing = Bytes.load(address + 1) == Ascii.Slash;
    if (readTagName(address + 1 + <usize>isClosing) != name) continue;
    const tagEnd = TagAttributes.getEnd(readAttributes(address + 1, end));
    if (!isSelfClosed(tagEnd)) depth += isClosing ? -1 : 1;
    if (depth == 0) return tagEnd;
  }
  scanner.hasUnclosedElement = true;
  return content;
}

/** Skips a comment, a doctype or a processing instruction. */
function skipDeclaration(scanner: Scanner, address: usize): usize {
  const end = scanner.end;
  if (matchesIgnoringCase(address, "<!--") && !scanner.hasUnclosedComment) {
    if (matchesIgnoringCase(address, "<!-- pagebreak")) scanner.breakPage();
    for (let closingBracket = address + 3; closingBracket < end;) {
      closingBracket = Bytes.find(closingBracket + 1, end, Ascii.GreaterThan);
      if (matchesIgnoringCase(closingBracket - 2, "-->")) return closingBracket + 1;
    }
    scanner.hasUnclosedComment = true;
  }
  return TagAttributes.getEnd(readAttributes(address + 1, end));
}

function isInternalLink(address: usize, tagEnd: usize): bool {
  return Bytes.find(address, tagEnd, Ascii.Hash) < tagEnd;
}

function openElement(scanner: Scanner, name: u64, role: Role, styles: i32): void {
  if (scanner.inEmphasis) {
    if (name == scanner.emphasisName) scanner.emphasisDepth++;
  } else if (styles & Style.Bold || role == Role.Emphasis || role == Role.Heading) {
    scanner.inEmphasis = true;
    scanner.emphasisName = name;
    scanner.emphasisDepth = 1;
  }
  if (role == Role.Division) scanner.inlineDivs = (scanner.inlineDivs << 1) | (<u64>((styles & Style.Inline) != 0));
  else if (role == Role.Preformatted) scanner.preservesWhitespace = true;
}

function closeElement(scanner: Scanner, name: u64, role: Role): void {
  if (scanner.inEmphasis && name == scanner.emphasisName && --scanner.emphasisDepth == 0) scanner.inEmphasis = false;
  if (role == Role.Division) scanner.inlineDivs >>= 1;
  else if (role == Role.Preformatted) scanner.preservesWhitespace = false;
}

function insertSeparator(scanner: Scanner, role: Role, isClosing: bool): void {
  switch (role) {
    case Role.Division:
    case Role.Block:
    case Role.Heading:
    case Role.Preformatted:
      return scanner.breakBlock(Gap.Paragraph);
    case Role.LineBreak:
      return scanner.breakLine();
    case Role.Row:
      return scanner.breakRow(Gap.Line);
    case Role.Cell:
      if (!isClosing) scanner.startCell();
      return;
    case Role.Table:
      scanner.pendingFlags =
        (scanner.pendingFlags & ~LineFlag.TableStart) | (isClosing ? LineFlag.TableEnd : LineFlag.TableStart);
      return scanner.breakRow(Gap.Paragraph);
    case Role.Rule:
      // Inside a cell, <hr> underlines a column. Elsewhere, filings use it to mark a page break.
      if (!scanner.inCell) scanner.breakPage();
      return;
    case Role.PageBreak:
      return scanner.breakPage();
    case Role.Marker:
      if (scanner.preservesWhitespace) scanner.widenGap(Gap.Space);
  }
}

function readLessThan(scanner: Scanner, address: usize): usize {
  scanner.writeCodePoint(Ascii.LessThan);
  return address + 1;
}

function readPlainTag(scanner: Scanner, address: usize, role: Role, isClosing: bool): usize {
  const limit = min(address + MAX_PLAIN_TAG_BYTES, scanner.end);
  const closingBracket = Bytes.find(address, limit, Ascii.GreaterThan);
  if (role < Role.Table || closingBracket == limit) return readLessThan(scanner, address);
  insertSeparator(scanner, role, isClosing);
  return closingBracket + 1;
}

/** Reads the construct that starts with the "<" at `address`, and returns its end address. */
export function readTag(scanner: Scanner, address: usize): usize {
  const second = Bytes.load(address + 1);
  if (scanner.isHtml && (second == Ascii.Exclamation || second == Ascii.Question))
    return skipDeclaration(scanner, address);
  const isClosing = second == Ascii.Slash;
  const nameStart = address + 1 + <usize>isClosing;
  if (!Bytes.isLetter(Bytes.load(nameStart))) return readLessThan(scanner, address);
  const name = inline.always(readTagName(nameStart));
  const role = inline.always(getRole(scanner, name));
  if (!scanner.isHtml) return readPlainTag(scanner, address, role, isClosing);

  const attributes = readAttributes(nameStart, scanner.end);
  const tagEnd = TagAttributes.getEnd(attributes);
  const styles = TagAttributes.getStyles(attributes);
  const isOpening = !isClosing && !isSelfClosed(tagEnd) && role != Role.LineBreak && role != Role.Rule;
  if (isOpening && (role == Role.Hidden || styles & Style.Hidden)) {
    const elementEnd = skipElement(scanner, name, tagEnd);
    if (elementEnd > tagEnd) return elementEnd;
  }

  const isInlineDiv = role == Role.Division && (isClosing ? scanner.inlineDivs & 1 : <u64>(styles & Style.Inline)) != 0;
  if (styles & Style.PageBreak) scanner.breakPage();
  if (role == Role.Anchor) scanner.inLink = isOpening && isInternalLink(address, tagEnd);
  if (styles & Style.Block && role < Role.Division) scanner.breakBlock(Gap.Paragraph);
  else if (role >= Role.Division && !isInlineDiv) insertSeparator(scanner, role, isClosing);
  if (isOpening) openElement(scanner, name, role, styles);
  else if (isClosing) closeElement(scanner, name, role);
  return tagEnd;
}
