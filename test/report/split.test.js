import assert from "node:assert/strict";
import * as fc from "fast-check";
import t from "tap";
import { splitWideTable } from "#src/report/split-table.ts";
import { assertProperty } from "../support/properties.js";

function createTable(labels) {
  const names = ["vectors", "model", ...labels.map((_, index) => `x${index}`)];
  return {
    columns: names.map((name, index) => ({ name, label: labels[index - 2] ?? name, kind: "number" })),
    rows: [names.map((name) => name.padEnd(9))],
  };
}

t.test("a table that fits is not split, and one twice as wide is halved", async (t) => {
  const countColumnsPerPart = (count) =>
    splitWideTable(createTable(Array(count).fill("Alpha"))).map(({ columns }) => columns.length - 2);
  t.same([10, 12, 20, 30].map(countColumnsPerPart), [[10], [6, 6], [10, 10], [10, 10, 10]]);
});

t.test("each part repeats the keys, no column is lost, and a t column stays with its estimate", async (t) => {
  const assertValidSplit = (labels) => {
    const table = createTable(["Alpha", ...labels]);
    const parts = splitWideTable(table);
    for (const { columns } of parts) assert.deepEqual([columns[1].name, columns[2].label], ["model", "Alpha"]);
    assert.deepEqual(
      parts.flatMap(({ rows }) => rows[0].slice(2)),
      table.rows[0].slice(2),
    );
  };
  const labels = fc.array(fc.constantFrom("Alpha", "t"), { maxLength: 60, size: "max" });
  await assertProperty(t, fc.property(labels, assertValidSplit));
});

t.test("every part repeats the term of a regression's row", async (t) => {
  const names = ["model", "term", "years", "slope", "error"];
  const columns = names.map((name) => ({ name, label: name, kind: "word" }));
  const parts = splitWideTable({ columns, rows: [names.map(() => "x".repeat(28))] });
  t.same(
    parts.map((part) => part.columns.slice(0, 2).map(({ name }) => name)),
    [names.slice(0, 2), names.slice(0, 2)],
  );
});
