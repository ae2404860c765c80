import t from "tap";
import { formatCsv } from "#src/util/csv.ts";

const formatValue = (value) => formatCsv({ columns: [{ name: "a" }], rows: [{ a: value }] }).slice(2, -1);

t.test("numbers keep full precision, and missing values are blank", async (t) => {
  t.same([0.1 + 0.2, -1e-9, NaN, undefined].map(formatValue), ["0.30000000000000004", "-1e-9", "", ""]);
});

t.test("formula-like text is escaped for spreadsheets", async (t) => {
  t.same(["=1+1", " @SUM(A1)", "-x", 'A "B", Inc', "a;=1"].map(formatValue), [
    "'=1+1",
    "' @SUM(A1)",
    "'-x",
    '"A ""B"", Inc"',
    '"a;=1"',
  ]);
});
