import t from "tap";
import { EntryCache } from "#src/execution/entry-cache.ts";

const loadNothing = () => undefined;

t.test("evicts the least recently used entry when the total exceeds 128 MB", async (t) => {
  const cache = new EntryCache();
  const entry = new Uint8Array(50e6);
  cache.set("a", entry);
  cache.set("b", entry);
  await cache.get("a", loadNothing);
  cache.set("c", entry);
  const lengths = await Promise.all(["a", "b", "c"].map(async (key) => (await cache.get(key, loadNothing))?.length));
  t.strictSame(lengths, [50e6, undefined, 50e6]);
});

t.test("caches an empty entry, but not a missing one", async (t) => {
  const cache = new EntryCache();
  const emptyEntry = new Uint8Array();
  t.equal(await cache.get("a", loadNothing), undefined);
  t.equal(await cache.get("a", () => emptyEntry), emptyEntry);
  t.equal(await cache.get("a", loadNothing), emptyEntry);
});
