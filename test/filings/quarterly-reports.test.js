import t from "tap";
import { getSection } from "#src/filings/extract.ts";
import {
  buildBody,
  buildCover,
  buildHeading,
  buildPassage,
  buildQuarterlyCover,
  buildSubmission,
  expectHeadings,
  extractSimulated,
  getItemTitle,
  listPassages,
  QUARTERLY_ITEMS,
  renderHtml,
  renderText,
  TABLE,
  testReport,
} from "../support/simulated-filings.js";

function testQuarterlyReport(
  name,
  overrides,
  expected,
  { items = QUARTERLY_ITEMS, cover = buildQuarterlyCover() } = {},
) {
  testReport(t, name, (render) => render(cover, buildBody(overrides, items)), expected);
}

const mapItems = (buildBlocks) => Object.fromEntries(QUARTERLY_ITEMS.map((item) => [item, buildBlocks(item)]));

testQuarterlyReport("every item under its heading", {}, expectHeadings(...QUARTERLY_ITEMS));

testQuarterlyReport(
  "headings without titles are assigned to parts by their order",
  mapItems((item) => [`# Item ${item.split("-")[1]}.`, buildPassage(item)]),
  expectHeadings(...QUARTERLY_ITEMS),
);

testQuarterlyReport(
  "a part's title assigns a number that does not restart",
  { "II-4": ["# PART II. OTHER INFORMATION", "# Item 4. Annual Meeting", buildPassage("II-4")] },
  { ...expectHeadings("I-2", "II-4"), "I-4": ["no heading"] },
  { items: ["I-1", "I-2", "II-4", "II-6"] },
);

testQuarterlyReport(
  "the numbers and titles of a 10-QSB",
  {
    "I-2": ["# Item 2. Plan of Operation", buildPassage("I-2")],
    "I-4": ["# Item 3A(T). Controls and Procedures", buildPassage("I-4")],
    "II-2": ["# Item 2. Changes in Securities", buildPassage("II-2")],
    "II-4": ["# Item 4. Submission of Matters to a Vote of Security Holders", buildPassage("II-4")],
  },
  { ...expectHeadings("I-2", "I-4", "II-2", "II-4"), "I-3": ["no heading"] },
  { items: ["I-1", "I-2", "I-4", "II-2", "II-4", "II-6"], cover: buildQuarterlyCover(2007, "10-QSB") },
);

testQuarterlyReport(
  "Item 4T",
  { "I-4": ["# Item 4T. Controls and Procedures", buildPassage("I-4")] },
  expectHeadings("I-3", "I-4"),
);

testQuarterlyReport(
  "titles without numbers after a short table of contents",
  {
    "I-1": [
      ["Item 1. Financial Statements\t2", "Item 2. Management's Discussion and Analysis\t7"],
      ["# Consolidated Statements of Income", TABLE, buildPassage("I-1")],
    ],
    "I-2": [`# ${getItemTitle("I-2")}`, buildPassage("I-2")],
    "II-1": ["# PART II. OTHER INFORMATION", "# Legal Proceedings", buildPassage("II-1")],
  },
  { "I-1": ["title", "I-1"], "I-2": ["title", "I-2"], "II-1": ["title", "II-1"], ...expectHeadings("II-6") },
  { items: ["I-1", "I-2", "II-1", "II-6"], cover: buildQuarterlyCover(1995) },
);

testQuarterlyReport(
  "an auditor's review report after the MD&A",
  {
    "I-2": [
      buildHeading("I-2"),
      buildPassage("I-2"),
      "To the Board of Directors:",
      "We have reviewed the accompanying balance sheet.",
      buildPassage("review"),
    ],
  },
  expectHeadings("I-2"),
);

testQuarterlyReport(
  "risk factors under another number before the form had Item 1A",
  { "II-5": ["# Item 5. Risk Factors", buildPassage("II-5")] },
  { "II-1A": ["no heading"], ...expectHeadings("II-5") },
  { items: ["I-1", "I-2", "II-5", "II-6"], cover: buildQuarterlyCover(1999) },
);

testQuarterlyReport(
  "references to the last annual report",
  {
    "I-3": [buildHeading("I-3"), "See Item 7A of our Annual Report on Form 10-K."],
    "II-1A": [
      buildHeading("II-1A"),
      "There have been no material changes. See Item 1A of our Annual Report on Form 10-K.",
    ],
  },
  { "I-3": ["pointer not followed"], "II-1A": ["heading"] },
);

t.test("section names select the items of either form", async (t) => {
  const annual = await extractSimulated(renderHtml(buildCover(), buildBody()));
  const quarterly = await extractSimulated(
    buildSubmission([["10-Q", renderText(buildBody({}, QUARTERLY_ITEMS))]], { form: "10-Q" }),
  );
  const readPassages = (filing) =>
    ["mda", "risk-factors", "legal-proceedings", "market-risk", "business"].map((section) =>
      listPassages(getSection(filing, section).text).join(),
    );
  t.strictSame(readPassages(annual), ["7", "1A", "3", "7A", "1"]);
  t.strictSame(readPassages(quarterly), ["I-2", "II-1A", "II-1", "I-3", ""]);
  t.equal(getSection(quarterly, "business").reason, "not in this form");
  t.strictSame(listPassages(getSection(quarterly, "whole").text), QUARTERLY_ITEMS);
});

t.test("the cover gives the form type of a report without a header", async (t) => {
  for (const [cover, expectedType] of [
    [["FORM 10-Q"], "10-Q"],
    [["Form 10 - QSB"], "10-QSB"],
    [["Quarterly Report Pursuant to Section 13 or 15(d)"], "10-Q"],
    [["FORM 10-K - ANNUAL REPORT"], "10-K"],
    [["FORM 10-K/A"], "10-K/A"],
    [["FORM 10-K", "(Amendment No. 2)"], "10-K/A"],
    [["FORM 10-K", "Amendment No. 2 to the Registration Statement is incorporated."], "10-K"],
    [["-1- FORM 20-F (Mark One) REGISTRATION STATEMENT"], "20-F"],
    [["EXHIBITS AND REPORTS ON FORM 8-K"], undefined],
    [[buildPassage("x", 4), "2015 Form 10-K"], undefined],
  ])
    t.equal(
      (await extractSimulated(renderHtml(cover, buildPassage("y")))).header.form,
      expectedType,
      String(cover).slice(0, 60),
    );
});
