// The web app against the command, on volatility.yaml with an empty cache. The command is timed from start to exit, and
// the app from the click on Run until it opens the report. They alternate, and the best time of each counts. The app
// prefetches a study's documents before that click, so it is timed with and without waiting for the prefetch.
import { isDeepStrictEqual } from "node:util";
import * as app from "../../test/support/app.js";
import { launchChromium } from "../../test/support/chromium.js";
import { runTenkay } from "../../test/support/cli.js";
import { readCsvFiles } from "../../test/support/studies.js";
import { getScratchDirectory, resolveSharedPath, timeFastest } from "../harness.js";

const ROUNDS = 3;
/** The app may take 1.3 times as long. */
const TARGET = 0.77;

async function runInPage(browser, { host, waits }) {
  const { page } = await app.openApp(browser, host.url);
  await app.addVolatilityStudy(page);
  if (waits) await page.getByLabel("Reading the filings ahead").waitFor({ state: "hidden" });
  const seconds = await page.getByRole("button", { name: "Run the study" }).evaluate(async (run) => {
    const { location, addEventListener } = globalThis;
    const start = performance.now();
    run.click();
    await new Promise((resolve) => addEventListener("hashchange", () => /runs/.test(location.hash) && resolve()));
    return (performance.now() - start) / 1000;
  });
  const tables = app.selectCsvFiles(await app.downloadOutputs(page));
  await page.context().close();
  return { seconds, tables };
}

export default async function* () {
  const outputDirectory = getScratchDirectory("browser");
  const runCommand = () =>
    runTenkay(["run", resolveSharedPath("studies/volatility.yaml"), "--out", outputDirectory, "--no-cache"]);
  const [isolated, plain, browser] = await Promise.all([app.startApp(), app.startStaticHost(), launchChromium()]);
  const cases = [
    { name: "isolated, files read ahead", host: isolated, waits: true, target: TARGET, runs: [] },
    { name: "isolated, run at once", host: isolated, waits: false, target: TARGET, runs: [] },
    { name: "not isolated, files read ahead", host: plain, waits: true, runs: [] },
  ];
  let peerSeconds = Infinity;
  try {
    for (let round = 0; round < ROUNDS; round++) {
      peerSeconds = Math.min(peerSeconds, (await timeFastest(runCommand, 1)).seconds);
      for (const testCase of cases) testCase.runs.push(await runInPage(browser, testCase));
    }
  } finally {
    await browser.close();
    for (const host of [isolated, plain]) host.close();
  }
  for (const { name, target, runs } of cases) {
    const seconds = Math.min(...runs.map((run) => run.seconds));
    const isSame = runs.every(({ tables }) => isDeepStrictEqual(tables, readCsvFiles(outputDirectory)));
    yield {
      work: `volatility.yaml in Chromium ${parseInt(browser.version())}, ${name}`,
      peer: "tenkay run",
      peerSeconds,
      seconds,
      target,
      note: `${(seconds / peerSeconds).toFixed(2)}× its time; ${isSame ? "same CSV bytes" : "THE CSV FILES DIFFER"}`,
    };
  }
}
