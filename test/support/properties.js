import { assert } from "fast-check";

/** A seeded property test. It must be awaited. */
export const assertProperty = (t, property, numRuns = 100, { seed = 1, name = "the property holds" } = {}) =>
  t.resolves(assert(property, { seed, numRuns }), name);
