// Serves the web app, and drives it as a user would.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { unzipSync } from "fflate";
import { launchChromium } from "./chromium.js";
import { CLI } from "./cli.js";
import { resolveSharedPath } from "./shared.js";

const TIMEOUT_MS = 90_000;

/** What the user types into every prompt. */
export const PROMPT_ANSWER = "My run";

/** Runs `tenkay app` on a free port. */
export async function startApp() {
  const env = { ...process.env, NODE_OPTIONS: "" };
  const child = spawn(process.execPath, [CLI, "app", "--port", "0"], { env, stdio: ["ignore", "pipe", "ignore"] });
  const [line] = await once(child.stdout, "data");
  return { url: String(line).trim(), close: () => child.kill() };
}

/** A generic static host: it sends only Content-Type, serves the app below its root, and logs each requested path. */
export async function startStaticHost() {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
  const requestedPaths = [];
  const server = createServer(({ url }, response) => {
    requestedPaths.push(url);
    const name = url === "/tools/tenkay/" ? "index.html" : /^\/tools\/tenkay\/([\w-]+\.\w+)$/.exec(url)?.[1];
    if (!name) return void response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": types[extname(name)] });
    response.end(readFileSync(new URL(`../../dist/app/${name}`, import.meta.url)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => (server.closeAllConnections(), server.close());
  return { url: `http://127.0.0.1:${server.address().port}/tools/tenkay/`, requestedPaths, close };
}

/**
 * Opens the app with empty storage. `violations` collects requests to other origins, policy violations and page errors.
 */
export async function openApp(browser, url, options) {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(TIMEOUT_MS);
  const violations = [];
  context.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin || request.method() !== "GET")
      violations.push(request.url());
  });
  context.on("weberror", (event) => violations.push(String(event.error())));
  context.on("console", (message) => message.type() === "error" && violations.push(message.text()));
  const page = await context.newPage();
  page.on("dialog", (dialog) => dialog.accept(dialog.type() === "prompt" ? PROMPT_ANSWER : undefined));
  await page.goto(url);
  return { page, violations };
}

/**
 * Calls `use` with a page, whose browser and server last as long as the test `t`. Then asserts that there were no
 * violations.
 */
export async function withApp(t, startServer, use) {
  const [host, browser] = await Promise.all([startServer(), launchChromium()]);
  t.teardown(() => (host.close(), browser.close()));
  // A spinner costs a tenth of a core, without a graphics card.
  const { page, violations } = await openApp(browser, host.url, { reducedMotion: "reduce" });
  await use(page, host, violations);
  t.same(violations, [], "no request leaves the origin, and the page logs no error");
}

export const createUpload = (name, content) => ({
  name,
  mimeType: "application/octet-stream",
  buffer: Buffer.from(content),
});

export const clickButton = (page, name) => page.getByRole("button", { name, exact: true }).click();

export const clickLink = (page, name) => page.getByRole("link", { name, exact: true }).first().click();

export const addDirectory = (page, directory) => page.getByLabel("Choose a folder").setInputFiles(directory);

export const addFiles = (page, files) => page.getByLabel("Choose files").setInputFiles(files);

export const exportStudy = async (page) => String(await captureDownload(page, () => clickButton(page, "Export")));

export const getFileListText = (page) => page.getByLabel("What each file was read as").innerText();

/** Drops `files`, which are contents by name, on the page. */
export async function dropFiles(page, files) {
  const entries = Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]);
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of entries) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, entries);
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

/** The alert's text, once it matches. */
export async function waitForAlert(page, pattern) {
  return page.getByRole("alert").filter({ hasText: pattern }).innerText();
}

export async function waitUntilReady(page) {
  await page.getByText("Looking through your files").waitFor({ state: "hidden" });
  await page.getByText("Ready to run").waitFor();
}

/** `values` are by the fields' labels. */
export async function setResources(page, values) {
  await page.locator("aside details").evaluate((details) => (details.open = true));
  for (const [label, value] of Object.entries(values)) {
    await page.getByLabel(label).fill(String(value));
    await page.getByLabel(label).press("Enter");
  }
}

export async function runToReport(page, button = "Run the study") {
  await clickButton(page, button);
  await waitForReport(page);
}

export const getReportFrame = (page) => page.frameLocator("iframe");

/** Waits for the current run to show its report. */
async function waitForReport(page) {
  await page.locator("iframe, [role=alert]").first().waitFor();
  if (!page.url().includes("#/runs/")) throw new Error(await page.getByRole("alert").innerText());
}

export const waitUntilSaved = (page) => page.getByText("Saved", { exact: true }).waitFor();

/** Returns the bytes of the file that `action` downloads. */
export async function captureDownload(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return readFileSync(await download.path());
}

/** All the files of the run that is open, by name. */
export async function downloadOutputs(page) {
  await clickLink(page, "Downloads");
  return unzipSync(await captureDownload(page, () => clickButton(page, "Download all as a zip")));
}

/** The text of each CSV file among `outputs`, by name. */
export function selectCsvFiles(outputs) {
  const tables = Object.entries(outputs).filter(([name]) => name.endsWith(".csv"));
  return Object.fromEntries(tables.map(([name, bytes]) => [name, Buffer.from(bytes).toString()]));
}

/** Opens the first holding of the report, and returns its dialog once the filing is in it. */
export async function openHolding(page) {
  const panel = getReportFrame(page).locator("[data-panel=holdings]");
  await panel.scrollIntoViewIfNeeded();
  await panel.locator("tbody button").first().click();
  const dialog = page.getByRole("dialog");
  await dialog.locator("article, [role=alert]").waitFor();
  return dialog;
}

/** Adds volatility.yaml and the real data that it names, from their separate directories. */
export async function addVolatilityStudy(page) {
  await addFiles(page, resolveSharedPath("studies/volatility.yaml"));
  await addDirectory(page, resolveSharedPath("data/french"));
  await addDirectory(page, resolveSharedPath("data/sp500"));
  await page.getByLabel("Role of sp500/returns.csv").waitFor();
  await waitUntilReady(page);
}
