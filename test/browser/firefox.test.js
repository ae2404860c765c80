import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import t from "tap";
import { startApp } from "../support/app.js";
import { runTenkay } from "../support/cli.js";
import { findProgram } from "../support/programs.js";
import { createTempDirectory, readCsvFiles } from "../support/studies.js";
import { generateDemoFiles } from "#src/study/demo/index.ts";

const executablePath = findProgram("firefox-esr", "firefox");
const TIMEOUT_MS = 200_000;

/** Firefox's own requests go to a proxy that drops them. Loopback addresses bypass a proxy. */
async function launchOfflineFirefox(t) {
  const proxy = createServer((socket) => socket.destroy());
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const proxyPreferences = ["http", "ssl"].flatMap((scheme) => [
    [`network.proxy.${scheme}`, "127.0.0.1"],
    [`network.proxy.${scheme}_port`, proxy.address().port],
  ]);
  const extraPrefsFirefox = {
    ...Object.fromEntries(proxyPreferences),
    "network.proxy.type": 1,
    "network.proxy.failover_direct": false,
    "network.proxy.allow_bypass": false,
    "network.dns.disabled": true,
    "network.trr.mode": 5,
  };
  proxy.unref();
  const { launch } = await import("puppeteer-core");
  const browser = await launch({ browser: "firefox", executablePath, extraPrefsFirefox, timeout: TIMEOUT_MS });
  t.teardown(() => browser.close());
  return browser;
}

/** Runs in the page. Returns the CSV files of the stored run, by name. */
async function readStoredTables() {
  const waitForResult = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await waitForResult(indexedDB.open("tenkay"));
  const [{ outputs }] = await waitForResult(database.transaction("run").objectStore("run").getAll());
  const tables = Object.entries(outputs).filter(([name]) => name.endsWith(".csv"));
  return Object.fromEntries(await Promise.all(tables.map(async ([name, blob]) => [name, await blob.text()])));
}

/** Polls from here, because Puppeteer's own polling compiles a string, which the app's policy forbids. Returns the page's text. */
async function waitForRunEnd(page) {
  for (const deadline = Date.now() + TIMEOUT_MS; ; await setTimeout(500)) {
    // The Print button is disabled until the report has been drawn in its frame.
    const { text, hasEnded } = await page.evaluate(() => ({
      text: document.body.innerText,
      hasEnded: !!document.querySelector("[role=alert], .run-page:not(:has(button:disabled))"),
    }));
    if (hasEnded && !text.includes("Saving")) return text;
    if (Date.now() > deadline) throw new Error(`The report was not drawn within ${TIMEOUT_MS} ms:\n${text}`);
  }
}

const needsFirefox = { skip: !executablePath && !process.env.CI && "needs firefox on PATH" };

t.test("the demo gives the command's CSV bytes in Firefox", needsFirefox, async (t) => {
  const [directory, outputDirectory] = [createTempDirectory(generateDemoFiles()), createTempDirectory()];
  await runTenkay(["run", join(directory, "returns.yaml"), "--out", outputDirectory, "--no-cache"]);
  const expected = readCsvFiles(outputDirectory);

  const host = await startApp();
  t.teardown(host.close);
  const page = await (await launchOfflineFirefox(t)).newPage();
  page.setDefaultTimeout(TIMEOUT_MS);
  await page.goto(host.url);
  await page.click(".hero button.primary");
  t.match(await waitForRunEnd(page), /Saved[^]*Print/, "the run is saved, and its report is drawn");
  const tables = await page.evaluate(readStoredTables);
  t.same(Object.keys(tables).sort(), Object.keys(expected).sort());
  t.same(
    Object.keys(expected).filter((name) => tables[name] !== expected[name]),
    [],
    "no file differs",
  );
});
