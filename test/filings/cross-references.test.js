import t from "tap";
import {
  buildBody,
  buildCover,
  getItemTitle,
  buildHeading,
  PAGE_BREAK,
  buildPages,
  buildPassage,
  STATEMENTS,
  buildSubmission,
  TABLE,
  testReport,
} from "../support/simulated-filings.js";

const MDA = getItemTitle("7");
const RESOLVED_MDA = { 7: ["pointer followed", "a", "b"] };
const EXHIBIT_REFERENCE =
  "The information required by this item is incorporated by reference to the Annual Report to Shareholders.";
const LETTER = ["# To Our Shareholders", buildPassage("letter")];
const buildDiscussion = (title = MDA) => [
  `# ${title}`,
  buildPassage("a", 4),
  "# Liquidity and Capital Resources",
  buildPassage("b", 4),
];

function testExhibitReference(name, reference, exhibit, expected = RESOLVED_MDA, type = "EX-13") {
  const buildReport = (render) =>
    buildSubmission([
      ["10-K", render(buildCover(), buildBody({ 7: [buildHeading("7"), reference] }))],
      ["EX-10", render(buildPassage("contract"))],
      [type, render(exhibit)],
    ]);
  testReport(t, name, buildReport, expected);
}

const testAppendixReference = (name, reference, appendix, expected = RESOLVED_MDA) =>
  testReport(
    t,
    name,
    (render) => render(buildCover(), buildBody({ 7: [buildHeading("7"), reference] }), appendix),
    expected,
  );

for (const reference of [
  EXHIBIT_REFERENCE,
  "See Exhibit 13.",
  "Refer to pages 6 through 38 of the 2015 Annual Report to Stockholders, which are incorporated herein by reference.",
  "Information in response to this Item 7 can be found in the Annual Report under “Financial Review.” That information is incorporated into this item by reference.",
  "Pages 17 through 25 of the Annual Report to Shareholders.",
  "The discussion on pages 17 to 25 of the Annual Report is made a part of this report.",
  "Incorporated herein by this reference.",
  [
    "The information required by this item is incorporated by reference to Exhibit 13.",
    "# Forward-Looking Statements",
    buildPassage("caution", 5),
  ],
]) {
  testExhibitReference(`the cross-reference ${reference}`.slice(0, 60), reference, [
    LETTER,
    buildDiscussion(),
    STATEMENTS,
  ]);
}

for (const title of [
  "MANAGEMENT'S DISCUSSION & ANALYSIS",
  "Management’s discussion and analysis of financial condition and results of operations",
  "Financial Review",
  "Results of Operations",
  "Management's Review and Analysis",
  "Operating and Financial Review",
  "Simulated Pumps, Inc. and Subsidiaries Management's Discussion and Analysis",
]) {
  testExhibitReference(`the title ${title}`.slice(0, 60), EXHIBIT_REFERENCE, [
    LETTER,
    buildDiscussion(title),
    STATEMENTS,
  ]);
}

testExhibitReference("a title on two lines", EXHIBIT_REFERENCE, [
  LETTER,
  "# MANAGEMENT'S",
  buildDiscussion("DISCUSSION AND ANALYSIS"),
  STATEMENTS,
]);
testExhibitReference("a title that the cross-reference quotes", "See “The Year in Figures” in Exhibit 13.", [
  LETTER,
  buildDiscussion("The Year in Figures"),
  STATEMENTS,
]);
testExhibitReference("a discussion after the statements", EXHIBIT_REFERENCE, [
  STATEMENTS,
  buildDiscussion(),
  "# Corporate Information",
  buildPassage("offices"),
]);
testExhibitReference("an exhibit with contents", EXHIBIT_REFERENCE, [
  `${MDA}\t2`,
  "Consolidated Statements of Income\t9",
  LETTER,
  buildDiscussion(),
  STATEMENTS,
]);
testExhibitReference("an exhibit with contents whose title has no page", EXHIBIT_REFERENCE, [
  "Letter\t1",
  "Management's Discussion",
  "Operations\t32",
  "Liquidity\t39",
  "Outlook\t42",
  LETTER,
  buildDiscussion(),
  STATEMENTS,
]);
testExhibitReference("statements come before the audit report", EXHIBIT_REFERENCE, [
  buildDiscussion(),
  "# Consolidated Balance Sheets",
  TABLE,
  "The notes are an integral part of these statements.",
  STATEMENTS,
]);
testExhibitReference("a discussion that ends with the balance sheet", EXHIBIT_REFERENCE, [
  `# ${MDA}`,
  buildPassage("a"),
  "# Balance Sheet Arrangements",
  TABLE,
  buildPassage("b"),
  STATEMENTS,
]);
testExhibitReference(
  "an exhibit with another number",
  EXHIBIT_REFERENCE,
  [buildDiscussion(), STATEMENTS],
  RESOLVED_MDA,
  "EX-99.1",
);
testExhibitReference(
  "cited pages without a title",
  "The information required for this item is incorporated by reference to pages 28 through 29 of the Annual Report.",
  buildPages(
    27,
    LETTER,
    buildPassage("a"),
    buildPassage("b"),
    ["CONSOLIDATED\tSimulated Pumps", "STATEMENT OF INCOME", TABLE],
    STATEMENTS,
  ),
);
testExhibitReference("an exhibit without the discussion", EXHIBIT_REFERENCE, [LETTER, STATEMENTS], {
  7: ["pointer not followed"],
});
testAppendixReference("an exhibit that is not in the file", EXHIBIT_REFERENCE, [], { 7: ["pointer not followed"] });

testAppendixReference(
  "a financial section after the signatures",
  `Reference is made to the section entitled “${MDA}” in the Financial Section of this report.`,
  [
    "# SIGNATURES",
    buildPassage("signatures"),
    "# FINANCIAL SECTION",
    "@ Business Profile\t35",
    `@ ${MDA}`,
    "@ Overview\t38",
    "@ Report of Independent Registered Public Accounting Firm\t60",
    PAGE_BREAK,
    "# Business Profile",
    buildPassage("profile"),
    buildDiscussion(),
    "# Management’s Report on Internal Control Over Financial Reporting",
    buildPassage("control"),
    STATEMENTS,
  ],
);

testAppendixReference(
  "an index to the discussion",
  `The index to ${MDA}, Consolidated Financial Statements and Supplementary Data is presented on page FS-1.`,
  [
    "# Financial Table of Contents",
    `# ${MDA}`,
    "Key Financial Results\tFS-2",
    "Liquidity\tFS-9",
    "# Consolidated Financial Statements",
    "Report of Management\tFS-20",
    "# Notes to the Consolidated Financial Statements",
    "Note 1\tPolicies\tFS-28",
    "FS-1",
    PAGE_BREAK,
    buildDiscussion(),
    "# Quarterly Results and Stock Market Data",
    TABLE,
    "# Management’s Responsibility for Financial Statements",
    buildPassage("responsibility"),
    STATEMENTS,
  ],
);

testAppendixReference(
  "cited pages under a running header",
  "Management’s discussion and analysis of financial condition and results of operations, entitled “Management’s discussion and analysis,” appears on pages 48–51. Such information should be read in conjunction with the Consolidated Financial Statements and Notes thereto, which appear on pages 53–53.",
  [
    ["# Five-year summary", buildPassage("summary")],
    ...["a", "b", "c", "d"].map((name) => [
      "# Management’s discussion and analysis",
      name === "c" ? "# Controls and Procedures" : [],
      buildPassage(name),
    ]),
    ["# Management’s report on internal control over financial reporting", buildPassage("control")],
    STATEMENTS,
  ].map((page, index) => [page, `${47 + index}\tSimulated Pumps/2015 Form 10-K`, PAGE_BREAK]),
  { 7: ["pointer followed", "a", "b", "c", "d"] },
);

testReport(
  t,
  "one cross-reference for each of several registrants",
  (render) =>
    render(
      buildCover(),
      buildBody({
        7: [
          buildHeading("7"),
          ["Parent", "East and West"].map((name) => [
            `# ${name}`,
            `The information required by this item is incorporated herein by reference to the material under ${MDA}.`,
          ]),
        ],
        8: [
          buildHeading("8"),
          buildDiscussion(),
          STATEMENTS,
          "# Management's Narrative Discussion and Analysis",
          buildPassage("subsidiary"),
          STATEMENTS,
        ],
      }),
    ),
  RESOLVED_MDA,
);

testReport(
  t,
  "risk factors inside the exhibit's discussion",
  (render) =>
    buildSubmission([
      [
        "10-K",
        render(
          buildCover(),
          buildBody({
            "1A": [
              buildHeading("1A"),
              "Information in response to this Item 1A can be found in the Annual Report under “Financial Review – Risk Factors.” That information is incorporated into this item by reference.",
            ],
          }),
        ),
      ],
      [
        "EX-13",
        render(
          buildDiscussion("Financial Review"),
          "# Risk Factors",
          buildPassage("risks"),
          "# Controls and Procedures",
          buildPassage("controls"),
          STATEMENTS,
        ),
      ],
    ]),
  { "1A": ["pointer followed", "risks"] },
);

testReport(
  t,
  "risk factors inside Item 7",
  (render) =>
    render(
      buildCover(),
      buildBody({
        "1A": [buildHeading("1A"), "See “Factors That May Affect Future Results” in Item 7."],
        7: [buildHeading("7"), buildPassage("7"), "# Factors That May Affect Future Results", buildPassage("risks")],
      }),
    ),
  { "1A": ["pointer followed", "risks"], 7: ["heading", "7", "risks"] },
);

for (const reference of [
  "See the index on page F-1.",
  "See Item 15.",
  "The following statements are on pages 64 through 112:",
]) {
  testReport(
    t,
    `statements at the end: ${reference}`,
    (render) => render(buildCover(), buildBody({ 8: [buildHeading("8"), reference] }), STATEMENTS),
    { 8: ["pointer followed", "audit", "notes"] },
  );
}

for (const firstSentence of [
  "The following discussion should be read in conjunction with the statements included in Item 8 of this report.",
  "A discussion and analysis of 2013 can be found in Item 7 of our Form 10-K for 2014, which is incorporated herein by reference.",
]) {
  testReport(
    t,
    `not a cross-reference: ${firstSentence}`.slice(0, 60),
    (render) => render(buildCover(), buildBody({ 7: [buildHeading("7"), firstSentence, buildPassage("7", 12)] })),
    { 7: ["heading", "7"] },
  );
}

testReport(
  t,
  "short answers that cite something are not cross-references",
  (render) =>
    render(
      buildCover(),
      buildBody({
        2: [
          buildHeading("2"),
          "We own a plant in Ohio. For property by region, see Note 18 in Item 8 of this report. We lease two offices.",
        ],
        "9A": [
          buildHeading("9A"),
          "Our officers found that our controls ensure that information in the reports filed under the Exchange Act is recorded and reported in time, as of the date of this Annual Report.",
        ],
      }),
    ),
  { 2: ["heading"], "9A": ["heading"] },
);

const CHAPTERS = buildPages(
  3,
  ["# About Us", buildPassage("business")],
  [`# ${MDA}`, buildPassage("a")],
  ["# Liquidity", buildPassage("b")],
  ["# Other Key Information", buildPassage("other")],
  ["# Risk Factors", buildPassage("risks")],
  buildPassage("more-risks"),
  ["# Legal Proceedings", buildPassage("legal"), "# Properties", buildPassage("properties")],
  STATEMENTS,
);
const INDEX = [
  ["1", "3"],
  ["1A", "7-8"],
  ["1B", "Not applicable"],
  ["2", "9"],
  ["3", "9"],
  ["5", "6"],
  ["7", "4-5"],
  ["8", "10"],
  ["9", "None"],
];
const expectIndexedItems = (reason) => ({
  "1A": [reason, "risks", "more-risks"],
  2: [reason, "properties"],
  3: [reason, "legal"],
  7: [reason, "a", "b"],
});
const buildIndex = (row) => [
  "# Form 10-K Cross-Reference Index",
  INDEX.map(([item, citedPages]) => row(item, getItemTitle(item), citedPages)),
  PAGE_BREAK,
];

testReport(
  t,
  "a cross-reference index at the end",
  (render) =>
    render(
      buildCover(),
      PAGE_BREAK,
      CHAPTERS,
      buildIndex((item, title, citedPages) => `Item ${item}\t${title}\t${citedPages.replace(/^(?=\d)/, "Pages ")}`),
    ),
  expectIndexedItems("cross-reference index"),
);
testReport(
  t,
  "an index without the word Item",
  (render) =>
    render(
      buildCover(),
      buildIndex((item, title, citedPages) => `${item}.\t${title}\t${citedPages}`),
      CHAPTERS,
    ),
  expectIndexedItems("cross-reference index"),
);
testReport(
  t,
  "an index with the pages first",
  (render) =>
    render(
      buildCover(),
      buildIndex((item, title, citedPages) => `${citedPages}\tItem ${item}.\t${title}`),
      CHAPTERS,
    ),
  { "1A": ["title", "risks", "more-risks"] },
);
testReport(
  t,
  "chapters without an index",
  (render) =>
    render(
      buildCover(),
      PAGE_BREAK,
      CHAPTERS.filter((_, page) => page !== 3),
    ),
  expectIndexedItems("title"),
);

testReport(
  t,
  "an index that cites the exhibit",
  (render) =>
    buildSubmission([
      [
        "10-K",
        render(
          buildCover(),
          buildIndex((item, title, citedPages) => `Item ${item}.\t${title}\t${citedPages}`),
          "# Signatures",
          buildPassage("signatures"),
        ),
      ],
      ["EX-13", render(CHAPTERS)],
    ]),
  { "1A": ["pointer followed", "risks", "more-risks"], ...RESOLVED_MDA },
);

testReport(
  t,
  "one sentence for all of Part II",
  (render) =>
    buildSubmission([
      [
        "10-K",
        render(
          buildCover(),
          buildBody({ 5: ["# Items 5 through 8.", EXHIBIT_REFERENCE], 6: [], 7: [], "7A": [], 8: [] }),
        ),
      ],
      ["EX-13", render(LETTER, buildDiscussion(), STATEMENTS)],
    ]),
  RESOLVED_MDA,
);

testReport(
  t,
  "a cover alone, with the report in the exhibit",
  (render) =>
    buildSubmission([
      ["10-K", render(buildCover(), buildPassage("cover"))],
      [
        "EX-13",
        render(
          buildDiscussion(),
          STATEMENTS,
          "# Risk Factors",
          buildPassage("risks"),
          "# Properties",
          buildPassage("plants"),
        ),
      ],
    ]),
  { "1A": ["pointer followed", "risks"], ...RESOLVED_MDA },
);

testExhibitReference(
  "pages cited for the discussion and the statements together",
  "Pages 1 to 3 of the Annual Report are incorporated by reference.",
  buildPages(1, buildDiscussion(), ["# Consolidated Balance Sheets", TABLE], STATEMENTS),
);
