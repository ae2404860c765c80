import { gzipSync, zstdCompressSync } from "node:zlib";
import { parquetWriteBuffer } from "hyparquet-writer";
import t from "tap";
import { createFileSource, createMemoryFileReader } from "#src/api/study/memory-files.ts";
import { createLabelField } from "#src/io/table/header.ts";
import { readTable } from "#src/io/table/read-table.ts";
import { diskFiles } from "#src/node/disk-files.ts";
import { Random } from "#src/util/random.ts";
import { assertAbove } from "../support/assertions.js";
import { createTempDirectory } from "../support/studies.js";

const ROW_COUNT = 2000;
const random = new Random(1);
const COLUMNS = {
  INT32: () => random.nextInt(700) - 300,
  INT64: () => BigInt(random.nextInt(90) - 45) * 100_000_000_003n,
  DOUBLE: () => random.pick([NaN, 0.25, random.nextFloat() - 0.5]),
  STRING: () => String(random.nextInt(40) / 8),
};
const ENCODINGS = {
  INT32: ["PLAIN", "RLE_DICTIONARY", "DELTA_BINARY_PACKED"],
  INT64: ["PLAIN", "RLE_DICTIONARY"],
  DOUBLE: ["PLAIN", "RLE_DICTIONARY", "BYTE_STREAM_SPLIT"],
  STRING: ["PLAIN", "RLE_DICTIONARY", "DELTA_BYTE_ARRAY"],
};
const COMPRESSORS = { GZIP: gzipSync, ZSTD: zstdCompressSync };

/** Every type in every encoding, as a required column, with scattered nulls and with long runs of nulls. */
const columnData = Object.entries(ENCODINGS).flatMap(([type, encodings]) =>
  encodings.flatMap((encoding) =>
    [undefined, () => random.nextFloat() < 0.3, (row) => row % 900 < 800].map((isNull, index) => ({
      name: `${type} ${encoding} ${index}`,
      type,
      encoding,
      nullable: isNull !== undefined,
      data: Array.from({ length: ROW_COUNT }, (_, row) => (isNull?.(row) ? null : COLUMNS[type]())),
    })),
  ),
);

const readColumns = (input, type) =>
  readTable(input, {
    fields: {},
    plan: (plan) => ({ ...plan, selections: columnData.map(({ name }, index) => ({ field: name, index, type })) }),
  });

async function listMismatchedColumns(input) {
  const [numbers, labels] = [await readColumns(input, "number"), await readColumns(input, "label")];
  const formatLabel = (value) => (value === null || Number.isNaN(value) ? "" : String(value));
  return columnData
    .filter(
      ({ name, data }) =>
        numbers.readNumbers(name).values.join() !== data.map((value) => Number(value ?? NaN)).join() ||
        labels.readTexts(name).join() !== data.map(formatLabel).join(),
    )
    .map(({ name }) => name);
}

for (const codec of ["UNCOMPRESSED", "SNAPPY", "GZIP", "ZSTD"]) {
  t.test(`every encoding compressed as ${codec} has the values that were written`, async (t) => {
    const options = { columnData, codec, compressors: COMPRESSORS, rowGroupSize: 800, pageSize: 1500 };
    const contents = { "table.parquet": new Uint8Array(parquetWriteBuffer(options)) };
    const memoryFiles = createFileSource(createMemoryFileReader(contents));
    t.same(await listMismatchedColumns({ files: memoryFiles, path: "table.parquet" }), []);
    const path = `${createTempDirectory(contents)}/table.parquet`;
    t.same(await listMismatchedColumns({ files: diskFiles, path }), []);
  });
}

t.test("a large file's unused columns are not read", async (t) => {
  const ids = Array.from({ length: 3000 }, (_, row) => String(row));
  const bytes = parquetWriteBuffer({
    codec: "UNCOMPRESSED",
    columnData: [
      { name: "unused", data: ids.map((id) => id.padEnd(2000, "x")) },
      { name: "id", data: ids },
    ],
  });
  const path = `${createTempDirectory({ "table.parquet": new Uint8Array(bytes) })}/table.parquet`;
  let readByteCount = 0;
  const readPart = (_, start, end) => ((readByteCount += end - start), diskFiles.readPart(path, start, end));
  const table = await readTable(
    { files: { ...diskFiles, readPart }, path },
    { fields: { id: createLabelField("id") } },
  );
  t.equal(table.readTexts("id").join(), ids.join());
  assertAbove(t, readByteCount, ids.length);
  assertAbove(t, bytes.byteLength / 4, readByteCount);
});
