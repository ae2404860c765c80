/** Returns the integers from `start` (inclusive) to `end` (exclusive). */
export function range(start: number, end: number): number[] {
  // A loop is several times faster than `Array.from` with a callback.
  const values: number[] = [];
  for (let index = 0; index + 1 <= end - start; index++) values.push(start + index);
  return values;
}

export function splitIntoChunks<T>(items: readonly T[], chunkSize: number): T[][] {
  return range(0, Math.ceil(items.length / chunkSize)).map((chunkIndex) =>
    items.slice(chunkIndex * chunkSize, (chunkIndex + 1) * chunkSize),
  );
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** NaN when there are no values. */
export function mean(values: ArrayLike<number> & Iterable<number>): number {
  return sum(values) / values.length;
}
