import t from "tap";
import { getHistory, loadFiles } from "../support/load-data.js";

const LINKS = { "links.csv": "cik,permno\n1,11\n2,22\n" };
/** Adds a second security with a later row, so that the table extends past the delisting. */
function buildTable(header, ...rows) {
  const padRow = (row) => row + ",".repeat(header.split(",").length - row.split(",").length);
  return [header, "22,2019-12-31,0.01", ...rows].map((row) => `${padRow(row)}\n`).join("");
}
const createLegacyFiles = (...rows) => ({
  ...LINKS,
  "returns.csv": buildTable("permno,date,ret,dlstcd,dlret", ...rows),
});
const createCizFiles = (...rows) => ({
  ...LINKS,
  "returns.csv": buildTable("permno,mthcaldt,mthret,mthdelflg", ...rows),
});
const loadHistory = async (...loadArguments) => getHistory(await loadFiles(...loadArguments), 1);

t.test("a missing return is imputed only for a performance delisting", async (t) => {
  const expected = { 100: 0.1, 233: 0.1, 500: -0.23, 501: 0.1, 520: -0.23, 584: -0.23, 585: 0.1 };
  for (const [code, ret] of Object.entries(expected)) {
    const data = await loadFiles(createLegacyFiles(`11,2019-03-29,0.1,${code},-55`));
    t.strictSame([getHistory(data, 1), data.market.imputedDelistingCount], [{ "2019-03": ret }, Number(ret < 0)], code);
  }
  const settings = { returns: { missingDelistingReturn: -1 } };
  t.strictSame(await loadHistory(createLegacyFiles("11,2019-03-29,0.1,552,S"), settings), { "2019-03": -1 });
});

t.test("a delisting in both tables counts once, and must agree", async (t) => {
  const createBothTables = (ret) => ({
    ...createLegacyFiles("11,2019-03-29,0.1,552,-0.5"),
    "delistings.csv": `permno,dlstdt,dlstcd,dlret\n11,2019-03-15,552,${ret}`,
  });
  t.strictSame(await loadHistory(createBothTables(-0.5)), { "2019-03": -0.45 });
  await t.rejects(loadHistory(createBothTables(-0.4)), {
    message: /disagree about the delisting return of PERMNO 11 in 2019-03/,
  });
});

t.test("a delisting in the month after the last row is that month's return", async (t) => {
  const files = {
    ...createLegacyFiles("11,2019-03-29,0.1"),
    "delistings.csv": "permno,dlstdt,dlret\n11,2019-04-03,-0.5",
  };
  t.strictSame(await loadHistory(files), { "2019-03": 0.1, "2019-04": -0.5 });
});

t.test("CIZ returns get a delisting return only if MthDelFlg is G or M", async (t) => {
  const delistings = { "delistings.csv": "permno,delistingdt,delactiontype,delret\n11,2019-03-15,GDR,-0.5" };
  for (const [flag, ret] of Object.entries({ A: 0.1, P: 0.1, V: 0.1, G: -0.45, M: -0.45 })) {
    t.strictSame(
      await loadHistory({ ...createCizFiles(`11,2019-03-29,0.1,${flag}`), ...delistings }),
      { "2019-03": ret },
      flag,
    );
  }
  const { inputs } = await loadFiles(createCizFiles("11,2019-03-29,0.1,M"));
  t.match(inputs[1].warnings[0].message, /exclude the delisting return/);
});

t.test("an export that stops in mid-month has no return for that month", async (t) => {
  const days = ["03-01", "03-04", "03-05", "03-06", "03-29", "04-01", "04-02"];
  const files = { "returns.csv": `cik,date,ret\n${days.map((day) => `1,2019-${day},0.1`).join("\n")}` };
  t.strictSame(await loadHistory(files), { "2019-03": 0.61051 });
});
