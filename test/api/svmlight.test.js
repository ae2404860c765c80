import * as fc from "fast-check";
import t from "tap";
import { formatSvmlight, parseSvmlight, TenkayError } from "#src/node/library/index.ts";
import { SvmlightReader } from "#src/api/svmlight-reader.ts";
import { createProblem, expectTenkayError, toSparseRows } from "../support/problems.js";
import { assertProperty } from "../support/properties.js";

const CLEAN = "1 1:0.5 3:-2\n-1\n0.25 2:1e-3\n";

await t.test("rows are read as written", async (t) => {
  const { x, y, groups, zeroBased } = parseSvmlight(CLEAN);
  t.match({ ...x, zeroBased }, { rows: 3, columns: 3, zeroBased: false });
  t.same([...x.offsets, ...x.indices, ...x.values], [0, 2, 2, 3, 0, 2, 1, 0.5, -2, Math.fround(0.001)]);
  t.same([[...y], groups], [[1, -1, 0.25], undefined]);
  t.same([...parseSvmlight("2 qid:7 1:1\n1 qid:9 1:1").groups], [7, 9]);
});

await t.test("equivalent syntax gives the same rows", async (t) => {
  const variants = [
    `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`,
    CLEAN.replaceAll(" ", "\t").trimEnd(),
    "# made by a script\n\n +1  1:.5 3:-2.0 # first\n-1.0 \n2.5E-1 02:0.001#last",
  ];
  for (const text of variants) t.strictSame(parseSvmlight(text), parseSvmlight(CLEAN));
});

await t.test("a test file takes the training file's columns", async (t) => {
  const { x, zeroBased } = parseSvmlight("1 0:1 2:1");
  t.same([x.columns, zeroBased], [3, true]);
  t.same([...parseSvmlight("1 1:1 5:1", { columns: 3, zeroBased }).x.indices], [1]);
  t.throws(() => parseSvmlight("1 1:1", { columns: 3 }), expectTenkayError(/zeroBased is required/));
  t.throws(() => parseSvmlight("1 0:1", { zeroBased: false }), expectTenkayError(/has index 0/));
});

await t.test("a syntax error is reported with its line number", async (t) => {
  const invalidLines = {
    "spam 1:1": /starts with "spam"/,
    "1,2 1:1": /one target/,
    "1 1:0,5": /"1:0,5" is not a number/,
    "1 1:nan": /not a number/,
    "1 1:1e39": /too large/,
    "1 2:1 1:1": /no greater than the one before/,
    "1 0.5 0.7": /not an entry/,
    "1 99999999999:1": /exceeds the limit/,
    "1 1:1 qid:2": /right after the target/,
    "1 1:1\r1 1:1": /lone carriage return/,
    "1 1:1 # note\r1 1:1": /lone carriage return/,
    "1\0 1:1": /not plain text/,
  };
  for (const [line, message] of Object.entries(invalidLines)) {
    t.throws(
      () => parseSvmlight(`# note\n1 1:1\n${line}\n`),
      expectTenkayError(new RegExp(`line 3: .*${message.source}`)),
      line,
    );
  }
  t.throws(() => parseSvmlight(`${"1 1:0.5\n".repeat(200_000)}oops`), expectTenkayError(/line 200001:/));
  t.throws(() => parseSvmlight("1 qid:1 1:1\n1 1:1"), expectTenkayError(/row 2 has no qid/));
});

await t.test("every float round-trips exactly", async (t) => {
  const value = fc
    .float({ min: Math.fround(-1e11), max: Math.fround(1e11), noNaN: true })
    .filter((entry) => entry !== 0);
  const target = fc.double({ min: 1e-5, max: 1e15, noNaN: true });
  const property = fc.property(fc.array(value, { minLength: 1 }), target, (values, y) => {
    const parsed = parseSvmlight(formatSvmlight([values], [y], { groups: [y] }));
    return (
      parsed.y[0] === y && parsed.groups[0] === y && values.every((entry, index) => entry === parsed.x.values[index])
    );
  });
  await assertProperty(t, property, 1000);
  const unsorted = { rows: 1, columns: 400, offsets: [0, 3], indices: [300, 0, 7], values: [1, 2, 3] };
  t.equal(new TextDecoder().decode(formatSvmlight(unsorted, [1])), "1 1:2 8:3 301:1\n");
});

await t.test("chunk boundaries do not affect the result", async (t) => {
  const { x, labels } = createProblem(30);
  const bytes = formatSvmlight(toSparseRows(x), labels);
  for (const size of [1, 7, 100]) {
    const reader = new SvmlightReader("The text", 0);
    for (let index = 0; index < bytes.length; index += size) reader.push(bytes.subarray(index, index + size));
    t.strictSame(reader.finish().x, parseSvmlight(bytes).x);
  }
});

await t.test("any text gives rows or an error", async (t) => {
  const fragments = fc.array(fc.constantFrom(..."0123 :.-+e#\n\r\0é", "qid:", " 1:1", "999999999"), { maxLength: 30 });
  const property = fc.property(fragments, (parts) => {
    try {
      const { x, y } = parseSvmlight(parts.join(""));
      return [...x.values, ...y].every(Number.isFinite) && x.indices.every((index) => index < x.columns);
    } catch (error) {
      return error instanceof TenkayError;
    }
  });
  await assertProperty(t, property, 3000);
});
