// The parts of the app that need no page: path resolution, study editing and time estimates.
import t from "tap";
import { parse } from "yaml";
import { mergeFiles } from "#src/browser/files/dropped-files.ts";
import { PathResolver } from "#src/browser/files/path-resolver.ts";
import { describeError } from "#src/browser/state/describe-error.ts";
import { withValue } from "#src/browser/state/study-text.ts";
import { estimateRemainingSeconds, withProgress } from "#src/browser/state/time-left.ts";
import { getFieldKind, formatFieldValue, parseFieldValue } from "#src/browser/ui/form/field-kinds.ts";
import { listFieldGroups, MAIN_FIELDS } from "#src/browser/ui/form/layout.ts";
import { findMentionedKeys, toFormMessage } from "#src/browser/ui/form/messages.ts";
import { findSchemaNodes, listSchemaKeys } from "#src/study/file/issues.ts";
import { assertClose } from "../support/assertions.js";

t.test("a study's path resolves to its dropped file, unless it is ambiguous", async (t) => {
  const resolver = new PathResolver(["sp500/filings.csv", "a/returns.csv", "b/returns.csv", "7.txt"]);
  t.equal(resolver.resolveFile("../data/sp500/filings.csv"), "sp500/filings.csv");
  t.same(resolver.list("../a"), ["../a/returns.csv"]);
  t.throws(() => resolver.resolveFile("returns.csv"), /could be a\/returns.csv or b\/returns.csv/);
  t.throws(() => resolver.resolveFile("deals.csv"), /not among your files/);
  t.equal(resolver.resolveFile("2019/7.txt"), "7.txt");
  t.throws(
    () => resolver.resolveFile("2020/7.txt"),
    /could be this or 2019\/7.txt/,
    "two paths never resolve to one file",
  );
});

t.test("an added file replaces the only file of the same name", async (t) => {
  const createFiles = (...paths) => new Map(paths.map((path) => [path, Buffer.from(path)]));
  t.same(mergeFiles(createFiles("a/x.csv"), createFiles("x.csv")).replacedPaths, ["a/x.csv"]);
  t.same(mergeFiles(createFiles("a/x.csv", "b/x.csv"), createFiles("x.csv")).replacedPaths, []);
  const usedPaths = new Set(["b/x.csv"]);
  t.same(mergeFiles(createFiles("a/x.csv", "b/x.csv"), createFiles("x.csv", "y.csv"), usedPaths).replacedPaths, [
    "b/x.csv",
  ]);
  t.same(mergeFiles(createFiles("2019/7.txt"), createFiles("2020/7.txt")).replacedPaths, []);
});

t.test("an edit keeps the rest of the study, and can be undone", async (t) => {
  const yaml = "# Mine\nmodels: [svr] # quick\n";
  const edited = withValue(yaml, ["portfolio", "cuts"], [0.1, 0.2]);
  t.same(parse(edited), { models: ["svr"], portfolio: { cuts: [0.1, 0.2] } });
  t.equal(withValue(edited, ["portfolio", "cuts"], undefined), yaml);
});

t.test("a field parses the text that it formats", async (t) => {
  const values = {
    title: "2020",
    "portfolio.cuts": [0.05, 0.1],
    "sample.minPrice": "none",
    "sample.sic": [2000, 3999],
    "sample.excludeSic": [
      [4900, 4999],
      [6000, 6999],
    ],
    "data.covariates.use": ["book to market"],
    "data.factors": ["my factors.csv", "b.csv"],
    "data.returns": { path: "r.csv", units: "percent" },
  };
  for (const [name, value] of Object.entries(values)) {
    const kind = getFieldKind(name.split("."));
    t.strictSame(parseFieldValue(formatFieldValue(value, kind.valueType), kind), value, name);
  }
  t.equal(
    parseFieldValue("1,5", getFieldKind(["sample", "minPrice"])),
    "1,5",
    "a decimal comma is left for the schema to reject",
  );
});

t.test("the form has a field for every key of the schema", async (t) => {
  const fieldNames = [...MAIN_FIELDS, ...listFieldGroups().flatMap(({ names }) => names)];
  const listLeafNames = (path) =>
    findSchemaNodes(path)[0].type === "object" && path[0] !== "data"
      ? listSchemaKeys(path).flatMap((key) => listLeafNames([...path, key]))
      : [path.join(".")];
  const schemaNames = [...listLeafNames([]), ...listSchemaKeys(["data"]).map((role) => `data.${role}`)];
  t.same(
    schemaNames.filter((name) => !fieldNames.includes(name)),
    ["preset", "data"],
  );
});

t.test("a message names fields by their labels, and leaves file names alone", async (t) => {
  const message = "myReturns.csv, row 2: set `units: percent`, schedule.firstTestYear or dealsThrough.";
  t.same(findMentionedKeys(message), ["units", "schedule.firstTestYear", "dealsThrough"]);
  t.equal(toFormMessage(message), 'myReturns.csv, row 2: set "Units: percent", "First test year" or "Deals through".');
});

t.test("the remaining time scales with the observed speed", async (t) => {
  const plan = [
    { stage: "a", seconds: 100 },
    { stage: "b", seconds: 100 },
  ];
  const started = withProgress([], { stage: "a", done: 0, total: 10 }, 0);
  t.equal(estimateRemainingSeconds(started, plan, 0), 200);
  const atHalfSpeed = withProgress(started, { stage: "a", done: 5, total: 10 }, 100);
  assertClose(t, estimateRemainingSeconds(atHalfSpeed, plan, 100), 300, 2.99);
});

t.test("a failed allocation is described as out of memory", async (t) => {
  t.match(describeError(await (async () => new ArrayBuffer(2 ** 50))().catch((error) => error)), /ran out of memory/);
});
