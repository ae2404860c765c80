import { hash } from "node:crypto";
import { gzipSync } from "node:zlib";
import t from "tap";
import { createFileSource, createMemoryFileReader } from "#src/api/study/memory-files.ts";
import { createBlobFileSource } from "#src/browser/files/blob-files.ts";
import { createLabelField } from "#src/io/table/header.ts";
import { readTable } from "#src/io/table/read-table.ts";
import { diskFiles } from "#src/node/disk-files.ts";
import { createTempDirectory } from "../support/studies.js";

const CONTENTS = {
  "large.csv": Buffer.from(`id,unused\n${`1,${"x".repeat(1000)}\n`.repeat(34_000)}`),
  "small.csv.gz": gzipSync("id,unused\n1,x\n"),
};
const directory = createTempDirectory(CONTENTS);

for (const [name, content] of Object.entries(CONTENTS)) {
  t.test(`the recorded SHA-256 of ${name} is that of the stored file, on every platform`, async (t) => {
    const sources = {
      disk: [diskFiles, `${directory}/${name}`],
      memory: [createFileSource(createMemoryFileReader(CONTENTS)), name],
      blob: [
        createBlobFileSource({
          getContent: async () => new Blob([content]),
          readBytes: async (_, range = []) => content.subarray(...range),
        }),
        name,
      ],
    };
    for (const [platform, [files, path]] of Object.entries(sources)) {
      const table = await readTable({ files, path }, { fields: { id: createLabelField("id") } });
      t.equal(table.describe("table", "").sha256, hash("sha256", content), platform);
    }
  });
}

t.test("an error in a large file's rows is reported, and cancels its hash", async (t) => {
  const path = `${createTempDirectory({ "wide.csv": `${CONTENTS["large.csv"]}`.replace("\n1,", "\n1,2,") })}/wide.csv`;
  let signal;
  const files = { ...diskFiles, computeSha256: (...args) => ((signal = args[1]), diskFiles.computeSha256(...args)) };
  await t.rejects(readTable({ files, path }, { fields: { id: createLabelField("id") } }), /row 2 has 3 values/);
  t.equal(signal.aborted, true);
});
