// Converts between decimal text and f32. Intermediate values are f64, whose rounding error is negligible for an f32.
import { Ascii, CASE_BIT } from "../ascii";
import { Span } from "../span";
import { MAX_EXPONENT, POWERS_OF_TEN } from "../tables/decimal";

/** Any six significant digits round-trip through an f32, so the search for the shortest form can start at six. */
const SAFE_DIGITS = 6;
/** Numbers that need more decimal places are written with an exponent. */
const MAX_DECIMALS = 14;

/** Parses up to eight digits at once, as the bytes of one 64-bit word (SWAR). */
export class Digits {
  @inline static load(address: usize): u64 {
    return load<u64>(address) ^ 0x3030303030303030;
  }

  /** Returns the number of leading bytes that are digits. */
  @inline static count(word: u64): i32 {
    return <i32>(ctz(((word + 0x7676767676767676) | word) & 0x8080808080808080) >> 3);
  }

  /** Combines adjacent digits into 2-digit values, those into 4-digit values, and those into the result. */
  @inline static parse(word: u64, count: i32): i32 {
    // Shift twice, because shift counts are taken modulo 64.
    const half = <u64>(32 - 4 * count);
    const twoDigitValues = ((((word << half) << half) * (10 * 0x100 + 1)) >> 8) & 0x00ff00ff00ff00ff;
    const fourDigitValues = ((twoDigitValues * (100 * 0x10000 + 1)) >> 16) & 0x0000ffff0000ffff;
    return <i32>((fourDigitValues * (((<u64>10000) << 32) + 1)) >> 32);
  }
}

export class Numeral {
  /** value · 10^exponent */
  @inline static scale(value: f64, exponent: i32): f64 {
    const absoluteExponent = abs(exponent);
    const power =
      absoluteExponent <= MAX_EXPONENT
        ? Span.wrap<f64>(POWERS_OF_TEN)[absoluteExponent]
        : Math.pow(10, absoluteExponent);
    return exponent < 0 ? value / power : value * power;
  }

  /** Parses the number at `address` into `value[0]`, or NaN if there is none, and returns its end address. */
  @inline static read(address: usize, value: Span<f64>): usize {
    const sign = load<u8>(address);
    address += usize(sign == Ascii.Hyphen) | usize(sign == Ascii.Plus);
    const first = address;
    let magnitude: f64 = 0;
    for (let digit: u32; (digit = <u32>load<u8>(address) - Ascii.Zero) <= 9; address++)
      magnitude = magnitude * 10 + <f64>(<i32>digit);
    const integerDigitCount = <i32>(address - first);
    let decimalCount = 0;
    if (load<u8>(address) == Ascii.Period) {
      address++;
      for (let count = 8; count == 8; address += count, decimalCount += count) {
        const word = Digits.load(address);
        count = Digits.count(word);
        magnitude = magnitude * Span.wrap<f64>(POWERS_OF_TEN)[count] + <f64>Digits.parse(word, count);
      }
    }
    let exponent = 0;
    if ((load<u8>(address) | CASE_BIT) == Ascii.LowerE) {
      const exponentSign = load<u8>(++address);
      address += usize(exponentSign == Ascii.Hyphen) | usize(exponentSign == Ascii.Plus);
      const word = Digits.load(address);
      const count = Digits.count(word);
      if (count == 0) magnitude = NaN;
      exponent = exponentSign == Ascii.Hyphen ? -Digits.parse(word, count) : Digits.parse(word, count);
      address += count;
    }
    if (integerDigitCount + decimalCount == 0) magnitude = NaN;
    // Branchless, because signs are unpredictable.
    const signBit = u64(sign == Ascii.Hyphen) << 63;
    value[0] = reinterpret<f64>(reinterpret<u64>(Numeral.scale(magnitude, exponent - decimalCount)) | signBit);
    return address;
  }
}

/**
 * Writes the integer `digits` with a decimal point before its last `decimalCount` digits, and returns the end address.
 */
export function writeDigits(out: usize, digits: u32, decimalCount: i32 = 0): usize {
  let count = 1;
  for (let bound: u64 = 10; bound <= digits; bound *= 10) count++;
  count = max(count, decimalCount + 1);
  const end = out + count + i32(decimalCount > 0);
  for (let address = end, position = 1; position <= count; position++, digits /= 10) {
    store<u8>(--address, Ascii.Zero + (digits % 10));
    if (position == decimalCount) store<u8>(--address, Ascii.Period);
  }
  return end;
}

/**
 * Writes the shortest decimal that round-trips to `value`, which must be finite and non-zero. Returns the end address.
 */
export function writeFloat(out: usize, value: f32): usize {
  if (value < 0) store<u8>(out++, Ascii.Hyphen);
  const absoluteValue = <f64>abs(value);
  if (absoluteValue < 1e9 && absoluteValue == trunc(absoluteValue)) return writeDigits(out, <u32>absoluteValue);

  // 1233 / 4096 is log₁₀ 2.
  const decimalExponent = ((<i32>(reinterpret<u64>(absoluteValue) >> 52) - 1022) * 1233) >> 12;
  let decimalCount = SAFE_DIGITS - 2 - decimalExponent;
  let rounded: f64;
  do rounded = nearest(Numeral.scale(absoluteValue, ++decimalCount));
  while (<f32>Numeral.scale(rounded, -decimalCount) != <f32>absoluteValue);
  let digits = <u32>rounded;
  for (; digits % 10 == 0; decimalCount--) digits /= 10;
  if (decimalCount >= 0 && decimalCount <= MAX_DECIMALS) return writeDigits(out, digits, decimalCount);

  out = writeDigits(out, digits);
  store<u8>(out++, Ascii.LowerE);
  if (decimalCount > 0) store<u8>(out++, Ascii.Hyphen);
  return writeDigits(out, abs(decimalCount));
}
