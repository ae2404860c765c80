import { join } from "node:path";
import { gzipSync } from "node:zlib";
import t from "tap";
import { openDocument } from "#src/execution/tasks/documents.ts";
import { diskFiles } from "#src/node/disk-files.ts";

t.test("releasing a document frees only a buffer that decompression allocated for it", async (t) => {
  const [shortText, longText] = ["Sales rose. ", "Sales rose. ".repeat(50_000)];
  const directory = t.testdir({
    "short.gz": gzipSync(shortText),
    "long.gz": gzipSync(longText),
    "long.txt": longText,
  });
  const getLengthAfterRelease = async (name) => {
    const source = { kind: "file", path: join(directory, name) };
    const document = await openDocument({ files: diskFiles }, { source, origin: name });
    const content = await document.content();
    document.release?.(content);
    return content.length;
  };
  t.equal(await getLengthAfterRelease("long.gz"), 0);
  t.equal(await getLengthAfterRelease("short.gz"), shortText.length, "a slice of the buffer pool is kept");
  t.equal(await getLengthAfterRelease("long.txt"), longText.length, "stored bytes may belong to the caller");
});
