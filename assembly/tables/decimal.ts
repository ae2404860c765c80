// Parses plain decimal numbers with correct rounding. Any other content is passed to the host as text.
import { Ascii, CASE_BIT } from "../ascii";
import { Span } from "../span";

/** Must match CellKind in src/wasm/csv-scanner.ts. */
export const enum CellKind {
  Blank = 0,
  Text = 1,
  Integer = 2,
  Point = 4,
  Comma = 8,
  /** As in 1.234, where the mark may be a thousands separator. */
  AmbiguousPoint = 16,
  AmbiguousComma = 32,
}

/** Every power of ten that an f64 represents exactly. */
export const POWERS_OF_TEN = memory.data<f64>([
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20,
  1e21, 1e22,
]);
export const MAX_EXPONENT = 22;
const MAX_EXACT: u64 = 1 << 53;
/** Appending one more digit to this still fits in 63 bits. */
const MAX_BEFORE_DIGIT: u64 = 900_000_000_000_000_000;

/** Returns the leading 26 bits, so that products of the halves are exact (Veltkamp's split). */
function splitHigh(value: f64): f64 {
  const scaled = value * 134217729.0;
  return scaled - (scaled - value);
}

/** Divides an integer that an f64 cannot hold exactly, and corrects with the exact remainder (Dekker's product). */
function divideExtended(digits: i64, power: f64): f64 {
  const rounded = <f64>digits;
  const quotient = rounded / power;
  const product = quotient * power;
  const q1 = splitHigh(quotient);
  const q2 = quotient - q1;
  const p1 = splitHigh(power);
  const p2 = power - p1;
  const productError = q1 * p1 - product + q1 * p2 + q2 * p1 + q2 * p2;
  const remainder = rounded - product + <f64>(digits - <i64>rounded) - productError;
  return quotient + remainder / power;
}

/** Parses an exponent such as "e-05". Returns an out-of-range value if the text is not an exponent. */
function parseExponent(text: Span<u8>, offset: i32, end: i32): i32 {
  const INVALID = 1 << 30;
  if ((text[offset++] | CASE_BIT) != Ascii.LowerE) return INVALID;
  const sign = text[offset];
  if (sign == Ascii.Hyphen || sign == Ascii.Plus) offset++;
  if (offset >= end || end - offset > 3) return INVALID;
  let exponent = 0;
  for (; offset < end; offset++) {
    const digit = <u32>text[offset] - Ascii.Zero;
    if (digit > 9) return INVALID;
    exponent = exponent * 10 + digit;
  }
  return sign == Ascii.Hyphen ? -exponent : exponent;
}

/** Parses the non-empty byte range [offset, end). It sets `value[0]` unless it returns `Text`. */
export function readDecimal(text: Span<u8>, offset: i32, end: i32, value: Span<f64>): CellKind {
  const sign = text[offset];
  offset += i32(sign == Ascii.Hyphen) | i32(sign == Ascii.Plus);
  const first = offset;
  let markOffset = -1;
  let digits: u64 = 0;
  for (; offset < end; offset++) {
    const digit = <u32>text[offset] - Ascii.Zero;
    if (digit <= 9) {
      if (digits > MAX_BEFORE_DIGIT) return CellKind.Text;
      digits = digits * 10 + digit;
    } else if (markOffset < 0 && (text[offset] == Ascii.Period || text[offset] == Ascii.Comma)) markOffset = offset;
    else break;
  }
  if (offset - first == i32(markOffset >= 0)) return CellKind.Text;

  let kind = CellKind.Integer;
  let exponent = 0;
  if (markOffset >= 0) {
    exponent = markOffset + 1 - offset;
    kind = text[markOffset] == Ascii.Period ? CellKind.Point : CellKind.Comma;
    if (exponent == -3 && offset == end && markOffset > first && markOffset - first <= 3 && text[first] != Ascii.Zero) {
      kind = kind == CellKind.Point ? CellKind.AmbiguousPoint : CellKind.AmbiguousComma;
    }
  }
  if (offset < end) exponent += parseExponent(text, offset, end);
  if (abs(exponent) > MAX_EXPONENT) return CellKind.Text;

  const power = Span.wrap<f64>(POWERS_OF_TEN)[abs(exponent)];
  let magnitude: f64;
  if (digits <= MAX_EXACT) magnitude = exponent > 0 ? <f64>(<i64>digits) * power : <f64>(<i64>digits) / power;
  else if (exponent <= 0) magnitude = divideExtended(<i64>digits, power);
  else return CellKind.Text;
  value[0] = sign == Ascii.Hyphen ? -magnitude : magnitude;
  return kind;
}

/**
 * Like `readDecimal`, with no loop over the digits. It returns `Text` unless the range has only a sign, digits and a
 * point, and at most 15 bytes after the sign, so that the digits are exact in an f64.
 */
export function readShortDecimal(text: Span<u8>, offset: i32, end: i32, value: Span<f64>): CellKind {
  const isNegative = i32(text[offset] == Ascii.Hyphen);
  const first = offset + isNegative;
  const length = end - first;
  const bytes = text.loadVector(first);
  const digits = i8x16.sub(bytes, i8x16.splat(<i8>Ascii.Zero));
  const rangeMask = (1 << length) - 1;
  const points = i8x16.bitmask(i8x16.eq(bytes, i8x16.splat(<i8>Ascii.Period))) & rangeMask;
  const nonDigits = i8x16.bitmask(i8x16.gt_u(digits, i8x16.splat(9))) & rangeMask;
  const digitCount = length - i32(points != 0);
  if (length > 15 || digitCount == 0 || nonDigits != (points & -points)) return CellKind.Text;

  // Aligns the digits to the right without the point. A negative index selects 0.
  const pointIndex = ctz(points | (1 << length));
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const indices = i8x16.add(lanes, i8x16.splat(<i8>(digitCount - 16)));
  const aligned = i8x16.swizzle(digits, i8x16.sub(indices, i8x16.ge_s(indices, i8x16.splat(<i8>pointIndex))));
  const pairs = i16x8.shr_u(i16x8.mul(aligned, i16x8.splat(10 * 256 + 1)), 8);
  const quads = i32x4.dot_i16x8_s(pairs, i32x4.splat((1 << 16) | 100));
  const octets = i32x4.dot_i16x8_s(i16x8.narrow_i32x4_s(quads, quads), i32x4.splat((1 << 16) | 10_000));
  const integer = <i64>i32x4.extract_lane(octets, 0) * 100_000_000 + i32x4.extract_lane(octets, 1);

  const fractionLength = digitCount - pointIndex;
  const magnitude = <f64>integer / Span.wrap<f64>(POWERS_OF_TEN)[fractionLength];
  value[0] = reinterpret<f64>(reinterpret<u64>(magnitude) | (u64(isNegative) << 63));
  if (points == 0) return CellKind.Integer;
  const isAmbiguous = fractionLength == 3 && pointIndex > 0 && pointIndex <= 3 && text[first] != Ascii.Zero;
  return isAmbiguous ? CellKind.AmbiguousPoint : CellKind.Point;
}
