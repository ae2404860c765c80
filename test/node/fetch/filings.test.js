import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import t from "tap";
import { formatDay } from "#src/util/calendar.ts";
import { getCurrentDay } from "#src/node/fetch/download.ts";
import { assertAtLeast } from "../../support/assertions.js";
import { CLI } from "../../support/cli.js";
import {
  createAnnualReport,
  readAllFiles,
  createFiling,
  createQuarterlyReport,
  RATE_LIMIT_PAGE,
  startMockServices,
  formatSubmission,
  readCsvRows,
  USER_AGENT,
} from "../../support/simulated-services.js";

const reports = [1, 2, 3].flatMap((cik) =>
  [2016, 2017, 2018, 2019, 2020].map((year) => createAnnualReport(cik, `${year}-03-0${cik}`)),
);
const otherFilings = [
  createFiling(1, "10-K/A", "2019-06-03"),
  createFiling(1, "8-K", "2019-06-04"),
  createFiling(1, "4", "2021-01-04"),
];
const dataset = { filings: [...reports, ...otherFilings], tickers: { AAA: 1, "BBB-B": 2 } };
const SUBMISSION_PATTERN = /\.txt$/;

const listFirmYears = (out) => [
  ...new Set(readCsvRows(out, "filings.csv").map(({ cik, filed }) => `${cik} ${filed.slice(0, 4)}`)),
];

t.test("the indexes list all firms, and a rerun downloads only new filings", async (t) => {
  const [server, out] = [await startMockServices(t, dataset), t.testdir()];
  t.match(await server.fetch(out, ["filings", "--years", "2019"]), {
    status: 0,
    stdout: /6 sections from 3 filings of 3 firms/,
  });
  const [mda] = readCsvRows(out, "filings.csv");
  t.match(mda, { cik: "1", filed: "2019-03-01", form: "10-K", sic: "3560", section: "mda" });
  t.match(readFileSync(`${out}/${mda.path}`, "utf8"), /results of 2019-03-01/);
  t.notOk(existsSync(`${out}/raw`));

  server.requests.length = 0;
  rmSync(`${out}/${mda.path}`);
  t.match(await server.fetch(out, ["filings", "--years", "2019-2020", "--dry-run"]), {
    stdout: /6 filings match, and 4 /,
  });
  await server.fetch(out, ["filings", "--years", "2019-2020"]);
  t.same(listFirmYears(out), ["1 2019", "1 2020", "2 2019", "2 2020", "3 2019", "3 2020"]);
  t.equal(readCsvRows(out, "filings.csv").length, 12);
  t.same(
    [server.paths(/master/).length, server.paths(SUBMISSION_PATTERN).length],
    [4, 4],
    "the new year, and the deleted text",
  );

  appendFileSync(`${out}/filings.csv`, "my own row\n");
  t.match(await server.fetch(out, ["filings", "--years", "2019"]), { status: 1, stderr: /filings.csv was edited/ });
  t.match(readFileSync(`${out}/filings.csv`, "utf8"), /my own row/);
});

t.test("--forms selects quarterly reports, and a section of low confidence is listed for review", async (t) => {
  const filings = [createQuarterlyReport(1, "2019-05-01"), createAnnualReport(1, "2019-03-01", { mda: "Sales rose." })];
  const [server, out] = [await startMockServices(t, { filings }), t.testdir()];
  await server.fetch(out, ["filings", "--years", "2019", "--forms", "10-K,10-Q", "--sections", "mda"]);
  const rows = readCsvRows(out, "filings.csv");
  t.same(
    rows.map(({ form }) => form),
    ["10-Q"],
  );
  t.match(readFileSync(`${out}/${rows[0].path}`, "utf8"), /passage on I-2/);
  t.has(readCsvRows(out, "review.csv"), [{ section: "mda", warning: "implausibly short" }]);
});

t.test("by default, requests identify the user and stay under ten per second", async (t) => {
  const [server, out] = [await startMockServices(t, dataset), t.testdir()];
  const start = performance.now();
  await server.fetch(out, ["filings", "--years", "2016-2020", "--dry-run"], { env: { TENKAY_FETCH_RATE: undefined } });
  t.equal(server.requests.length, 20);
  server.requests.forEach(({ time }, index) => assertAtLeast(t, time - start, index * 125));
  t.same([...new Set(server.requests.map(({ headers }) => headers["user-agent"]))], [USER_AGENT]);
});

t.test("the index of the current quarter is not cached", async (t) => {
  const day = formatDay(getCurrentDay());
  const filings = [createAnnualReport(1, day)];
  const [server, out] = [await startMockServices(t, { filings }), t.testdir()];
  const runDryRun = () => server.fetch(out, ["filings", "--years", day.slice(0, 4), "--dry-run"]);
  t.match(await runDryRun(), { stdout: /^1 filings/ });
  filings.push(createAnnualReport(2, day));
  t.match(await runDryRun(), { stdout: /^2 filings/ });
});

t.test("every page of a firm's submission list is read", async (t) => {
  const [server, out] = [
    await startMockServices(t, dataset),
    t.testdir({ "firms.csv": "Name;Ticker;CIK\nOld;;0000000003\nB;bbb.b;\n" }),
  ];
  await server.fetch(out, ["filings", "--years", "2016", "--tickers", "aaa", "--keep-raw"]);
  t.same([listFirmYears(out), server.paths(/submissions/).length], [["1 2016"], 3]);
  t.equal(
    gunzipSync(readFileSync(`${out}/raw/${reports[0].accession}.txt.gz`)).toString(),
    formatSubmission(reports[0]),
  );

  server.requests.length = 0;
  await server.fetch(out, [
    "filings",
    "--years",
    "2016",
    "--ciks",
    "1",
    "--firms",
    `${out}/firms.csv`,
    "--sections",
    "whole",
  ]);
  const rows = readCsvRows(out, "filings.csv").map(({ cik, section }) => `${cik} ${section}`);
  t.same(rows, ["1 mda", "1 risk-factors", "1 whole", "2 whole", "3 whole"]);
  t.equal(server.paths(SUBMISSION_PATTERN).length, 2, "the saved raw submission is not downloaded again");

  const unknownTickerResult = await server.fetch(out, ["filings", "--years", "2016", "--tickers", "AAA,GONE"]);
  t.match(unknownTickerResult, { status: 1, stderr: /lacks GONE.*specify those by CIK/ });
});

t.test("an invalid response is listed and never stored, and a rerun downloads the filing", async (t) => {
  const [server, out] = [await startMockServices(t, dataset), t.testdir()];
  const faults = new Map([
    [reports[0].accession, () => ({ body: "<html><body>Down for maintenance</body></html>" })],
    [reports[1].accession, (response) => ({ ...response, truncate: true })],
    [reports[5].accession, (response) => ({ body: response.body.slice(0, -3000) })],
    [reports[6].accession, () => ({ status: 404 })],
  ]);
  let remainingBlockCount = 2;
  server.fault = (path, response) =>
    SUBMISSION_PATTERN.test(path) && remainingBlockCount-- > 0
      ? { body: RATE_LIMIT_PAGE }
      : faults.get(path.slice(-24, -4))?.(response);
  const args = ["filings", "--years", "2016-2017", "--keep-raw"];
  t.match(await server.fetch(out, args), {
    status: 1,
    stderr: /not-fetched-filings.csv lists what was not fetched \(4\)/,
  });
  const reasons = readCsvRows(out, "not-fetched-filings.csv").map(({ reason }) => reason);
  t.match(reasons.sort(), [/does not have it/, /connection broke/, /cut short/, /not a filing/]);
  t.same([listFirmYears(out), readdirSync(`${out}/raw`).length], [["3 2016", "3 2017"], 2]);

  server.fault = undefined;
  t.match(await server.fetch(out, args), { status: 0 });
  t.same([listFirmYears(out).length, existsSync(`${out}/not-fetched-filings.csv`)], [6, false]);
});

t.test(
  "joint filers get a row each, absent sections are listed, and output paths ignore names in the response",
  async (t) => {
    const jointFiling = { ...createAnnualReport(5, "2019-03-01"), ciks: [5, 6] };
    const filingWithoutItems = createFiling(7, "10-K405", "2019-03-01", {
      text: "<html>No items, and no closing tag.",
    });
    const [server, root] = [await startMockServices(t, { filings: [jointFiling, filingWithoutItems] }), t.testdir()];
    server.fault = (path, response) =>
      SUBMISSION_PATTERN.test(path)
        ? { body: response.body.replace(/(KEY:\s+)\d+/, "$1999").replace("<TEXT>", "<FILENAME>../../x\n<TEXT>") }
        : undefined;
    t.match(await server.fetch(`${root}/out`, ["filings", "--years", "2019", "--sections", "mda"]), { status: 0 });
    t.same(
      readCsvRows(`${root}/out`, "filings.csv").map(({ path }) => path.split("/")[1]),
      ["5", "6"],
    );
    t.match(readCsvRows(`${root}/out`, "missing-sections.csv"), [{ cik: "7", section: "mda", status: "absent" }]);
    t.same([server.paths(SUBMISSION_PATTERN).length, readdirSync(root)], [2, ["out"]]);
  },
);

t.test("resuming killed or interrupted runs gives the same files as an uninterrupted run", async (t) => {
  const [server, root] = [await startMockServices(t, dataset), t.testdir()];
  const args = ["filings", "--years", "2016-2020", "--keep-raw"];
  await server.fetch(`${root}/whole`, args);

  const out = `${root}/broken`;
  for (const [signal, requestCount] of [
    ["SIGKILL", 9],
    ["SIGKILL", 21],
    ["SIGINT", 3],
    ["SIGKILL", 4],
  ]) {
    const env = { ...process.env, ...server.env, NODE_OPTIONS: "" };
    const child = spawn(process.execPath, [CLI, "fetch", ...args, "--out", out, "--rate", "200"], {
      env,
      stdio: "ignore",
    });
    let remainingRequestCount = requestCount;
    server.fault = async () => {
      if (--remainingRequestCount !== 0) return;
      if (signal === "SIGINT") {
        child.kill("SIGSTOP");
        t.match(await server.fetch(out, args), { status: 1, stderr: /Another download/ });
        child.kill("SIGCONT");
      }
      child.kill(signal);
    };
    t.same(await once(child, "exit"), signal === "SIGINT" ? [1, null] : [null, signal]);
    appendFileSync(`${out}/.fetch/filings.jsonl`, '["1/cut');
  }
  server.fault = undefined;
  t.match(await server.fetch(out, args), { status: 0 });
  t.same(readAllFiles(out), readAllFiles(`${root}/whole`));
});

t.test("invalid options and user-owned tables are rejected before any request", async (t) => {
  const [server, out] = [await startMockServices(t, dataset), t.testdir()];
  const args = ["filings", "--years", "2019"];
  t.match(await server.fetch(out, args, { env: { TENKAY_USER_AGENT: "python" } }), {
    status: 1,
    stderr: /Add --user-agent/,
  });
  t.match(await server.fetch(out, ["filings", "--years", "2020-2018"]), { status: 1, stderr: /such as 2018-2023/ });
  writeFileSync(`${out}/filings.csv`, "cik,filed,path\n");
  t.match(await server.fetch(out, args), { status: 1, stderr: /filings.csv was edited, or not made by tenkay fetch/ });
  t.same(server.requests, []);
});
