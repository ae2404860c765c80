import t from "tap";
import { createDay, formatDay } from "#src/util/calendar.ts";
import { getHistory, loadFiles, parseTestMonth } from "../support/load-data.js";

const returns = `permno,date,ret,mcap
11,2019-03-29,0.01,100
11,2019-04-30,0.02,100
22,2019-03-29,0.03,900
22,2019-04-30,0.04,50
`;
const loadWithLinks = (links, extraFiles) => loadFiles({ "returns.csv": returns, "links.csv": links, ...extraFiles });

t.test("a dated link applies only between its dates, and a position follows the security", async (t) => {
  const data = await loadWithLinks("cik,permno,from,to\n1,11,2001-01-01,2019-03-31\n1,22,2019-04-01,\n");
  t.strictSame(getHistory(data, 1), { "2019-03": 0.01, "2019-04": 0.02 });
  t.strictSame(getHistory(data, 1, "2019-04"), { "2019-04": 0.04 });
  t.strictSame(getHistory(data, 2), {});
});

t.test("selects the share class marked primary, or else the larger one in that month", async (t) => {
  t.equal(getHistory(await loadWithLinks("cik,permno,linkprim\n1,11,P\n1,22,J\n"), 1)["2019-03"], 0.01);
  const unmarked = await loadWithLinks("cik,permno\n1,11\n1,22\n");
  t.equal(getHistory(unmarked, 1)["2019-03"], 0.03);
  t.equal(getHistory(unmarked, 1, "2019-04")["2019-04"], 0.02);
});

t.test("rejects ambiguous links, and names their rows", async (t) => {
  await t.rejects(loadWithLinks("cik,permno,linkprim\n1,11,P\n1,22,P\n"), {
    message: /CIK 1 is linked to both PERMNO 11 \(.*row 2\) and PERMNO 22 \(.*row 3\) in 2019-03/,
  });
  await t.rejects(loadWithLinks("cik,permno\n1,11\n2,11\n"), {
    message: /PERMNO 11 is linked to both CIK 1 \(.*row 2\) and CIK 2 \(.*row 3\)/,
  });
  const deals = { "deals.csv": "ticker,announced\nAB,2019-06-03" };
  await t.rejects(loadFiles({ "links.csv": "cik,ticker\n1,AB\n2,AB\n", ...deals }), {
    message: /ticker AB is linked to both CIK 1 \(.*row 2\) and CIK 2 \(.*row 3\) on 2019-06-03/,
  });
});

t.test("rejects returns that are not linked to the filings", (t) =>
  t.rejects(loadFiles({ "returns.csv": returns }), {
    message: /by PERMNO, and no link maps that to a CIK.*data\.links/,
  }),
);

t.test("a reused ticker resolves to the firm that had it on that date", async (t) => {
  const { deals } = await loadFiles({
    "links.csv": "cik,ticker,start,end\n1,BRK.B,2001-01-01,2010-12-31\n2,brk-b,2012-01-01,\n",
    "deals.csv": "ticker,announced\nBRK/B,2010-05-03\nBRK-B,2019-06-03\nBRK-B,2011-06-03",
  });
  t.strictSame(
    deals.map(({ cik, announced }) => `${cik} ${formatDay(announced)}`),
    ["1 2010-05-03", "2 2019-06-03"],
  );
});

t.test("a later filing does not change an earlier link", async (t) => {
  const findSecurityCode = async (filings, files) => {
    const { market } = await loadFiles({ "filings.csv": filings, ...files });
    return market.securityCodes[market.findSecurity(1, parseTestMonth("2019-03"))];
  };
  const successorFiles = {
    "returns.csv": returns,
    "links.csv": "cik,permno,from,to\n1,11,,2019-03-20\n2,11,2019-03-21,\n",
  };
  t.equal(await findSecurityCode("cik,filed,text\n1,2019-03-15,a\n2,2020-03-16,b\n", successorFiles), "11");
  t.equal(await findSecurityCode("cik,filed,text\n1,2019-03-15,a\n2,2019-03-25,b\n", successorFiles), undefined);
  t.equal(
    await findSecurityCode("cik,ticker,filed,text\n1,,2019-03-15,a\n1,AB,2020-03-02,b\n", {
      "returns.csv": "ticker,date,ret\nAB,2019-03-29,0.01\n",
    }),
    undefined,
    "a ticker applies from the filing that gives it",
  );
});

t.test("a covariate is available from the day after its known date", async (t) => {
  const { covariates } = await loadFiles({
    "links.csv": "gvkey,cik\n001004,1\n",
    "covariates.csv":
      "gvkey,datadate,fyear,rdq,conm,at,ni\n1004,20181231,2018,20190215,A,9,\n1004,20171231,2017,20180215,A,5,1\n",
  });
  t.strictSame(covariates.names, ["at", "ni"]);
  const getValuesBefore = (...date) => covariates.getValuesBefore(1, createDay(...date));
  t.strictSame([getValuesBefore(2018, 2, 15), getValuesBefore(2019, 2, 15), getValuesBefore(2019, 2, 16)].map(String), [
    "NaN,NaN",
    "5,1",
    "9,1",
  ]);
});

t.test("a corpus without dates is never dated before its year ended", async (t) => {
  const formatIndexRow = (cik, filed) =>
    `${cik}|A|10-K|${filed}|edgar/data/${cik}/0000000001-${filed.slice(2, 4)}-000001.txt\n`;
  const reports = [
    formatIndexRow(1, "2018-03-01"),
    formatIndexRow(1, "2019-03-01"),
    formatIndexRow(2, "2018-09-14"),
    formatIndexRow(3, "2018-09-14"),
  ];
  const { filings, inputs } = await loadFiles({
    "filings.csv": 'cik,year,section_7\n1,2018,a\n2,2018,"the year ended June 30, 2018"\n3,2018,b',
    "indexes.idx": `CIK|Company Name|Form Type|Date Filed|Filename\n${reports.join("")}`,
  });
  t.strictSame(
    filings.map(({ cik, filed }) => `${cik} ${formatDay(filed)}`),
    ["1 2019-03-01", "2 2018-09-14"],
  );
  t.match(inputs[0].warnings[0].message, /^1 reports were excluded/);
});
