function divideRoundingHalfToEven(dividend: bigint, divisor: bigint): number {
  const quotient = dividend / divisor;
  const twiceRemainder = 2n * (dividend % divisor);
  const roundsUp = twiceRemainder > divisor || (twiceRemainder === divisor && quotient % 2n === 1n);
  return Number(quotient) + Number(roundsUp);
}

/**
 * Returns max(1, cut·firmCount), rounded half to even. The product uses the decimal value of `cut`, because in binary
 * 0.07 · 150 is slightly above 10.5 and would round up.
 */
export function computeLegSize(cut: number, firmCount: number): number {
  const [mantissa, exponent] = cut.toExponential().split("e");
  const digits = mantissa.replace(".", "");
  const scale = 10n ** BigInt(digits.length - 1 - Number(exponent));
  return Math.max(1, divideRoundingHalfToEven(BigInt(digits) * BigInt(firmCount), scale));
}

/**
 * Returns the number of firms in quantiles 1 to `quantile`. It is rounded from the nearer end of the ranking, so that the
 * extreme quintiles, for example, are the legs of a 20% cut.
 */
export function computeQuantileEnd(quantile: number, quantileCount: number, firmCount: number): number {
  if (2 * quantile > quantileCount)
    return firmCount - computeQuantileEnd(quantileCount - quantile, quantileCount, firmCount);
  return divideRoundingHalfToEven(BigInt(quantile * firmCount), BigInt(quantileCount));
}
