import { readdirSync, readFileSync } from "node:fs";
import t from "tap";
import { getSection } from "#src/filings/extract.ts";
import {
  buildBody,
  buildCover,
  buildHeading,
  buildPages,
  buildPassage,
  buildSubmission,
  expectHeadings,
  extractSimulated,
  getItem,
  getItemTitle,
  PAGE_BREAK,
  renderHtml,
  STATEMENTS,
  TABLE,
  testReport,
} from "../support/simulated-filings.js";

const FIXTURES = new URL("../fixtures/filings/", import.meta.url);
const MDA_TITLE = `# ${getItemTitle("7")}`;
const EXHIBIT_REFERENCE = { 7: [buildHeading("7"), "The Annual Report to Shareholders is incorporated by reference."] };
const buildRiskPassage = (name) =>
  buildPassage(name).map((text) => `We hedge interest rate and currency risk with derivatives. ${text}`);
const buildLegalPassage = (name) => buildPassage(name).map((text) => `A plaintiff filed a lawsuit in court. ${text}`);

t.test("the MD&A of each fixture is found through its cross-reference", async (t) => {
  for (const name of readdirSync(FIXTURES)) {
    const filing = await extractSimulated(readFileSync(new URL(name, FIXTURES)));
    t.match(
      getItem(filing, "7"),
      { status: "by-reference", reason: "pointer followed", text: /The chapter ends with this sentence\.$/ },
      name,
    );
    t.notMatch(getItem(filing, "7A").text, /The chapter ends/, name);
  }
});

for (const reference of ["*", ". . . . . . 14-19", "(1)", "Please turn to the financial pages."]) {
  testReport(
    t,
    `the stub ${reference}`,
    (render) =>
      buildSubmission([
        ["10-K", render(buildBody({ 7: [buildHeading("7"), reference] }))],
        ["EX-13", render(MDA_TITLE, buildPassage("a", 4), STATEMENTS)],
      ]),
    { 7: ["pointer followed", "a"] },
  );
}

testReport(
  t,
  "an annual report before the cover, with a divider page",
  (render) =>
    render(
      MDA_TITLE,
      PAGE_BREAK,
      "# Stock Prices",
      buildPassage("prices"),
      PAGE_BREAK,
      MDA_TITLE,
      buildPassage("a", 4),
      "# SECURITIES AND EXCHANGE COMMISSION",
      buildPassage("cover"),
      buildBody(EXHIBIT_REFERENCE),
    ),
  { 7: ["pointer followed", "a"] },
);

for (const [name, opening] of [
  ["a title stacked over two lines", ["# Financial", "# Review"]],
  ["no title", "The following discussion explains our financial condition."],
]) {
  testReport(
    t,
    `an MD&A in an exhibit with ${name}`,
    (render) =>
      buildSubmission([
        ["10-K", render(buildBody(EXHIBIT_REFERENCE))],
        ["EX-13", render(buildPassage("letter"), opening, buildPassage("a"), STATEMENTS)],
      ]),
    { 7: ["pointer followed", "a"] },
  );
}

testReport(
  t,
  "headings joined by a line of their own",
  (render) => render(buildBody({ 1: [buildHeading("1"), "and"] }, ["1", "2", "3", "5", "7"])),
  { 1: ["shared heading", "2"], ...expectHeadings("2") },
);

testReport(
  t,
  "references to a subsection of the MD&A and to a note",
  (render) =>
    render(
      buildCover(),
      buildBody({
        3: [buildHeading("3"), "See Note 9 to the financial statements."],
        7: [
          buildHeading("7"),
          buildPassage("7"),
          "# Market Risk",
          buildRiskPassage("a"),
          "# Interest Rates",
          buildRiskPassage("b"),
          "# Outlook",
          buildPassage("c"),
        ],
        "7A": [buildHeading("7A"), 'See "Market Risk" in Item 7.'],
        8: [
          buildHeading("8"),
          STATEMENTS,
          "# Note 9. Litigation",
          buildLegalPassage("d"),
          "# Note 10. Pensions",
          buildPassage("e"),
        ],
      }),
    ),
  { "7A": ["pointer followed", "a", "b"], 3: ["pointer followed", "d"] },
);

t.test("Item 7A of a report with only an index is the cited pages, or absent", async (t) => {
  const extractMarketRisk = async (citedPage) => {
    const index = Object.entries({ 1: "1", 7: "2-3", "7A": citedPage, 8: "4-5" }).map(
      ([item, pages]) => `${buildHeading(item).slice(2)}\t${pages}`,
    );
    const pages = buildPages(
      1,
      buildPassage("1"),
      [MDA_TITLE, buildPassage("7")],
      buildRiskPassage("a"),
      STATEMENTS,
      TABLE,
    );
    return getItem(await extractSimulated(renderHtml(buildCover(), pages, index)), "7A");
  };
  t.match(await extractMarketRisk("3"), {
    text: /^We hedge[^]*passage on a\.$/,
    confidence: "low",
    warning: "only page numbers delimit it",
  });
  t.equal((await extractMarketRisk("4")).status, "absent");
});

t.test("a study gets a section only if its confidence is not low", async (t) => {
  const auditorsLetter = ["We have audited the balance sheet.", "# Results of Operations", buildPassage("b")];
  for (const [blocks, expected] of [
    [[buildHeading("7"), buildPassage("7")], { confidence: "high", reason: "heading" }],
    [[MDA_TITLE, buildPassage("7")], { confidence: "medium", reason: "title" }],
    [[buildHeading("7"), "Sales rose."], { confidence: "low", reason: "implausibly short" }],
    [
      [buildHeading("7"), buildPassage("7"), auditorsLetter],
      { confidence: "low", reason: "low confidence", warning: "includes an auditor's letter" },
    ],
  ]) {
    const section = getSection(await extractSimulated(renderHtml(buildCover(), buildBody({ 7: blocks }))), "mda");
    t.has(section, expected);
    t.equal(section.text === "", expected.confidence === "low");
  }
});
