import t from "tap";
import { readFirmList } from "#src/filings/edgar/firm-list.ts";
import { diskFiles } from "#src/node/disk-files.ts";

async function readFirms(t, text) {
  const firms = await readFirmList({ files: diskFiles, path: `${t.testdir({ "firms.csv": text })}/firms.csv` });
  return firms.map(({ cik = "-", ticker = "-" }) => `${cik} ${ticker}`);
}

t.test("reads tables and plain lists", async (t) => {
  const cases = [
    ["My firms\n\nName;Symbol;CIK\nA;brk.b;0001067983\n;;\nB;;CIK7\n", ["1067983 BRK-B", "7 -"]],
    ["cik,ticker\n7,NA\nNA,AAA\n", ["7 -", "- AAA"]],
    ["My firms\nTicker\nAAA\n", ["- AAA"]],
    ["\n320193\r\n0000789019\r\n\r\n", ["320193 -", "789019 -"]],
    ["AAA\nCIK\nNA\n", ["- AAA", "- CIK", "- NA"]],
    ["cik;name\n320.000;A\n1,067,983;B\n7.0;C\n", ["320000 -", "1067983 -", "7 -"]],
    ["aaa", ["- AAA"]],
  ];
  for (const [text, firms] of cases) t.same(await readFirms(t, text), firms, JSON.stringify(text));
});

t.test("errors name the cause", async (t) => {
  await t.rejects(readFirms(t, "cik\n7\n3.2E+05\n"), /firms.csv, row 3: "3.2E\+05" in column "cik" is not a CIK/);
  await t.rejects(readFirms(t, "AAA\nApple Inc\n"), /row 2: "Apple Inc" .* is not a ticker/);
  await t.rejects(readFirms(t, "name,permno\nA,7\n"), /no column called "cik" or "ticker"/);
  await t.rejects(readFirms(t, "cik,ticker\n"), /names no firms/);
});
