// Small seeded problems for the library's tests.

/** Returns a seeded generator of uniform numbers in [0, 1). */
export function createUniformGenerator(seed) {
  return () => (seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
}

/** Returns non-negative rows, half of whose values are zero, and outcomes that depend on the first two columns. */
export function createProblem(rows = 120, columns = 6, seed = 1) {
  const nextFloat = createUniformGenerator(seed);
  const drawValue = () => Math.fround(Math.max(0, 2 * nextFloat() - 1));
  const x = Array.from({ length: rows }, () => Array.from({ length: columns }, drawValue));
  const outcomes = x.map(([first, second]) => 2 * (first - second) + 0.2 * (nextFloat() - 0.5));
  return { x, outcomes, labels: outcomes.map((outcome) => +(outcome > 0)) };
}

export function toSparseRows(x) {
  const [offsets, indices, values] = [[0], [], []];
  for (const row of x) {
    for (const [column, value] of row.entries()) {
      if (value === 0) continue;
      indices.push(column);
      values.push(value);
    }
    offsets.push(values.length);
  }
  return { rows: x.length, columns: x[0].length, offsets, indices, values };
}

/** The pattern of a TenkayError, for tap's `throws`. */
export const expectTenkayError = (message) => ({ name: "TenkayError", message });
