import { readFileSync, writeFileSync } from "node:fs";
import t from "tap";
import {
  createAnnualReport,
  readAllFiles,
  createInsiderReport,
  startMockServices,
  readCsvRows,
  TOKEN,
} from "../../support/simulated-services.js";

const createBar = (date, adjClose, overrides) => ({ date, adjClose, close: adjClose, ...overrides });
const listedBars = [
  createBar("2019-01-31", 10),
  createBar("2019-02-28", 20),
  createBar("2019-03-29", 10),
  createBar("2019-04-30", 10),
];
const readReturns = (out) =>
  readCsvRows(out, "returns.csv").map(({ cik, date, ret, price }) => `${cik} ${date} ${ret} ${price}`);

t.test("returns cover listed and acquired firms, and exclude a reused ticker's later holder", async (t) => {
  const filings = [
    ...[1, 2, 3, 4, 5, 6].map((cik) => createAnnualReport(cik, "2019-02-01")),
    createInsiderReport(2, "2019-02-20", 2, "gone"),
    createInsiderReport([2, 1], "2019-02-21", 1, "AAA"),
    createInsiderReport(3, "2019-02-20", 3, "AAA"),
    createInsiderReport(4, "2019-02-20", 4, "USED"),
  ];
  const prices = {
    // A two-for-one split in February, no trading in March, and data that stop in June.
    AAA: [
      createBar("2019-01-31", 50, { close: 100 }),
      createBar("2019-02-14", 1),
      createBar("2019-02-28", 75),
      createBar("2019-04-30", 80),
      createBar("2019-05-31", 20),
      createBar("2019-06-12", 99),
    ],
    GONE: [createBar("2019-01-31", 8), createBar("2019-02-19", 12), createBar("2019-03-04", 12, { volume: 0 })],
    USED: [...listedBars, createBar("2021-01-29", 5)],
  };
  const [server, out] = [
    await startMockServices(t, { filings, prices, tickers: { AAA: 1, "GONE-PA": 2, NEW: 6 } }),
    t.testdir(),
  ];
  await server.fetch(out, ["filings", "--years", "2019"]);
  t.match(await server.fetch(out, ["prices"]), { status: 0, stdout: /3 monthly returns of 2 firms, through 2019-05/ });
  t.same(readReturns(out), ["1 2019-02-28 0.5 75", "1 2019-05-31 -0.75 20", "2 2019-02-28 0.5 12"]);
  t.match(
    readCsvRows(out, "not-fetched-prices.csv").map(({ reason }) => reason),
    [/AAA, now belongs to CIK 1/, /USED go on long after/, /give a ticker/, /no prices for NEW/],
  );

  server.requests.length = 0;
  prices.OWN = listedBars;
  writeFileSync(`${out}/firms.csv`, "cik,ticker\n1,AAA\n5,OWN\n");
  await server.fetch(out, ["prices", "--firms", `${out}/firms.csv`], { env: { TENKAY_USER_AGENT: "" } });
  t.same(
    server.requests.map(({ url }) => url),
    ["/tiingo/daily/OWN/prices?startDate=2018-01-01"],
  );
  t.equal(readReturns(out).length, 6, "previously fetched firms are kept");
  t.notMatch(JSON.stringify(readAllFiles(out, { includeState: true })), TOKEN);
});

t.test("the current month is excluded until it has ended", async (t) => {
  const now = new Date(Date.now() - 5 * 3_600_000);
  const getMonthEnd = (monthsAgo) =>
    new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + 1 - monthsAgo, 0)).toISOString().slice(0, 10);
  const prices = { AAA: [3, 2, 1, 0].map((monthsAgo) => createBar(getMonthEnd(monthsAgo), 10)) };
  const [server, out] = [await startMockServices(t, { prices, tickers: { AAA: 1 } }), t.testdir()];
  await server.fetch(out, ["prices", "--tickers", "AAA"]);
  t.same(readReturns(out), [`1 ${getMonthEnd(2)} 0 10`, `1 ${getMonthEnd(1)} 0 10`]);

  const journalPath = `${out}/.fetch/prices.jsonl`;
  writeFileSync(
    journalPath,
    readFileSync(journalPath, "utf8").replace(/(?<="checked":)\d+/, (month) => month - 1),
  );
  prices.AAA[2].adjClose = 15;
  await server.fetch(out, ["prices", "--tickers", "AAA"]);
  t.equal(readReturns(out)[1], `1 ${getMonthEnd(1)} 0.5 10`, "a run in a later month refreshes it");
});

t.test("prices fetched before the quota was exhausted are kept", async (t) => {
  const [server, out] = [
    await startMockServices(t, { prices: { A: listedBars, B: listedBars }, tickers: { A: 1, B: 2 } }),
    t.testdir(),
  ];
  const quotaResponse = { body: "You have run over your 500 symbol look up for this month." };
  server.fault = (path) => (path.includes("/B/") ? quotaResponse : undefined);
  const args = ["prices", "--tickers", "A,B", "--rate", "4"];
  t.match(await server.fetch(out, args), { status: 1, stderr: /quota[^]*Run the same command again/ });
  t.equal(readReturns(out).length, 3);
  server.fault = undefined;
  await server.fetch(out, args);
  t.same([readReturns(out).length, server.paths(/tiingo.*\/A\//).length], [6, 1]);
});

t.test("an invalid token is never printed or saved, even when the server echoes it", async (t) => {
  const [server, out] = [await startMockServices(t, { tickers: { A: 1 } }), t.testdir()];
  for (const token of ["secret", "secret\nsecret"]) {
    const result = await server.fetch(out, ["prices", "--tickers", "A"], { env: { TIINGO_API_KEY: token } });
    t.match(result, { status: 1, stderr: /TIINGO_API_KEY/ });
    t.notMatch(
      JSON.stringify([result, readAllFiles(out, { includeState: true }), server.requests.map(({ url }) => url)]),
      "secret",
    );
  }
});

t.test("bonds and preferred shares are not taken for a firm's stock", async (t) => {
  const createReport = (cik, ...rows) => {
    const header = ["Title of each class", "Trading Symbol(s)", "Name of each exchange on which registered"];
    const table = [header, ...rows.map((row) => [...row, "New York Stock Exchange"])]
      .map((cells) => `<tr><td>${cells.join("</td><td>")}</td></tr>`)
      .join("");
    const report = createAnnualReport(cik, "2020-02-03");
    return { ...report, text: report.text.replace("<body>", `<body><table>${table}</table>Indicate by check mark`) };
  };
  const filings = [
    ...[1, 2, 3].map((cik) => createAnnualReport(cik, "2020-02-03")),
    createReport(4, ["Series 2017A 5.00% Junior Subordinated Notes due 2077", "GPJA"]),
    createInsiderReport(4, "2020-02-20", 4, "GPJA"),
    createReport(5, ["6.5% Notes due 2056", "BOND"], ["Common Stock, with Preferred Stock Purchase Rights", "STK"]),
  ];
  const tickers = { MAAI: 1, MAA: 1, "MAA-PI": 1, CHSCP: 2, CHSCL: 2, GOOGL: 3, GOOG: 3, GPJA: 4, BOND: 5, STK: 5 };
  const prices = Object.fromEntries(Object.keys(tickers).map((ticker) => [ticker, listedBars]));
  const [server, out] = [await startMockServices(t, { filings, prices, tickers }), t.testdir()];
  t.match(await server.fetch(out, ["prices", "--ciks", "1,2,3,4,5"]), { status: 0 });
  t.same([...new Set(readCsvRows(out, "returns.csv").map(({ ticker }) => ticker))], ["MAA", "GOOGL", "STK"]);
  t.match(
    readCsvRows(out, "not-fetched-prices.csv").map(({ reason }) => reason),
    [/\(CHSCP, CHSCL\) is a common stock/, /\(GPJA\) is a common stock/],
  );
});
