/** The value of $1 at the start and after each return. As in the backtest, it stays at zero after a total loss. */
export function computeWealthIndex(returns: readonly number[]): number[] {
  let wealth = 1;
  return [wealth, ...returns.map((ret) => (wealth *= Math.max(0, 1 + ret)))];
}

/** The fraction by which each value of a wealth index is below its previous peak, as a non-positive number. */
export function computeDrawdowns(wealthIndex: readonly number[]): number[] {
  let peak = 1;
  return wealthIndex.map((wealth) => wealth / (peak = Math.max(peak, wealth)) - 1);
}
