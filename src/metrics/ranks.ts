/** Returns the number of elements of `sorted` that are less than `value`. */
function countBelow(sorted: Float64Array, value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Returns ranks from 1 for the lowest value. Equal values get the mean of their ranks. No value may be NaN. */
export function computeAverageRanks(values: ArrayLike<number>): Float64Array {
  const ranks = new Float64Array(values);
  // A native sort followed by binary searches is several times faster than sorting indices with a comparator.
  const sorted = ranks.slice().sort();
  const rankByTieStart = new Float64Array(sorted.length);
  for (let start = 0, end = 1; start < sorted.length; start = end++) {
    while (sorted[end] === sorted[start]) end++;
    rankByTieStart[start] = (start + 1 + end) / 2;
  }
  for (let index = 0; index < ranks.length; index++) ranks[index] = rankByTieStart[countBelow(sorted, ranks[index])];
  return ranks;
}

/** Returns the indices of the non-NaN values, highest value first. `breakTie` compares the indices of equal values. */
export function sortIndicesDescending(values: Float64Array, breakTie: (a: number, b: number) => number): Int32Array {
  // NaN sorts last.
  const sorted = values.slice().sort();
  const order = new Int32Array(sorted.findLastIndex((value) => !Number.isNaN(value)) + 1);
  const tieCounts = new Int32Array(order.length);
  for (let index = 0; index < values.length; index++) {
    if (Number.isNaN(values[index])) continue;
    const belowCount = countBelow(sorted, values[index]);
    order[order.length - 1 - belowCount - tieCounts[belowCount]++] = index;
  }
  for (let belowCount = 0; belowCount < order.length; belowCount++) {
    const end = order.length - belowCount;
    if (tieCounts[belowCount] > 1) order.subarray(end - tieCounts[belowCount], end).sort(breakTie);
  }
  return order;
}
