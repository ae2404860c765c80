import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import t from "tap";
import { ROOT, runSamples, findTokens } from "./support/doc-samples.js";

/** Their samples need a server, so the tests of downloads and of the queue run them. */
const PAGES_WITH_SERVERS = ["docs/downloads.md", "docs/cluster.md"];

// To check some pages only, name them: node test/docs.test.js docs/library.md
const requestedPages = process.argv.slice(2);
const allPages = ["README.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)];

for (const page of requestedPages.length > 0 ? requestedPages : allPages.filter((name) => name.endsWith(".md"))) {
  await t.test(page, async (t) => {
    const brokenLinks = [...findTokens(page, "link"), ...findTokens(page, "image")]
      .map(({ href }) => href.replace(/#.*/, ""))
      .filter((path) => !/^\w+:/.test(path) && !existsSync(join(ROOT, dirname(page), path)));
    t.same(brokenLinks, [], "every link leads to a file");
    if (!PAGES_WITH_SERVERS.includes(page)) await runSamples(t, page);
  });
}
