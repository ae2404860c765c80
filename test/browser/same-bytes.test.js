import t from "tap";
import * as app from "../support/app.js";
import { needsChromium } from "../support/chromium.js";
import { runTenkay } from "../support/cli.js";
import { needsShared, resolveSharedPath } from "../support/shared.js";
import { createTempDirectory, generateSmallMarket, formatStudyFile, readCsvFiles } from "../support/studies.js";
import { assertAbove } from "../support/assertions.js";

t.test("volatility.yaml gives the command's CSV bytes", { skip: needsChromium.skip || needsShared.skip }, async (t) => {
  const outputDirectory = createTempDirectory();
  await runTenkay(["run", resolveSharedPath("studies/volatility.yaml"), "--out", outputDirectory, "--no-cache"]);
  const expected = readCsvFiles(outputDirectory);
  assertAbove(t, expected["scores.csv"].split("\n").length, 2000);

  for (const isIsolated of [true, false]) {
    await t.test(isIsolated ? "with isolation" : "without isolation", (t) =>
      app.withApp(t, isIsolated ? app.startApp : app.startStaticHost, async (page) => {
        t.equal(await page.evaluate("crossOriginIsolated"), isIsolated);
        await app.addVolatilityStudy(page);
        await app.runToReport(page);
        const tables = app.selectCsvFiles(await app.downloadOutputs(page));
        t.same(Object.keys(tables).sort(), Object.keys(expected).sort());
        for (const [name, text] of Object.entries(expected)) t.equal(tables[name], text, name);
      }),
    );
  }
});

t.test("a multithreaded fit gives the command's CSV bytes", needsChromium, (t) =>
  app.withApp(t, app.startApp, async (page) => {
    const study = formatStudyFile({ sections: ["whole"], models: ["rank-svm"], tune: "none" });
    const market = Object.entries(generateSmallMarket({ firms: 150, years: 3 })).filter(
      ([name]) => !name.endsWith(".yaml"),
    );
    const [directory, outputDirectory] = [
      createTempDirectory({ ...Object.fromEntries(market), "study.yaml": study }),
      createTempDirectory(),
    ];
    await runTenkay(["run", `${directory}/study.yaml`, "--out", outputDirectory, "--no-cache"]);
    await app.addDirectory(page, directory);
    // The budget allows one task at a time.
    await app.setResources(page, { Threads: 3, "Memory budget": 0.39 });
    await Promise.all([
      page.context().waitForEvent("request", (request) => request.url().endsWith("/helper.js")),
      app.runToReport(page),
    ]);
    t.strictSame(app.selectCsvFiles(await app.downloadOutputs(page)), readCsvFiles(outputDirectory));
  }),
);
