import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import t from "tap";
import { parse } from "yaml";
import * as app from "../support/app.js";
import { needsChromium } from "../support/chromium.js";
import { runTenkay } from "../support/cli.js";
import { QUOTED_MARKUP, createRawMarketFiles } from "../support/raw-market.js";
import { createTempDirectory, parseCsvRows, readCsvFiles } from "../support/studies.js";
import { assertAbove } from "../support/assertions.js";

const market = createRawMarketFiles();
const directory = createTempDirectory(market);
const { "returns.csv": returns, ...others } = market;

async function testInvalidFiles(t, page) {
  const members = Object.entries({ ...others, "notes.csv": "a,b\n1,2\n" });
  const zip = zipSync(Object.fromEntries(members.map(([name, text]) => [name, Buffer.from(text)])), { level: 0 });
  await app.addFiles(page, app.createUpload("data.zip", zip.subarray(0, 5000)));
  t.match(await app.waitForAlert(page, "data.zip"), /damaged.*Copy or download it again/);

  await app.addFiles(page, app.createUpload("data.zip", zip));
  await page.getByText("Add your returns").waitFor();
  t.match(
    await app.getFileListText(page),
    /EDGAR submissions[^]*Returns\s+Not found[^]*notes\.csv\s+Its headings do not match/,
  );

  const lines = returns.split("\n");
  const corrupted = lines.with(40, lines[40].split(",").with(2, "oops").join());
  await app.addFiles(page, app.createUpload("returns.csv", corrupted.join("\n")));
  t.match(await app.waitForAlert(page, "oops"), /returns\.csv, row 41/);
  t.match(await app.getFileListText(page), /oops/, "the error is shown beside its file");
  t.ok(await page.getByRole("button", { name: "Run the study" }).isDisabled());

  await app.addFiles(page, app.createUpload("returns.csv", returns));
  await app.waitUntilReady(page);
  await app.clickButton(page, "Start over");
}

async function testRawFilings(t, page) {
  await app.addDirectory(page, directory);
  await app.waitUntilReady(page);
  const filingCount = Object.keys(market).length - 2;
  t.match(await app.getFileListText(page), `${filingCount} files`);
  t.match(
    await page.getByRole("region", { name: "Sample", exact: true }).innerText(),
    RegExp(`Filings.*\\s${filingCount}`),
  );

  await page.getByLabel("Rank returns").check();
  t.same(Object.keys(parse(await app.exportStudy(page))), ["data", "preset"], "a preset replaces the generated values");
  for (const chip of ["mda", "whole", "rank-svm", "three-class"]) await app.clickButton(page, chip);
  await page.getByLabel("Title").fill("<i>Raw</i> filings");
  await page.getByLabel("Title").blur();
  const yaml = await app.exportStudy(page);
  t.has(parse(yaml), { title: "<i>Raw</i> filings", sections: ["mda"], models: ["svr"] });

  await app.runToReport(page);
  t.equal(await page.getByRole("heading", { level: 1 }).innerText(), "<i>Raw</i> filings");
  const dialog = await app.openHolding(page);
  t.match(await dialog.locator("article").innerText(), QUOTED_MARKUP, "a filing's markup stays text");
  await page.keyboard.press("Escape");

  const outputs = await app.downloadOutputs(page);
  writeFileSync(join(directory, "study.yaml"), yaml);
  const outputDirectory = createTempDirectory();
  await runTenkay(["run", join(directory, "study.yaml"), "--out", outputDirectory, "--no-cache"]);
  t.match(Object.keys(outputs).join("\n"), /\.tenkay$/m);
  t.hasProp(outputs, "report.html");
  t.strictSame(
    app.selectCsvFiles(outputs),
    readCsvFiles(outputDirectory),
    "the exported study gives the command the same tables",
  );
  await app.waitUntilSaved(page);
  return parseCsvRows(readCsvFiles(outputDirectory)["scores.csv"]);
}

async function testNewFiling(t, page, scores) {
  const { cik, filed, score } = scores.findLast(({ vectors }) => vectors === "atn-1");
  await app.clickLink(page, "Score a filing");
  await page.getByRole("combobox", { name: "Model" }).selectOption({ label: "svr on atn-1 of mda, 2015" });
  await app.dropFiles(page, { "new.txt": market[`edgar/${cik}-${filed}.txt`] });
  t.equal(await page.locator("dd").first().getAttribute("title"), score, "it scores as it did in the run");
  t.match(await page.getByRole("region", { name: "Sections" }).innerText(), /1A\s+Risk Factors\s+\d+ words/);
}

const QUOTA_BYTES = 30e6;

/** Chromium caches the free quota for a while, and queries it again only for a write that exceeds the cached value. */
function overflowStorage(bytes) {
  const request = globalThis.indexedDB.open("ballast");
  return new Promise((resolve) => {
    request.onupgradeneeded = () =>
      request.result.createObjectStore("ballast").put(new Blob([new Uint8Array(bytes)]), 1);
    request.onsuccess = request.onerror = () => resolve();
  });
}

async function testResourceLimits(t, page, setQuota) {
  await app.clickLink(page, "Study");
  await app.setResources(page, { "Memory budget": 0.1 });
  t.match(await app.waitForAlert(page, "budget"), /Raise the memory budget/);
  await app.setResources(page, { "Memory budget": 4 });

  await setQuota(1);
  await page.evaluate(overflowStorage, QUOTA_BYTES);
  await app.runToReport(page);
  t.match(await app.waitForAlert(page, "not saved"), /storage is full\. Earlier runs are safe/);
  await setQuota(QUOTA_BYTES);
  await app.clickButton(page, "Save again");
  await app.waitUntilSaved(page);
  await app.clickLink(page, "Runs");
  await page.reload();
  await page.getByRole("heading", { name: "Runs" }).waitFor();
  t.equal(await page.getByRole("link", { name: "<i>Raw</i> filings" }).count(), 2, "both runs survive a reload");
}

async function testCancellation(t, page, { url, requestedPaths }, violations) {
  await app.clickLink(page, "Study");
  await app.clickButton(page, "YAML");
  const longRunningSettings = "vectors: [dm-ns]\ndoc2vec: { epochs: 1000 }";
  await page
    .getByLabel("The study as YAML")
    .fill(`data: { filings: edgar, returns: returns.csv }\n${longRunningSettings}`);
  await app.clickButton(page, "Run the study");
  await page.getByRole("progressbar", { name: /Doc2Vec/ }).waitFor();
  await page
    .getByRole("timer")
    .filter({ hasText: /about .* left$/ })
    .waitFor();
  const workers = page.workers();
  assertAbove(t, workers.length, 1);

  t.same(violations, []);
  const coordinator = workers[0];
  for (const scope of [page, coordinator])
    await t.rejects(
      scope.evaluate((address) => fetch(address), `${url}licences.txt`),
      /Failed to fetch/,
    );
  t.same(
    requestedPaths.filter((path) => path.endsWith("licences.txt")),
    [],
    "the policy applies to workers too, on any host",
  );

  const stopped = workers.map((worker) => new Promise((resolve) => worker.once("close", resolve)));
  await app.clickButton(page, "Cancel");
  await page.getByText("The run was cancelled").waitFor();
  await t.resolves(Promise.all(stopped), "every worker stops, in the middle of a fit");
  violations.splice(0, Infinity, ...violations.filter((violation) => !violation.includes("licences.txt")));
}

t.test("a user's own data, on a static host", needsChromium, (t) =>
  app.withApp(t, app.startStaticHost, async (page, host, violations) => {
    const devtools = await page.context().newCDPSession(page);
    const origin = new URL(host.url).origin;
    const setQuota = (quotaSize) => devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize });
    await setQuota(QUOTA_BYTES);
    let scores;
    await t.test("bad files", (t) => testInvalidFiles(t, page));
    await t.test("raw filings", async (t) => void (scores = await testRawFilings(t, page)));
    await t.test("a new filing", (t) => testNewFiling(t, page, scores));
    await t.test("too little memory or storage", (t) => testResourceLimits(t, page, setQuota));
    await t.test("cancellation", (t) => testCancellation(t, page, host, violations));
  }),
);
