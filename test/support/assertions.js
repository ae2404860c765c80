// Numeric assertions that print the actual and the expected value when they fail.

function report(t, isSatisfied, actual, expected, message) {
  return t.ok(isSatisfied, message ?? `should be ${expected}`, { actual, expected, diagnostic: !isSatisfied });
}

const createComparison = (relation, compare) => (t, actual, bound, message) =>
  report(t, compare(actual, bound), actual, `${relation} ${bound}`, message);

export const assertBelow = createComparison("below", (actual, bound) => actual < bound);
export const assertAbove = createComparison("above", (actual, bound) => actual > bound);
export const assertAtMost = createComparison("at most", (actual, bound) => actual <= bound);
export const assertAtLeast = createComparison("at least", (actual, bound) => actual >= bound);

/** Both bounds are inclusive. */
export function assertBetween(t, actual, min, max, message) {
  return report(t, actual >= min && actual <= max, actual, `between ${min} and ${max}`, message);
}

/** Compares two numbers, or two arrays element by element, within an absolute `tolerance`. NaN never passes. */
export function assertClose(t, actual, expected, tolerance, message) {
  if (typeof expected === "number") {
    return report(t, Math.abs(actual - expected) <= tolerance, actual, `within ${tolerance} of ${expected}`, message);
  }
  if (actual.length !== expected.length) return t.equal(actual.length, expected.length, message);
  const mismatches = Array.from(expected, (value, index) => ({ index, actual: actual[index], expected: value })).filter(
    (pair) => !(Math.abs(pair.actual - pair.expected) <= tolerance),
  );
  return t.same(mismatches.slice(0, 10), [], message ?? `should be within ${tolerance}`);
}
