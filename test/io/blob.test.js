import * as fc from "fast-check";
import t from "tap";
import assert from "node:assert/strict";
import { packBlob, unpackBlob } from "#src/io/blob.ts";
import { assertProperty } from "../support/properties.js";

t.test("plain data round-trips at any byte alignment", async (t) => {
  const data = fc.record(
    {
      name: fc.string(),
      weights: fc.float64Array(),
      flags: fc.uint8Array(),
      limit: fc.constantFrom(NaN, -Infinity, 0.1),
    },
    { noNullPrototype: true },
  );
  await assertProperty(
    t,
    fc.property(data, fc.nat(8), (value, shift) => {
      const shifted = Uint8Array.from([...Array(shift).fill(0), ...packBlob(value)]).subarray(shift);
      assert.deepEqual(unpackBlob(shifted), value);
    }),
  );
});
