import { readFileSync } from "node:fs";
import t from "tap";
import { formatDay } from "#src/util/calendar.ts";
import { isAnnualReport } from "#src/filings/edgar/form-types.ts";
import { parseSubmissions, parseSubjectCik } from "#src/filings/edgar/responses.ts";
import { parseInsiderTicker, parseTickerMap } from "#src/filings/edgar/tickers.ts";
import { needsShared, resolveSharedPath } from "../../support/shared.js";
import { createFiling, formatSubmission } from "../../support/simulated-services.js";

const encodeJson = (value) => Buffer.from(JSON.stringify(value));

t.test("rejects submissions with path traversal or inconsistent columns", async (t) => {
  const recent = { accessionNumber: ["0000000001-20-000001"], filingDate: ["2020-03-02"], form: ["10-K"] };
  t.match(parseSubmissions(encodeJson(recent), 7).filings, [{ path: "edgar/data/7/0000000001-20-000001.txt" }]);
  for (const page of [
    { ...recent, accessionNumber: ["../../elsewhere"] },
    { ...recent, form: [] },
    { filings: { recent, files: [{ name: "../other.json" }] } },
  ]) {
    t.throws(() => parseSubmissions(encodeJson(page), 7), /not a list of submissions/);
  }
});

t.test("parses the subject CIK of a filing", async (t) => {
  t.equal(parseSubjectCik(formatSubmission(createFiling([5, 6], "SC TO-T", "2020-01-02", { subject: 6 }))), 6);
  t.equal(parseSubjectCik(formatSubmission(createFiling([5, 6], "10-K", "2020-01-02"))), undefined);
});

t.test("parses the free-text ticker of an insider form", async (t) => {
  const parseSymbol = (symbol, cik = 7) =>
    parseInsiderTicker(`<issuerCik>0000000007</issuerCik><issuerTradingSymbol>${symbol}</issuerTradingSymbol>`, cik);
  const symbols = ["abc", "NYSE: ABC", "(ABC)", "ABC, ABC.B", "ABC.OB", "BRK.B", "NONE", "N/A", ""];
  t.strictSame(
    symbols.map((symbol) => parseSymbol(symbol)),
    [...Array(5).fill("ABC"), "BRK-B", undefined, undefined, undefined],
  );
  t.equal(parseSymbol("ABC", 8), undefined, "a form that the firm filed as an owner of another");
});

t.test("parses real responses", needsShared, async (t) => {
  const readFixture = (name) => readFileSync(resolveSharedPath(`data/edgar/${name}`));
  const { company, filings, olderPages } = parseSubmissions(readFixture("CIK0001318605.json"), 1318605);
  t.same([company, olderPages], ["Tesla, Inc.", ["CIK0001318605-submissions-001.json"]]);
  const years = filings.filter(({ form }) => isAnnualReport(form)).map(({ filed }) => formatDay(filed).slice(0, 4));
  t.same(years, ["2022", "2021", "2020", "2019", "2018", "2017", "2016", "2015", "2014"]);
  t.same(filings.find(({ accession }) => accession === "0001193125-16-773705").items, ["1.01", "2.01", "8.01", "9.01"]);

  const { cikByTicker, tickersByCik } = parseTickerMap(readFixture("company_tickers.json"));
  t.same([cikByTicker.size, cikByTicker.get("GOOG"), cikByTicker.get("BRK-A")], [9610, 1652044, 1067983]);
  t.same(
    [1652044, 19617, 1418091].map((cik) => tickersByCik.get(cik)?.[0]),
    ["GOOGL", "JPM", undefined],
  );
});
