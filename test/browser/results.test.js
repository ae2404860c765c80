// Using a run's results, and building a panel of measures.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import t from "tap";
import * as app from "../support/app.js";
import { assertAbove } from "../support/assertions.js";
import { needsChromium } from "../support/chromium.js";
import { runTenkay } from "../support/cli.js";
import { createRawMarketFiles } from "../support/raw-market.js";
import { createTempDirectory } from "../support/studies.js";

const market = createRawMarketFiles();
const filing = Object.values(market).at(-1);
const study = {
  simulated: true,
  data: { filings: "edgar", returns: "returns.csv" },
  outcome: "volatility",
  vectors: ["tfidf-1", "tfidf-1+covariates"],
  models: ["ridge", "svr"],
  tune: "none",
  checks: { placebos: 0 },
};
const directory = createTempDirectory({ ...market, "study.yaml": JSON.stringify(study) });
const RUN_NAME = "Volatility: ridge, svr, 2013–2015";

const getScore = (page) => page.locator("dd").first().getAttribute("title");

/** Runs the study, while its task workers cannot load until `action` has finished. */
async function runWhile(page, action) {
  const { promise, resolve } = Promise.withResolvers();
  await page.context().route("**/task.js", (route) => promise.then(() => route.continue()));
  await app.clickLink(page, "Study");
  await app.clickButton(page, "Run the study");
  await action();
  resolve();
  await page.context().unrouteAll({ behavior: "wait" });
}

async function testWorkerDeath(t, page) {
  const expectedErrors = {
    "close()": /The browser stopped a worker/,
    "throw new Error('Out of memory')": /ran out of memory/,
  };
  for (const [statement, expected] of Object.entries(expectedErrors)) {
    // This task worker dies instead of answering its first message.
    const body = `onmessage = () => setTimeout(() => { ${statement}; }, 500);`;
    await page
      .context()
      .route("**/task.js", (route) => route.fulfill({ body, headers: { "Content-Type": "text/javascript" } }));
    await app.clickLink(page, "Study");
    await app.clickButton(page, "Run the study");
    await page.getByRole("heading", { name: "The run failed" }).waitFor();
    t.match(await page.getByRole("alert").innerText(), expected, statement);
    await page.context().unrouteAll();
  }
}

async function testLeavingRun(t, page) {
  await runWhile(page, () => app.clickLink(page, "Runs"));
  await page.getByRole("link", { name: "The report is ready" }).waitFor();
  await page.goBack();
  await app.clickLink(page, "Open the report");
  t.equal(await page.getByRole("heading", { level: 1 }).innerText(), RUN_NAME);
}

async function testPrinting(t, page) {
  await page.getByRole("button", { name: "Print", disabled: false }).waitFor();
  const countPages = async (target) => String(await target.pdf()).match(/\/Type \/Page\b/g).length;
  const pageCount = await countPages(page);
  const reportPage = await page.context().browser().newPage();
  await reportPage.setContent(Buffer.from((await app.downloadOutputs(page))["report.html"]).toString());
  assertAbove(t, pageCount, 4);
  t.equal(pageCount, await countPages(reportPage), "the app prints as many pages as report.html");
  await reportPage.close();
  t.match(await page.locator("section", { hasText: "LaTeX tables" }).innerText(), "verdicts.tex");
}

async function testModelChoice(t, page) {
  await app.clickLink(page, "Report");
  const menu = app.getReportFrame(page).locator("#model");
  const labels = await menu.locator("option").allTextContents();
  await menu.selectOption({ index: labels.findIndex((label) => /^svr/i.test(label) && !/covariates/.test(label)) });
  await app.clickLink(page, "Score a filing");
  await app.dropFiles(page, { "new.txt": filing });
  t.match(await page.getByText(/^By /).innerText(), "svr on tfidf-1 of mda");
  t.equal(await page.getByText("fitted on simulated data").count(), 1);
}

async function testScoringInput(t, page) {
  const expected = await getScore(page);
  await app.dropFiles(page, { "returns.csv": "cik,date,ret\n1,2020-01-31,0.1\n" });
  t.match(await app.waitForAlert(page, "returns.csv"), "There is no filing in returns.csv");
  await app.dropFiles(page, { "a.tenkay": "a", "b.tenkay": "b" });
  t.match(await app.waitForAlert(page, "model files"), "Drop one at a time");
  await app.dropFiles(page, { "new.zip": zipSync({ "new.txt": Buffer.from(filing) }) });
  t.equal(await getScore(page), expected, "a zipped filing has the same score");

  await page.getByRole("combobox", { name: "Model" }).selectOption({ label: "svr on tfidf-1+covariates of mda, 2015" });
  await app.clickButton(page, "Score with these covariates");
  t.match(await page.getByText(/^By /).innerText(), "tfidf-1+covariates");
}

async function testRunNames(t, page) {
  await app.clickLink(page, "Study");
  await app.runToReport(page);
  t.equal(await page.getByRole("heading", { level: 1 }).innerText(), `${RUN_NAME} (2)`);
  await app.waitUntilSaved(page);
  await app.clickButton(page, `Rename ${RUN_NAME} (2)`);
  await page.getByRole("heading", { name: app.PROMPT_ANSWER }).waitFor();
  await app.clickLink(page, "Runs");
  await page.reload();
  await page.getByRole("heading", { name: "Runs" }).waitFor();
  t.same(await page.locator(".run-list a").allInnerTexts(), [app.PROMPT_ANSWER, RUN_NAME]);
}

async function testPanel(t, page) {
  await app.clickLink(page, "Measure");
  await app.clickButton(page, "mda");
  await app.clickButton(page, "Build the panel");
  const panel = await app.captureDownload(page, () => page.getByRole("button", { name: /^panel\.csv/ }).click());
  const outputPath = join(createTempDirectory(), "panel.csv");
  await runTenkay(["measure", join(directory, "study.yaml"), "--out", outputPath, "--no-cache"]);
  t.equal(panel.compare(readFileSync(outputPath)), 0, "the panel has the command's bytes");
}

t.test("a run's results", needsChromium, (t) =>
  app.withApp(t, app.startStaticHost, async (page, _host, violations) => {
    await app.addDirectory(page, directory);
    await app.waitUntilReady(page);
    await t.test("a worker that dies", (t) => testWorkerDeath(t, page));
    violations.splice(0, Infinity, ...violations.filter((violation) => !violation.includes("Out of memory")));
    await t.test("leaving during a run", (t) => testLeavingRun(t, page));
    await t.test("printing and downloads", (t) => testPrinting(t, page));
    await t.test("the report's model scores a filing", (t) => testModelChoice(t, page));
    await t.test("what is dropped for scoring", (t) => testScoringInput(t, page));
    await t.test("run names", (t) => testRunNames(t, page));
    await t.test("a panel of measures", (t) => testPanel(t, page));
  }),
);
