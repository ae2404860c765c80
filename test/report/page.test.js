import { join } from "node:path";
import { pathToFileURL } from "node:url";
import t from "tap";
import { buildStudyOutputs } from "#src/api/outputs.ts";
import { formatDay, formatMonth } from "#src/util/calendar.ts";
import { assertAbove, assertBelow } from "../support/assertions.js";
import { launchChromium, needsChromium } from "../support/chromium.js";
import { DEGENERATE_STUDIES, listFits, simulateStudyResult } from "../support/simulated-result.js";
import { createTempDirectory } from "../support/studies.js";

const MARKUP = `</script><!--<b id="x">A & 'B'`;

const result = simulateStudyResult({
  firms: 100,
  cuts: [0.1, 0.2, 0.25],
  study: { title: MARKUP },
  edit(backtest) {
    for (const { filing } of backtest.samples[0].observations) filing.company = `${MARKUP} ${filing.cik}`;
    for (const fit of listFits(backtest)) {
      fit.topTerms = Object.entries({ [`<b id=x>${fit.fold.year}`]: 1, down: -1 });
      fit.metaWeights = [["<b id=x>", 1]];
    }
  },
});
const report = buildStudyOutputs(result).files["report.html"];

/** Returns each panel's text after the beforeprint event. */
function getPrintedPanels(page) {
  return page
    .evaluate(() => {
      dispatchEvent(new Event("beforeprint"));
      return [...document.querySelectorAll("[data-panel]")].map((panel) => [panel.dataset.panel, panel.textContent]);
    })
    .then(Object.fromEntries);
}

async function scrollToPanel(page, name) {
  const panel = page.locator(`[data-panel=${name}]`);
  await panel.scrollIntoViewIfNeeded();
  await panel.locator("> *").first().waitFor();
  return panel;
}

t.test("the report in a browser", needsChromium, async (t) => {
  const browser = await launchChromium();
  t.teardown(() => browser.close());
  const page = await browser.newPage({ offline: true });
  page.setDefaultTimeout(120_000);
  const problems = [];
  page.on("console", (message) => problems.push(message.text()));
  page.on("pageerror", ({ message }) => problems.push(message));
  page.on("request", (request) => request.isNavigationRequest() || problems.push(request.url()));
  const openReport = (html) =>
    page.goto(pathToFileURL(join(createTempDirectory({ "page.html": html }), "page.html")).href);
  const [, { portfolios }] = result.evaluation.models;

  await t.test("charts are drawn near the viewport, for the selected portfolio", async (t) => {
    await openReport(report);
    await page.click("[data-choice='1 2'] >> nth=0");
    t.equal(await page.textContent("[data-chosen]"), "SVR on simulated-2, 25% cut");
    const formatFinalWealth = ({ monthly }) => monthly.reduce((wealth, { ret }) => wealth * (1 + ret), 1).toFixed(2);
    const growth = await scrollToPanel(page, "growth");
    t.equal(await growth.locator("li").first().textContent(), `Long minus short, $${formatFinalWealth(portfolios[2])}`);
    await page.selectOption("#cut", "10%");
    t.equal(await growth.locator("li").first().textContent(), `Long minus short, $${formatFinalWealth(portfolios[0])}`);
    t.equal(await page.innerHTML("[data-panel=cuts-compared]"), "");
  });

  await t.test("the model table sorts by number, both ways", async (t) => {
    const alphas = result.evaluation.models.flatMap((model) => model.portfolios).map(({ alpha }) => alpha.annualAlpha);
    const choices = ["0 0", "0 1", "0 2", "1 0", "1 1", "1 2"];
    // The table sorts by the displayed values, which can be tied.
    const roundAlpha = (alpha) => alpha.toFixed(4);
    const expected = alphas.toSorted((a, b) => b - a).map(roundAlpha);
    assertBelow(t, Math.min(...alphas), 0, "some are negative");
    for (const order of [expected, expected.toReversed()]) {
      await page
        .locator(".models")
        .getByRole("button", { name: /^Alpha\W*$/ })
        .press("Enter");
      const sortedChoices = await page.$$eval(".models a", (links) => links.map((link) => link.dataset.choice));
      t.same(
        sortedChoices.map((choice) => roundAlpha(alphas[choices.indexOf(choice)])),
        order,
      );
    }
  });

  await t.test("holdings and terms follow their year, and a leg expands", async (t) => {
    await page.selectOption("#cut", "25%");
    for (const name of ["terms", "holdings"])
      await page.selectOption(`figure:has([data-panel=${name}]) select`, "2011");
    t.match(await (await scrollToPanel(page, "terms")).textContent(), "<b id=x>2011");
    const leg = (await scrollToPanel(page, "holdings")).locator(".leg").first();
    await leg.getByRole("button", { name: "Show all" }).click();
    const holdings = portfolios[2].holdings.filter(
      ({ side, observation }) => side === "long" && observation.year === 2011,
    );
    t.same(
      await leg.locator("td:first-child").allTextContents(),
      holdings.map(({ observation }) => observation.filing.company),
    );
    await getPrintedPanels(page);
    t.equal(await leg.locator("tbody tr").count(), holdings.length, "it stays expanded in print");
    await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  });

  await t.test("the page fits a 360-pixel viewport", async (t) => {
    await page.setViewportSize({ width: 360, height: 700 });
    await page.waitForFunction(() => innerWidth === 360);
    t.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  });

  await t.test("printing draws and expands everything within the page width, and names are escaped", async (t) => {
    await page.setViewportSize({ width: 680, height: 900 });
    await page.emulateMedia({ media: "print" });
    const panels = await getPrintedPanels(page);
    t.same(
      Object.keys(panels).filter((name) => panels[name] === ""),
      [],
    );
    t.equal(await page.locator("details:not([open])").count(), 0);
    t.equal(await page.evaluate(() => document.documentElement.scrollWidth), 680);
    t.same([await page.title(), await page.locator("#x").count()], [MARKUP, 0]);
    await page.evaluate(() => dispatchEvent(new Event("afterprint")));
    assertAbove(t, await page.locator("details:not([open])").count(), 0);
    await page.emulateMedia({ media: "screen" });
  });

  await t.test("eighteen years of hit rates still fit the printed page", async (t) => {
    const options = { outcome: "takeover", side: "long", cuts: [0.1, 0.2], years: 18, firms: 100 };
    await openReport(buildStudyOutputs(simulateStudyResult(options)).files["report.html"]);
    await page.emulateMedia({ media: "print" });
    await getPrintedPanels(page);
    t.equal(await page.evaluate(() => document.documentElement.scrollWidth), 680);
    await page.emulateMedia({ media: "screen" });
  });

  await t.test("in a sandboxed frame, links scroll and a holding is posted to the parent", async (t) => {
    await openReport('<iframe sandbox="allow-scripts" width="600" height="800"></iframe>');
    await page.evaluate((html) => {
      document.querySelector("iframe").srcdoc = html;
      window.posted = new Promise((resolve) =>
        addEventListener("message", ({ data }) => data.type === "tenkay-holding" && resolve(data)),
      );
    }, report);
    const frame = page.frameLocator("iframe");
    await frame.locator("[data-choice='1 0']").first().click();
    await frame.locator("nav").getByText("Holdings").click();
    await frame.locator("[data-panel=holdings] tbody button").first().press("Enter");
    const { year, entry, filing } = portfolios[0].holdings.find(
      ({ observation }) => observation.year === 2013,
    ).observation;
    t.strictSame(await page.evaluate(() => window.posted), {
      type: "tenkay-holding",
      section: "mda",
      vectors: "simulated-2",
      model: "svr",
      year,
      cik: filing.cik,
      filed: formatDay(filing.filed),
      entry: formatMonth(entry),
    });
  });

  const edgeCases = {
    "a takeover study": { outcome: "takeover", side: "long", schedule: "on-filing" },
    ...DEGENERATE_STUDIES,
  };
  for (const [name, options] of Object.entries(edgeCases)) {
    await t.test(`${name}: every panel is drawn or explained`, async (t) => {
      await openReport(buildStudyOutputs(simulateStudyResult(options)).files["report.html"]);
      await page.selectOption("#model", { index: 0 });
      const broken = Object.entries(await getPrintedPanels(page)).filter(([, text]) =>
        /^$|NaN|undefined|Infinity/.test(text),
      );
      t.same(broken, []);
    });
  }

  t.same(problems, [], "no error, policy violation or network request");
});
