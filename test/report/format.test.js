import t from "tap";
import { formatCell } from "#src/report/format.ts";

t.test("formatCell formats numbers in each format", async (t) => {
  const cases = [
    [1234567, "integer", "1,234,567"],
    [-1234.56789, "decimal", "-1,234.568"],
    [0.17714, "percent", "17.71%"],
    [-0.00001, "percent", "0.00%"],
    [0.0004, "p-value", "<0.001"],
    [0.05, "p-value", "0.050"],
    [0.0504, "p-value", ">0.050"],
    [0.0123456, "general", "0.01235"],
    [-0.0000123456, "general", "-1.235e-5"],
    [0, "general", "0"],
    [2015, "text", "2015"],
    [Infinity, "percent", "Infinity"],
  ];
  for (const [cell, format, expected] of cases) t.equal(formatCell(cell, format), expected);
});

t.test("missing values, strings and booleans ignore the format", async (t) => {
  const cells = [undefined, NaN, "mean", true, false];
  t.same(
    cells.map((cell) => formatCell(cell, "percent")),
    ["", "", "mean", "yes", "no"],
  );
});
