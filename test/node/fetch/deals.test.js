import { strToU8, zipSync } from "fflate";
import { gzipSync } from "node:zlib";
import t from "tap";
import { createFiling, formatIndex, startMockServices, readCsvRows } from "../../support/simulated-services.js";

const filings = [
  // A tender offer that the target never responds to, so only the header identifies the target.
  createFiling([9, 1], "SC TO-T", "2019-03-04", { subject: 1 }),
  // A merger that is agreed in one year, put to a vote in the next, and terminated.
  createFiling(2, "8-K", "2019-12-16", { items: "1.01,9.01" }),
  createFiling(2, "PREM14A", "2020-01-20"),
  ...["02", "03", "04"].map((month) => createFiling(2, "4", `2020-${month}-03`)),
  createFiling(2, "8-K", "2020-06-01", { items: "1.02" }),
  createFiling(3, "DEFA14A", "2020-05-04"),
  createFiling(3, "DEFM14A", "2020-07-01"),
  createFiling([3, 8], "25-NSE", "2021-02-01"),
  createFiling(3, "15-12B", "2021-02-11"),
];
const readDeals = (out, name = "deals.csv") =>
  readCsvRows(out, name).map(({ cik, announced, completed, withdrawn }) =>
    [cik, announced, completed, withdrawn].join(),
  );

t.test("headers and 8-K items add to the indexes, and a rerun adds years", async (t) => {
  const [server, out] = [await startMockServices(t, { filings }), t.testdir()];
  await server.fetch(out, ["deals", "--years", "2020", "--no-details"]);
  t.same([readDeals(out), readDeals(out, "deals-doubtful.csv")], [["3,2020-05-04,2021-02-01,"], ["2,2020-01-20,,"]]);
  t.same(server.paths(/txt|json/), []);

  t.match(await server.fetch(out, ["deals", "--years", "2019"]), {
    status: 0,
    stdout: /3 bids[^]*dealsThrough: 2019-12/,
  });
  t.same(readDeals(out), ["1,2019-03-04,,", "2,2019-12-16,,2020-06-01", "3,2020-05-04,2021-02-01,"]);
  t.same(readDeals(out, "deals-doubtful.csv"), [], "the deal that moved to another year is listed once");
  const evidence = /^DEFA14A 2020-05-04 [\d-]{20} \| DEFM14A .* \| 25-NSE .* \| 15-12B /;
  t.match(readCsvRows(out, "deals.csv")[2], { status: "completed", known: "2021-02-11", confidence: "high", evidence });

  server.fault = (path) => (path.includes("2023/QTR2") ? { status: 500 } : undefined);
  t.match(await server.fetch(out, ["deals", "--years", "2020-2021", "--ciks", "3"]), {
    status: 1,
    stderr: /index of 2023Q2/,
  });
  t.equal(readDeals(out).length, 3, "a missing index leaves the table unchanged");
});

t.test("index files on disk cause no request", async (t) => {
  const [early, late] = [formatIndex(filings.slice(0, 9)), formatIndex(filings.slice(8))];
  const indexes = { "a.gz": gzipSync(early), "b.zip": Buffer.from(zipSync({ "master.idx": strToU8(late) })) };
  const [server, root] = [await startMockServices(t), t.testdir({ indexes, "page.html": "<html>" })];
  const fetchDeals = (...args) =>
    server.fetch(`${root}/out`, ["deals", "--index", ...args], { env: { TENKAY_USER_AGENT: "" } });
  t.match(await fetchDeals(`${root}/indexes`), { status: 0, stderr: /lack 2019Q2, 2019Q3, 2020Q4/ });
  t.same(readDeals(`${root}/out`), ["3,2020-05-04,2021-02-01,"]);
  t.match(await fetchDeals(`${root}/indexes`, "--tickers", "AAA"), { status: 1, stderr: /specify the CIKs of AAA/ });
  t.match(await fetchDeals(`${root}/page.html`), { status: 1, stderr: /page.html is not an EDGAR index/ });
  t.same(server.requests, []);
});
