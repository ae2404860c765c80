// Runs the unmodified code samples of docs/downloads.md against a simulated market on a loopback server.
import { readFileSync } from "node:fs";
import t from "tap";
import { formatDay, formatMonth, getLastDayOfMonth } from "#src/util/calendar.ts";
import { simulateMarket } from "#src/study/demo/market.ts";
import { generateReportText } from "#src/study/demo/report-text.ts";
import { assertAbove, assertBelow } from "../../support/assertions.js";
import { ROOT, runSamples } from "../../support/doc-samples.js";
import { createFiling, createInsiderReport, startMockServices, readCsvRows } from "../../support/simulated-services.js";

const PAGE = "docs/downloads.md";
const market = simulateMarket({ firms: 50, firstYear: 2016, years: 6, seed: 1, signal: 1 });
const BIDDER_CIK = 1;

function buildPriceBars(returns) {
  const createBar = (month, price) => ({ date: formatDay(getLastDayOfMonth(month)), close: price, adjClose: price });
  const [first] = returns;
  return [
    createBar(first.month - 1, first.price / (1 + first.ret)),
    ...returns.map(({ month, price }) => createBar(month, price)),
  ];
}

function formatFrenchFile(columns) {
  const rows = market.factors.map((row) => [
    formatMonth(row.month).replace("-", ""),
    ...Object.values(columns).map((name) => (100 * (row[name] ?? 0.002)).toFixed(2)),
  ]);
  return ["Simulated figures", "", ["", ...Object.keys(columns)], ...rows, ""].join("\r\n");
}

/** Listed firms get the tickers used on the page. Acquired firms are absent from the ticker map, as in the SEC's. */
function buildDataset() {
  const page = readFileSync(ROOT + PAGE, "utf8");
  const documentedTickers = [...page.matchAll(/^ +--tickers (\S+)/gm)].flatMap(([, list]) => list.split(","));
  const dataset = { filings: [], tickers: {}, prices: {} };
  for (const [cik, returns] of Map.groupBy(market.returns, ({ firm }) => firm.cik)) {
    const completedDeal = market.deals.find((deal) => deal.cik === cik && deal.completed);
    const letters = String(cik).replace(/\d/g, (digit) => "ABCDEFGHIJ"[digit]);
    const ticker = (!completedDeal && documentedTickers.shift()) || letters;
    dataset.prices[ticker] = buildPriceBars(returns);
    if (!completedDeal) dataset.tickers[ticker] = cik;
    else {
      const completionDate = formatDay(completedDeal.completed);
      dataset.filings.push(
        createInsiderReport(cik, completionDate, cik, ticker),
        createFiling(cik, "15-12B", completionDate),
      );
    }
  }
  for (const { cik, announced } of market.deals) {
    dataset.filings.push(createFiling([BIDDER_CIK, cik], "SC TO-T", formatDay(announced), { subject: cik }));
  }
  for (const report of market.reports) {
    dataset.filings.push(
      createFiling(report.firm.cik, "10-K", formatDay(report.filed), { text: generateReportText(report, 1) }),
    );
  }
  const threeFactorFile = formatFrenchFile({ "Mkt-RF": "market", SMB: "size", HML: "value", RF: "riskFree" });
  const french = new Proxy(
    {},
    { get: (_, name) => (/Mom/.test(name) ? formatFrenchFile({ Mom: "momentum" }) : threeFactorFile) },
  );
  return { ...dataset, french };
}

t.test("the documented commands download the data and write two reports", async (t) => {
  const server = await startMockServices(t, buildDataset());
  const cwd = await runSamples(t, PAGE, { env: server.env, hasLocalEdgar: true });

  const reportCount = market.reports.length;
  t.equal(readCsvRows(cwd, "data/filings.csv").length, 2 * reportCount, "both sections of every report");
  const returns = new Map(
    readCsvRows(cwd, "data/returns.csv").map((row) => [`${row.cik} ${row.date}`, Number(row.ret)]),
  );
  const errors = market.returns.map(({ firm, month, ret }) =>
    Math.abs(returns.get(`${firm.cik} ${formatDay(getLastDayOfMonth(month))}`) - ret),
  );
  assertBelow(t, Math.max(...errors), 1e-12, "all returns match, including those of acquired firms");
  t.same(
    readCsvRows(cwd, "data/deals.csv")
      .map(({ cik, announced }) => `${cik} ${announced}`)
      .sort(),
    market.deals.map(({ cik, announced }) => `${cik} ${formatDay(announced)}`).sort(),
  );

  t.equal(new Set(readCsvRows(cwd, "volatility/scores.csv").map(({ cik }) => cik)).size, 30);
  assertAbove(t, readCsvRows(cwd, "takeovers/scores.csv").filter(({ outcome }) => outcome === "1").length, 0);
  for (const [study, model] of [
    ["volatility", "svr"],
    ["takeovers", "logistic"],
  ]) {
    const carhartRows = readCsvRows(cwd, `${study}/alphas.csv`).filter(({ factors }) => factors === "carhart");
    assertAbove(t, carhartRows.filter(({ alpha }) => Number(alpha)).length, 0, "a Carhart alpha is estimated");
    t.match(readFileSync(`${cwd}/${study}/report.html`, "utf8"), model);
  }
});
