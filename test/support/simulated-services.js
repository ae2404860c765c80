// A loopback server that simulates EDGAR, French's data library and Tiingo as they are documented. All data are
// simulated.
import { csvParse } from "d3-dsv";
import { zipSync } from "fflate";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { runTenkay } from "./cli.js";
import { buildBody, QUARTERLY_ITEMS, renderHtml } from "./simulated-filings.js";

export const TOKEN = "your-token";
export const USER_AGENT = "Test Suite tests@example.org";

export const buildBlockPage = (title) => `<!DOCTYPE html>\n<html><head><title>SEC.gov | ${title}</title></head></html>`;
export const RATE_LIMIT_PAGE = buildBlockPage("Request Rate Threshold Exceeded");
const NOT_FOUND_RESPONSE = { status: 403, body: '<?xml version="1.0"?>\n<Error><Code>AccessDenied</Code></Error>' };
/** Small, so that most firms need several pages. */
const FILINGS_PER_PAGE = 3;

let accessionCounter = 0;

/**
 * `ciks` are the filers under which the index lists the filing. `details` may set its `text`, `subject` and 8-K
 * `items`.
 */
export function createFiling(ciks, form, filed, details = {}) {
  const accession = `0000900000-${filed.slice(2, 4)}-${String(++accessionCounter).padStart(6, "0")}`;
  return { ciks: [ciks].flat(), form, filed, accession, ...details };
}

const generateSentences = (topic) =>
  `The company describes ${topic} at length in this sentence, as it does every year. `.repeat(30);

export function createAnnualReport(cik, filed, { form = "10-K", mda = generateSentences(`results of ${filed}`) } = {}) {
  const items = [
    ["Item 1. Business", generateSentences("its business")],
    ["Item 1A. Risk Factors", generateSentences("its risks")],
    ["Item 2. Properties", generateSentences("its plants")],
    ["Item 7. Management's Discussion and Analysis of Financial Condition and Results of Operations", mda],
    ["Item 8. Financial Statements and Supplementary Data", generateSentences("its accounts")],
  ];
  const body = items.map(([heading, text]) => `<p><b>${heading}</b></p>\n<p>${text}</p>`).join("\n");
  return createFiling(cik, form, filed, { text: `<html><body>${body}</body></html>` });
}

export function createQuarterlyReport(cik, filed) {
  return createFiling(cik, "10-Q", filed, { text: renderHtml(buildBody({}, QUARTERLY_ITEMS)) });
}

export function createInsiderReport(ciks, filed, issuer, symbol) {
  const text = `<XML><issuerCik>000${issuer}</issuerCik><issuerTradingSymbol>${symbol}</issuerTradingSymbol></XML>`;
  return createFiling(ciks, "4", filed, { text });
}

export function formatSubmission({ ciks, form, filed, accession, subject, text = "" }) {
  const formatParty = (role, cik) =>
    `${role}:\n\n\tCOMPANY DATA:\t\n\t\tCOMPANY CONFORMED NAME:\t\t\tFIRM ${cik}\n` +
    `\t\tCENTRAL INDEX KEY:\t\t\t${String(cik).padStart(10, "0")}\n` +
    "\t\tSTANDARD INDUSTRIAL CLASSIFICATION:\tMACHINERY [3560]\n\t\tFISCAL YEAR END:\t\t\t1231\n";
  const parties = ciks.map((cik) =>
    formatParty(!subject ? "FILER" : cik === subject ? "SUBJECT COMPANY" : "FILED BY", cik),
  );
  return (
    `<SEC-DOCUMENT>${accession}.txt\n<SEC-HEADER>\nACCESSION NUMBER:\t\t${accession}\n` +
    `CONFORMED SUBMISSION TYPE:\t${form}\nFILED AS OF DATE:\t\t${filed.replaceAll("-", "")}\n\n${parties.join("\n")}` +
    `</SEC-HEADER>\n<DOCUMENT>\n<TYPE>${form}\n<SEQUENCE>1\n<TEXT>\n${text}\n</TEXT>\n</DOCUMENT>\n</SEC-DOCUMENT>\n`
  );
}

export function formatIndex(filings) {
  const rows = filings.flatMap(({ ciks, form, filed, accession }) =>
    ciks.map((cik) => `${cik}|FIRM ${cik}|${form}|${filed}|edgar/data/${cik}/${accession}.txt\n`),
  );
  return `Description: Master Index\n\nCIK|Company Name|Form Type|Date Filed|Filename\n${"-".repeat(80)}\n${rows.join("")}`;
}

function buildSubmissionsPage(filings, cik, pageIndex) {
  const firmFilings = filings.filter(({ ciks }) => ciks.includes(cik)).sort((a, b) => b.filed.localeCompare(a.filed));
  if (firmFilings.length === 0) return { status: 404 };
  const page = firmFilings.slice(pageIndex * FILINGS_PER_PAGE, (pageIndex + 1) * FILINGS_PER_PAGE);
  const recent = {
    accessionNumber: page.map((filing) => filing.accession),
    filingDate: page.map((filing) => filing.filed),
    form: page.map((filing) => filing.form),
    items: page.map((filing) => filing.items ?? ""),
  };
  const files = Array.from({ length: Math.ceil(firmFilings.length / FILINGS_PER_PAGE) - 1 }, (_, index) => ({
    name: `CIK${String(cik).padStart(10, "0")}-submissions-${String(index + 1).padStart(3, "0")}.json`,
  }));
  return {
    body: JSON.stringify(pageIndex ? recent : { cik: String(cik), name: `FIRM ${cik}`, filings: { recent, files } }),
  };
}

function buildResponse({ filings = [], tickers = {}, prices = {}, french = {} }, { pathname, searchParams }, headers) {
  let match;
  if ((match = /^\/french\/(.+)_CSV\.zip$/.exec(pathname))) {
    const text = french[match[1]];
    return text ? { body: zipSync({ [`../${match[1]}.CSV`]: Buffer.from(text) }) } : { status: 404 };
  }
  if ((match = /^\/tiingo\/daily\/(.+)\/prices$/.exec(pathname))) {
    if (headers.authorization !== `Token ${TOKEN}`) {
      return { status: 403, body: JSON.stringify({ detail: `Invalid token: ${headers.authorization}` }) };
    }
    const bars = prices[match[1]]?.filter(({ date }) => date >= searchParams.get("startDate"));
    if (!bars) return { status: 404, body: `{"detail":"Error: Ticker '${match[1]}' not found"}` };
    return { body: JSON.stringify(bars.map((bar) => ({ volume: 1000, ...bar, date: `${bar.date}T00:00:00.000Z` }))) };
  }
  if (!headers["user-agent"].includes("@")) {
    return { status: 403, body: buildBlockPage("Your Request Originates from an Undeclared Automated Tool") };
  }
  if (pathname === "/files/company_tickers.json") {
    return { body: JSON.stringify({ ...Object.entries(tickers).map(([ticker, cik]) => ({ cik_str: cik, ticker })) }) };
  }
  if ((match = /^\/submissions\/CIK(\d{10})(?:-submissions-(\d+))?\.json$/.exec(pathname))) {
    return buildSubmissionsPage(filings, Number(match[1]), Number(match[2] ?? 0));
  }
  if ((match = /^\/Archives\/edgar\/full-index\/(\d+)\/QTR(\d)\/master\.gz$/.exec(pathname))) {
    const isInQuarter = ({ filed }) =>
      filed.startsWith(match[1]) && Math.ceil(filed.slice(5, 7) / 3) === Number(match[2]);
    return { body: gzipSync(formatIndex(filings.filter(isInQuarter))) };
  }
  const requestedFiling = filings.find(({ ciks, accession }) =>
    ciks.some((cik) => pathname.endsWith(`/${cik}/${accession}.txt`)),
  );
  return requestedFiling ? { body: formatSubmission(requestedFiling) } : NOT_FOUND_RESPONSE;
}

/**
 * Serves `dataset` until the test ends. To inject faults, set `fault` to `(path, response) => replacement`. A response
 * is `{ status, headers, body, truncate }`, where `truncate` closes the connection halfway through the body.
 */
export async function startMockServices(t, dataset = {}) {
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, services.url);
    services.requests.push({ path: url.pathname, url: request.url, headers: request.headers, time: performance.now() });
    const defaultResponse = buildResponse(dataset, url, request.headers);
    const {
      status = 200,
      headers,
      body = "",
      truncate,
    } = (await services.fault?.(url.pathname, defaultResponse)) ?? defaultResponse;
    response.writeHead(status, { "content-length": Buffer.byteLength(body), ...headers });
    if (truncate) response.write(body.slice(0, body.length / 2), () => response.destroy());
    else response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.teardown(() => server.close().closeAllConnections());

  const url = `http://127.0.0.1:${server.address().port}`;
  const env = {
    TENKAY_SEC_URL: url,
    TENKAY_SEC_DATA_URL: "",
    TENKAY_FRENCH_URL: `${url}/french`,
    TENKAY_TIINGO_URL: url,
    TENKAY_FETCH_RATE: "5000",
    TENKAY_USER_AGENT: USER_AGENT,
    TIINGO_API_KEY: TOKEN,
  };
  const services = {
    url,
    env,
    requests: [],
    fault: undefined,
    paths: (pattern) => services.requests.map(({ path }) => path).filter((path) => pattern.test(path)),
    /** Runs `tenkay fetch` against only this server, with negligible pauses. */
    fetch: (out, [command, ...args], options = {}) =>
      runTenkay(["fetch", command, "--out", out, "--wait", "0.01", ...args], {
        ...options,
        env: { ...env, ...options.env },
      }),
  };
  return services;
}

export const readCsvRows = (directory, name) => [...csvParse(readFileSync(`${directory}/${name}`, "utf8"))];

/** Reads every file under `directory`, keyed by relative path. `.fetch/` is included only if `includeState` is set. */
export function readAllFiles(directory, { includeState = false } = {}) {
  const names = readdirSync(directory, { recursive: true }).filter(
    (name) => includeState || !name.startsWith(".fetch"),
  );
  const files = names.filter((name) => statSync(`${directory}/${name}`).isFile());
  return Object.fromEntries(files.map((name) => [name, readFileSync(`${directory}/${name}`, "latin1")]));
}
