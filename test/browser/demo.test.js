import t from "tap";
import * as app from "../support/app.js";
import { needsChromium } from "../support/chromium.js";
import { parseCsvRows } from "../support/studies.js";

/** Runs in the page. Leaves the stored run only the keys that release 0.1.0 stored, in version 1 of the database. */
async function convertToFirstRelease() {
  const waitForResult = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await waitForResult(globalThis.indexedDB.open("tenkay", 1));
  const transaction = database.transaction("run", "readwrite");
  const cursor = await waitForResult(transaction.objectStore("run").openCursor());
  const { id, title, outputs, titles, yaml, path, settings, isDemo, finished, seconds, verdicts } = cursor.value;
  const { alpha, skill } = verdicts;
  cursor.update({
    id,
    title,
    outputs,
    titles,
    yaml,
    path,
    settings,
    isDemo,
    finished,
    seconds,
    verdicts: { alpha, skill },
  });
  await new Promise((resolve) => (transaction.oncomplete = resolve));
}

t.test("a first visit", needsChromium, (t) =>
  app.withApp(t, app.startApp, async (page) => {
    await page.getByRole("button", { name: "Run the demo" }).press("Enter");
    const heading = app.getReportFrame(page).getByRole("heading", { level: 1 });
    t.equal(await heading.innerText(), "Do annual reports rank next year's returns?", "one key leads to a report");
    t.match(await page.locator("main header").innerText(), "Simulated data");
    await app.waitUntilSaved(page);

    await app.clickLink(page, "Runs");
    await page.getByText("Increment found").waitFor();
    await page.evaluate(convertToFirstRelease);
    await page.goto(page.url().replace(/#.*/, ""));
    await page.reload();
    await page.getByText("Alpha found").waitFor();
    t.equal(await page.getByText(/increment/i).count(), 0, "a run that was stored without an increment is listed");
    await app.clickLink(page, "Do annual reports rank next year's returns?");
    const dialog = await app.openHolding(page);
    const [, cik, filed] = /CIK (\d+) · filed (\S+)/.exec(await dialog.innerText());
    const score = await dialog.locator("dd").first().getAttribute("title");
    await dialog.locator(".passages button").first().click();
    t.equal(await page.locator("article mark:focus").count(), 1, "after a reload, a holding has its passages");
    await page.keyboard.press("Escape");
    await t.resolves(
      app.getReportFrame(page).locator("[data-panel=holdings] button:focus").waitFor(),
      "the focus returns",
    );

    await app.clickLink(page, "Downloads");
    const scores = await app.captureDownload(page, () => page.getByRole("button", { name: /^scores\.csv/ }).click());
    const matchingRows = parseCsvRows(String(scores)).filter((row) => row.cik === cik && row.filed === filed);
    t.match(matchingRows.map((row) => `[${row.score}]`).join(), `[${score}]`, "the explained score is the run's score");

    await app.clickLink(page, "Runs");
    await page.getByRole("button", { name: /^Delete/ }).click();
    await page.getByText("No runs yet").waitFor();
  }),
);
