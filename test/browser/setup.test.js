// Setting up a study: the user's edits are kept, and the run uses the files that they meant.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import t from "tap";
import { parse } from "yaml";
import * as app from "../support/app.js";
import { needsChromium } from "../support/chromium.js";
import { runTenkay } from "../support/cli.js";
import { createTempDirectory, formatCsvRows, generateSmallMarket, parseCsvRows } from "../support/studies.js";

const market = generateSmallMarket({ firms: 40, years: 4 });
const filings = parseCsvRows(market["filings.csv"]).map((row) => ({ ...row, section: "mda" }));
const dataFiles = {
  ...Object.fromEntries(filings.map(({ path }) => [path, market[path]])),
  "filings.csv": formatCsvRows(filings),
  "returns.csv": market["returns.csv"],
  // The deals end years before the returns do, so a takeover study needs dealsThrough.
  "deals.csv": `cik,announced\n${filings[0].cik},2013-06-03\n`,
  "README.md": "Notes",
};
const directory = createTempDirectory({
  ...Object.fromEntries(Object.entries(dataFiles).map(([path, text]) => [`market/${path}`, text])),
  "french/factors.csv": market["factors.csv"],
});

const readStudy = async (page) => parse(await app.exportStudy(page));
const getField = (page, label) => page.getByLabel(label, { exact: true });
const getFileRow = (page, name) => page.getByRole("listitem").filter({ has: page.getByLabel(`Role of ${name}`) });

async function fillField(page, group, label, text) {
  if (!(await getField(page, label).isVisible())) await page.locator("summary", { hasText: group }).click();
  await getField(page, label).fill(text);
}

async function testDraft(t, page) {
  await app.addDirectory(page, join(directory, "market"));
  await app.waitUntilReady(page);
  t.equal(await page.getByRole("alert").count(), 0, "the draft runs as it stands");
  const rows = await app.getFileListText(page);
  for (const pattern of [/filings\.csv/, /deals\.csv/, /README\.md\s+It is documentation/, /\.txt and \d+ more/])
    t.match(rows, pattern);

  await getField(page, "Outcome").selectOption("takeover");
  t.has(await readStudy(page), { models: ["logistic"], portfolio: { side: "long" } });
  t.match(await app.waitForAlert(page, "last deal"), /"Deals through: 2013-06"/);
  t.equal(await getField(page, "Deals through").getAttribute("aria-invalid"), "true", "its group opens");

  await app.clickButton(page, "naive-bayes");
  await app.clickButton(page, "logistic");
  await app.clickButton(page, "three-class");
  await getField(page, "Outcome").selectOption("volatility");
  t.has(await readStudy(page), { models: ["three-class"], portfolio: { side: "long-short" } });
  await app.clickButton(page, "Reset Models");
  await app.clickButton(page, "Reset Outcome");
}

async function testPreset(t, page) {
  await fillField(page, "Schedule and timing", "First test year", "2014");
  await page.getByLabel("Rank returns").check();
  const { data, ...settings } = await readStudy(page);
  t.strictSame(settings, { schedule: { firstTestYear: 2014 }, sections: ["mda"], preset: "return-ranking" });
  t.equal(data.returns, "returns.csv");
}

async function testFieldInput(t, page) {
  await fillField(page, "Sample filters", "Lowest market cap", "5,0");
  t.match(await app.waitForAlert(page, "5,0"), /^Correct this before you run\s+"Lowest market cap" must be a number/);
  await page.keyboard.type("00,000");
  t.equal(
    await getField(page, "Lowest market cap").getAttribute("aria-invalid"),
    "false",
    "it revalidates while typing",
  );
  await fillField(page, "Sample filters", "SIC codes", "2000-3999");
  t.strictSame((await readStudy(page)).sample, { minCap: 5_000_000, sic: [2000, 3999] });
}

async function testSiblingDirectory(t, page) {
  await app.addDirectory(page, join(directory, "french"));
  await getFileRow(page, "french/factors.csv")
    .getByText(/\d+ rows/)
    .waitFor();
  writeFileSync(join(directory, "market/study.yaml"), await app.exportStudy(page));
  t.match((await runTenkay(["check", join(directory, "market/study.yaml")])).stdout, "french/factors.csv");
}

async function testCorrectedFile(t, page) {
  const rows = parseCsvRows(market["returns.csv"]).map(({ ret, ...row }) => ({ ...row, gain: 100 * ret }));
  await app.dropFiles(page, { "returns.csv": formatCsvRows(rows), "notes.csv": "a,b\n1,2\n" });
  await page.getByText("Replaced market/returns.csv.").waitFor();
  const row = getFileRow(page, "market/returns.csv");
  await getFileRow(page, "notes.csv").waitFor();
  await row.getByLabel("Role of").selectOption("Unused");
  t.equal((await readStudy(page)).data.returns, undefined);
  await row.getByLabel("Role of").selectOption("returns");
  await row.locator(".mistake").first().waitFor();
  await row.locator("details").evaluateAll((groups) => groups.forEach((group) => (group.open = true)));
  await getField(row, "Return").fill("gain");
  await getField(row, "Units").selectOption("percent");
  await app.waitUntilReady(page);
  const expected = { path: "returns.csv", columns: { ret: "gain" }, units: "percent" };
  t.strictSame((await readStudy(page)).data.returns, expected, "its row sets its role, columns and units");
}

async function testReplacement(t, page) {
  const yaml = await app.exportStudy(page);
  await page.getByLabel("Import").setInputFiles(app.createUpload("first.yaml", "title: First"));
  await page.getByText("was replaced").waitFor();
  await app.dropFiles(page, { "second.yaml": "title: Second" });
  await page.getByText("The study that is open.").waitFor();
  await app.clickButton(page, "Undo");
  t.equal(await app.exportStudy(page), yaml, "Undo restores the edits");
  await page.getByLabel("Study file", { exact: true }).selectOption("second.yaml");
  await app.clickButton(page, "Undo");
  t.equal(await app.exportStudy(page), yaml);
}

async function testInvalidYaml(t, page) {
  const yaml = await app.exportStudy(page);
  const fillYaml = async (text) => {
    await app.clickButton(page, "YAML");
    await page.getByLabel("The study as YAML").fill(text);
    await app.clickButton(page, "Form");
  };
  await fillYaml("models: &loop [*loop]");
  t.match(await app.waitForAlert(page, "alias"), "*loop is inside its own anchor");
  await fillYaml(`outcome: gain\nvectors: 3\nsample: 4\ndata: { returns: [1], "": a }`);
  t.match(await app.waitForAlert(page, "gain"), "outcome cannot be");
  await fillYaml(yaml);
  await app.waitUntilReady(page);
}

async function testReload(t, page) {
  const yaml = await app.exportStudy(page);
  await page.reload();
  await app.waitUntilReady(page);
  t.equal(await app.exportStudy(page), yaml, "the design and the files survive a reload");

  const origin = new URL(page.url()).origin;
  await (
    await page.context().newCDPSession(page)
  ).send("Storage.clearDataForOrigin", { origin, storageTypes: "indexeddb" });
  await page.reload();
  await page.getByText(/did not keep market, french/).waitFor();
  t.equal(await app.exportStudy(page), yaml, "without the files, the design is kept and the page asks for them");
}

t.test("setting up a study", needsChromium, (t) =>
  app.withApp(t, app.startApp, async (page) => {
    await t.test("the draft follows the data and the outcome", (t) => testDraft(t, page));
    await t.test("a preset keeps only the edited field", (t) => testPreset(t, page));
    await t.test("grouped digits and ranges", (t) => testFieldInput(t, page));
    await t.test("a sibling directory after an edit", (t) => testSiblingDirectory(t, page));
    await t.test("a corrected file among others", (t) => testCorrectedFile(t, page));
    await t.test("another study replaces an edited one", (t) => testReplacement(t, page));
    await t.test("invalid YAML leaves the editor usable", (t) => testInvalidYaml(t, page));
    await t.test("a reload", (t) => testReload(t, page));
  }),
);
