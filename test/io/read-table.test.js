import { csvFormatRows } from "d3-dsv";
import * as fc from "fast-check";
import t from "tap";
import { createDay, formatDay } from "#src/util/calendar.ts";
import { range } from "#src/util/collections.ts";
import { isTenkayError } from "#src/util/errors.ts";
import { readDocument } from "#src/dataset/documents.ts";
import { loadStudyData } from "#src/dataset/load.ts";
import { MONTH_NAMES, parseDate } from "#src/io/table/dates.ts";
import { createDocumentField, createLabelField, createNumericField } from "#src/io/table/header.ts";
import { readTable } from "#src/io/table/read-table.ts";
import { diskFiles } from "#src/node/disk-files.ts";
import { CONTAINERS } from "../support/containers.js";
import { assertProperty } from "../support/properties.js";
import { createTempDirectory } from "../support/studies.js";

const FIELDS = {
  id: createLabelField("id"),
  name: createLabelField("name"),
  value: createNumericField("value"),
  text: createDocumentField("text"),
};

/** Every path has `content`, which is streamed in chunks of `chunkSize` bytes. */
function createFileSource(content, chunkSize = 1 << 20) {
  const bytes = Buffer.from(content);
  return {
    list: async () => undefined,
    computeSha256: async () => "",
    readPart: async (_, start, end) => bytes.subarray(start, end),
    async *stream() {
      for (let index = 0; index < bytes.length; index += chunkSize) yield bytes.subarray(index, index + chunkSize);
    },
  };
}

const readTestTable = (files) => readTable({ files, path: "table" }, { fields: FIELDS });
const isSameArray = (a, b) => a.length === b.length && a.every((value, index) => value === b[index]);

const textWithDelimiters = fc
  .string({ unit: fc.constantFrom(...'ab,;"\n\r\t é😀'), maxLength: 50 })
  .map((text) => `<${text}>`);

await assertProperty(
  t,
  fc.property(
    fc.array(textWithDelimiters, { minLength: 1 }),
    fc.integer({ min: 1, max: 99 }),
    async (texts, chunkSize) => {
      const files = createFileSource(
        csvFormatRows([["id", "name", "text"], ...texts.map((text, index) => [index, text, text])]),
        chunkSize,
      );
      const table = await readTestTable(files);
      const documents = await Promise.all(table.readDocuments("text").map((source) => readDocument(files, source)));
      return (
        isSameArray(table.readTexts("name"), texts) &&
        isSameArray(
          documents.map((bytes) => Buffer.from(bytes).toString()),
          texts,
        )
      );
    },
  ),
  100,
  { name: "any cell text round-trips" },
);

const digitsAndExponent = fc.tuple(fc.bigInt(-(10n ** 19n), 10n ** 19n), fc.integer({ min: -24, max: 4 }));
const number = fc.oneof(
  fc.double({ noNaN: true, noDefaultInfinity: true }).map(String),
  fc.stringMatching(/^-?\d{1,9}(\.\d{0,9})?$|^-?\.\d{1,16}$|^\d{14,17}$/),
  digitsAndExponent.map(([digits, exponent]) => `${digits}e${exponent}`),
  digitsAndExponent.map(([digits, exponent]) => String(Number(`${digits}e${exponent}`))),
);

await assertProperty(
  t,
  fc.property(
    fc.array(number, { minLength: 200, maxLength: 200 }),
    fc.constantFrom(".", ","),
    async (numberTexts, mark) => {
      const cells = ["0.5", ...numberTexts];
      const table = await readTestTable(
        createFileSource(`id;value\n${cells.map((cell) => `1;${cell.replace(".", mark)}`).join("\n")}`),
      );
      return isSameArray(table.readNumbers("value").values, cells.map(Number));
    },
  ),
  40,
  { name: "numbers are rounded as Number() rounds them, under either decimal mark" },
);

await assertProperty(
  t,
  fc.property(fc.integer({ min: createDay(1900, 1, 1), max: createDay(2100, 1, 1) }), (day) => {
    const [year, month, date] = formatDay(day).split("-");
    const name = MONTH_NAMES[month - 1];
    const dayFirst = [formatDay(day), year + month + date, `${date}.${month}.${year}`, date + name.slice(0, 3) + year];
    const monthFirst = [`${year}/${+month}/${+date}`, `${+month}/${+date}/${year}`, `${name} ${+date}, ${year}`];
    return (
      dayFirst.every((text) => parseDate(text)["day-first"] === day) &&
      monthFirst.every((text) => parseDate(text)["month-first"] === day)
    );
  }),
  500,
  { name: "each date format parses to the same day" },
);

const rows = range(1, 9).map((cik) => ({ cik, date: "2019-03-29", ret: cik / 100, price: 5 }));
const validFiles = ["csv", "semicolons.csv", "jsonl", "json", "xlsx", "parquet"].map((extension) =>
  CONTAINERS[extension](rows),
);
const byteEdit = fc.tuple(fc.nat(), fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('",;\n-.9{'))));

await assertProperty(
  t,
  fc.property(fc.nat(validFiles.length - 1), fc.array(byteEdit, { minLength: 1, maxLength: 3 }), (kind, changes) => {
    const bytes = Buffer.from(validFiles[kind]);
    for (const [index, byte] of changes) bytes[index % bytes.length] = byte;
    const tables = { filings: [{ cik: 1, filed: "2019-03-15", text: "a" }] };
    const context = { files: createFileSource(bytes), studyPath: "study.yaml", tables };
    return loadStudyData({ filings: "filings", returns: "returns" }, context).then(Boolean, isTenkayError);
  }),
  400,
  { name: "a corrupted file is read or rejected with a TenkayError" },
);

t.test("reads a multi-chunk table with more distinct texts than the dictionary's capacity", async (t) => {
  const ids = range(0, 270_000);
  const content = `id,name,value\r\n${ids.map((id) => `${id},"a,\n${id % 7}",${id / 8}\r\n`).join("")}`;
  const table = await readTestTable(createFileSource(content, 100_003));
  t.same(table.readTexts("id"), ids.map(String));
  t.same(
    table.readTexts("name"),
    ids.map((id) => `a,\n${id % 7}`),
  );
  t.same(
    [...table.readNumbers("value").values],
    ids.map((id) => id / 8),
  );
});

t.test("a row that spans several of the disk reader's reused buffers is intact", async (t) => {
  const names = ["a", range(0, 900_000).join(" "), "b"];
  const directory = createTempDirectory({ table: `id,name\n${names.map((name, id) => `${id},${name}\n`).join("")}` });
  const table = await readTable({ files: diskFiles, path: `${directory}/table` }, { fields: FIELDS });
  t.same(
    table.readTexts("name").map((name, row) => name === names[row]),
    [true, true, true],
  );
});
