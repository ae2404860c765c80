// Long arrays are rounded to the precision that the page displays, to reduce its size.

export const roundToSixDecimals = (value: number): number => Math.round(value * 1e6) / 1e6;

export const roundToDecimals = (value: number, decimalCount: number): number => Number(value.toFixed(decimalCount));

const MAX_SCORE_DECIMALS = 15;

/** The number of decimals that gives the score of the largest magnitude four significant digits. */
export function countScoreDecimals(scores: number[]): number {
  const maxMagnitude = scores.reduce((max, score) => Math.max(max, Math.abs(score)), 0);
  const exponent = Number(maxMagnitude.toExponential().split("e")[1]);
  return Math.min(MAX_SCORE_DECIMALS, Math.max(0, 3 - exponent));
}

export const roundToFourDigits = (value: number): number => Number(value.toPrecision(4));
