// Simulated reports in the less usual layouts that filers use.
import t from "tap";
import {
  buildBody,
  buildCover,
  getItemTitle,
  buildHeading,
  expectHeadings,
  PAGE_BREAK,
  buildPages,
  buildPassage,
  STATEMENTS,
  buildSubmission,
  TABLE,
  testReport,
  STANDARD_ITEMS,
} from "../support/simulated-filings.js";

const MDA = getItemTitle("7");
const testOverrides = (name, overrides, expected = expectHeadings(...STANDARD_ITEMS), year = 2015) =>
  testReport(t, name.slice(0, 70), (render) => render(buildCover(year), buildBody(overrides)), expected);

for (const spelling of [
  `Item 7. - ${MDA}`,
  `Item 7 -- ${MDA}`,
  `Item\t7.\t${MDA}`,
  `Item 07. ${MDA}`,
  `Item 7, ${MDA}`,
  `Item 7. "${MDA}"`,
  `7. ${MDA}`,
  "Management's Discussion and Analysis (Item 7)",
  `Form 10-K Item 7. ${MDA}`,
  `Part II - Other Information Item 7. ${MDA}`,
  `Item 7. Management Discussion and Analysis`,
  `Item 7. The Company's Management's Discussion and Analysis`,
  `Item 7. General Partner's Discussion and Analysis of Financial Condition`,
  `Item 7. Results of Operations and Financial Condition`,
  `Item 7. ${MDA} for the Years Ended December 31, 2015 and 2014`,
  `Item 7. ${MDA} (dollars in thousands, except as noted below)`,
  `Item 7. ${MDA} ("MD&A")`,
  `Item 7. Management's Discussion and Analysis of Financial Condition and Results of Operations of the Company`,
  `Item 7. management's discussion and analysis of financial condition`,
  `Items 6 and 7. Selected Financial Data and ${MDA}`,
]) {
  const reason = /Item(\s|s )/.test(spelling) ? (spelling.startsWith("Items") ? "shared heading" : "heading") : "title";
  testOverrides(
    `the spelling ${spelling}`,
    { 7: [spelling, buildPassage("7")], ...(reason === "shared heading" && { 6: [] }) },
    { ...expectHeadings("5", "7A"), 7: [reason, "7"] },
  );
}

for (const spelling of [
  `Item 7(a). ${getItemTitle("7A")}`,
  "Item 7(a). Market Risk",
  "Item 7A. Market Risk Disclosures",
  "Item 7a. Disclosures About Market Risk",
  `Item 7. ${getItemTitle("7A")}`,
  `Item 7.A ${getItemTitle("7A")}`,
  `Item 7 A ${getItemTitle("7A")}`,
])
  testOverrides(`the spelling ${spelling}`, { "7A": [spelling, buildPassage("7A")] });

testOverrides("an Item 1B under another title", { "1B": ["Item 1(b). Staff Comments", buildPassage("1B")] });
testOverrides("risk factors that continue Item 1's letters", { "1A": ["Item 1. A. Risk Factors", buildPassage("1A")] });

testOverrides(
  "Items 1, 1A and 2 together, then risk factors",
  {
    1: ["# Items 1., 1A. and 2. Business, Risk Factors and Properties", buildPassage("1")],
    "1A": ["# Risk Factors", buildPassage("1A")],
    2: [],
  },
  { "1A": ["title", "1A"], ...expectHeadings("1B") },
);

testOverrides(
  "parts of Item 1 before Item 1A existed",
  {
    1: [
      "Item 1(a). General Development of Business",
      buildPassage("a"),
      "Item 1(b). Financial Information About Segments",
      buildPassage("b"),
      "Item 1(c). Narrative Description of Business",
      buildPassage("c"),
    ],
    "1A": [],
    "1B": [],
  },
  { 1: ["heading", "a", "b", "c"], "1A": ["no heading"] },
  1997,
);

testOverrides(
  "lettered parts of Item 1",
  {
    1: [buildHeading("1"), "Item 1a.", "General", buildPassage("a"), "Item 1b.", "Segments", buildPassage("b")],
    "1A": [],
    "1B": [],
  },
  { "1A": ["no heading"] },
  1997,
);

testOverrides("a summary of risks before Item 1", {
  1: ["# Risk Factors Summary", buildPassage("summary"), buildHeading("1"), buildPassage("1")],
});

testOverrides("a list of items in a note on forward-looking statements", {
  1: [
    "Such statements appear in these parts of the report:",
    ["1", "1A", "3", "7"].map((item) => `Item ${item}. ${getItemTitle(item)};`),
    buildPassage("caution"),
    buildHeading("1"),
    buildPassage("1"),
  ],
});

testOverrides(
  "MD&A that repeats Item 1A's title",
  { 7: [buildHeading("7"), buildPassage("7"), "# Risk Factors", "See", "Item 1A. Risk Factors", buildPassage("more")] },
  { ...expectHeadings("1A"), 7: ["heading", "7", "more"] },
);

testOverrides(
  "numbered proposals under Item 4",
  {
    3: [
      buildHeading("3"),
      buildPassage("3"),
      "# Item 4. Submission of Matters to a Vote of Security Holders",
      [1, 2, 3, 4, 5, 6, 7, 8].map((number) => [
        `Item ${number}. Proposal to amend the charter`,
        buildPassage("votes"),
      ]),
    ],
  },
  { ...expectHeadings("5", "6", "7"), 4: ["heading", "votes"] },
);

testOverrides(
  "an Item 7A inside MD&A",
  { 7: [buildHeading("7"), buildPassage("7")], "7A": [buildHeading("7A"), "See Item 7."] },
  expectHeadings("7"),
);

testOverrides(
  "a short MD&A that opens by citing the statements",
  {
    7: [
      buildHeading("7"),
      "The following discussion and analysis relates to the financial statements included in Item 8 of this report.",
      "We had no revenue. Expenses were paid by our director, who has agreed to lend us what we need for the next year.",
    ],
  },
  { 7: ["heading"] },
);

testOverrides(
  "a long MD&A that opens by incorporating the notes",
  {
    7: [
      buildHeading("7"),
      "Reference is made to the financial statements, which are incorporated by reference in this discussion and analysis.",
      buildPassage("7", 12),
    ],
  },
  expectHeadings("7"),
);

testOverrides(
  "risk factors that incorporate others as well",
  {
    "1A": [
      buildHeading("1A"),
      "In addition to the risk factors below, those in our prospectus are incorporated herein by reference.",
      buildPassage("1A", 12),
    ],
  },
  expectHeadings("1A"),
);

testReport(
  t,
  "statements and signatures before Part III",
  (render) => render(buildCover(), buildBody({ 8: [buildHeading("8"), STATEMENTS] })),
  expectHeadings("7", "9"),
);

testReport(
  t,
  "a second company's report in an appendix",
  (render) =>
    render(
      buildCover(),
      buildBody(),
      "# SIGNATURES",
      buildPassage("signatures"),
      buildCover(),
      STANDARD_ITEMS.map((item) => [buildHeading(item), buildPassage("other")]),
    ),
  expectHeadings("1A", "7", "8"),
);

testReport(
  t,
  "an index of items after the signatures",
  (render) =>
    render(
      buildCover(),
      buildBody(),
      "# SIGNATURES",
      buildPassage("signatures"),
      STANDARD_ITEMS.map((item) => [buildHeading(item), `See pages 3 to 9 of this report.`]),
    ),
  expectHeadings("1A", "7", "8"),
);

testReport(
  t,
  "an Item 7 for each of several registrants",
  (render) =>
    render(
      buildCover(),
      buildBody({ 7: [buildHeading("7"), buildPassage("parent"), buildHeading("7"), buildPassage("subsidiary")] }),
    ),
  { 7: ["heading", "parent", "subsidiary"] },
);

const buildChapter = (item, name, ...more) => [`# ${getItemTitle(item)}`, buildPassage(name), more];
testReport(
  t,
  "contents with a column of item numbers, over chapters",
  (render) =>
    render(
      buildCover(),
      "Table of Contents\tPart\tItem\tPage",
      ["1", "1A", "6", "7", "7A", "8", "9A"].map((item, index) => `${getItemTitle(item)}\tI\t${item}\t${index + 1}`),
      PAGE_BREAK,
      buildPages(
        1,
        buildChapter("1", "business"),
        buildChapter("1A", "risks"),
        buildChapter("6", "data"),
        buildChapter("7", "results", "# Liquidity and Capital Resources", buildPassage("liquidity")),
        ["# Quantitative and Qualitative Disclosures about Risk", buildPassage("market")],
        [`# ${getItemTitle("8")}`, STATEMENTS],
        buildChapter("9A", "controls"),
      ),
    ),
  { "1A": ["title", "risks"], 7: ["title", "results", "liquidity"] },
);

const RESOLVED_MDA = { 7: ["pointer followed", "a", "b"] };
const buildDiscussion = (title = MDA) => [
  `# ${title}`,
  buildPassage("a", 4),
  "# Liquidity and Capital Resources",
  buildPassage("b", 4),
];
const EXHIBIT_REFERENCE = "This information is incorporated by reference to the Annual Report to Shareholders.";
const testExhibitReference = (name, reference, exhibit, expected = RESOLVED_MDA) =>
  testReport(
    t,
    name.slice(0, 70),
    (render) =>
      buildSubmission([
        ["10-K", render(buildCover(), buildBody({ 7: [buildHeading("7"), reference] }))],
        ["EX-13", render(exhibit)],
      ]),
    expected,
  );

for (const reference of [
  "Management's discussion is in the Company's 2015 Annual Report.",
  "The Company hereby incorporates by reference the information under that caption in its Annual Report.",
  "Information regarding this item is shown in the Annual Report under the same heading.",
  "The section of the 2015 Annual Report with this title is hereby incorporated.",
  "Annual Report, pp. 17-25.",
  "THE INFORMATION REQUIRED BY THIS ITEM IS INCORPORATED HEREIN BY REFERENCE TO THE ANNUAL REPORT.",
  "The information on pages 17 to 25 of the Annual Report, which should be read in conjunction with the statements, is incorporated herein by reference.",
  [
    "The following sections of the Annual Report are incorporated herein by reference:",
    "Results of Operations\t17",
    "Liquidity\t21",
  ],
  "None other than the information in the Annual Report, incorporated herein by reference.",
])
  testExhibitReference(`the cross-reference ${reference}`, reference, [buildDiscussion(), STATEMENTS]);

for (const title of [
  "Management's Financial Review",
  "Financial Review and Analysis",
  "Management Discussion",
  "Management’s Discussion and Analysis (“MD&A”)",
  "Management’s Discussion and Analysis (dollars in millions)",
  "Management's Analysis of Operations",
  "Discussion of Operations",
  "Analysis of Financial Condition and Results of Operations",
  "Operating Results",
  "Review of Financial Results",
  "Management's Discussion of Results of Operations",
  "2015 Financial Review",
  "M A N A G E M E N T ' S  D I S C U S S I O N  A N D  A N A L Y S I S",
  `"Management's Discussion and Analysis"`,
  `${MDA} 2015`,
  `[17] ${MDA}`,
  `Page 17 ${MDA}`,
  "Financial Review (Pages 17-25 of the Annual Report)",
  `EXHIBIT 13 ${MDA}`,
])
  testExhibitReference(`the title ${title}`, EXHIBIT_REFERENCE, [
    "# To Our Shareholders",
    buildPassage("letter"),
    buildDiscussion(title),
    STATEMENTS,
  ]);

testExhibitReference("a discussion that opens with selected data", EXHIBIT_REFERENCE, [
  `# ${MDA}`,
  buildPassage("a"),
  "# Selected Financial Data",
  TABLE,
  buildPassage("b", 12),
  STATEMENTS,
]);
testExhibitReference("a discussion with a passage on its statements", EXHIBIT_REFERENCE, [
  `# ${MDA}`,
  buildPassage("a"),
  "# Statement of Earnings Information",
  TABLE,
  buildPassage("b"),
  "# Critical Accounting Policies",
  buildPassage("b"),
  STATEMENTS,
]);
testExhibitReference("notes without a title", EXHIBIT_REFERENCE, [
  buildDiscussion(),
  "# Consolidated Balance Sheet",
  TABLE,
  "# Summary of Significant Accounting Policies",
  buildPassage("notes", 25),
  "# Report of Ernst & Young LLP",
  buildPassage("audit"),
]);
testExhibitReference("notes under another name", EXHIBIT_REFERENCE, [
  buildDiscussion(),
  "# Consolidated Balance Sheet",
  TABLE,
  "# Notes to the Consolidated Statements",
  buildPassage("notes", 25),
]);
testExhibitReference("an auditor's report under the firm's name", EXHIBIT_REFERENCE, [
  buildDiscussion(),
  "# Report of Smith, Jones, Brown & Robinson Associates LLP, Independent Auditors",
  buildPassage("audit"),
  "# Consolidated Balance Sheet",
  TABLE,
]);
testExhibitReference("a discussion that the statements interrupt", EXHIBIT_REFERENCE, [
  `# ${MDA}`,
  buildPassage("a", 4),
  "# Consolidated Statements of Income",
  TABLE,
  `# ${MDA} (continued)`,
  buildPassage("b", 4),
  STATEMENTS,
]);
testExhibitReference("a directory after the discussion", EXHIBIT_REFERENCE, [
  STATEMENTS,
  buildDiscussion(),
  "# Directors",
  buildPassage("directors"),
  "# Annual Meeting",
  buildPassage("meeting"),
]);
testReport(
  t,
  "an annual report after the signatures, in the same document",
  (render) =>
    render(
      buildCover(),
      buildBody({ 7: [buildHeading("7"), EXHIBIT_REFERENCE] }),
      "# SIGNATURES",
      buildPassage("signatures"),
      "EXHIBIT 13",
      buildDiscussion("Financial Review"),
      STATEMENTS,
    ),
  RESOLVED_MDA,
);

for (const mention of [
  [
    "We say more about this subject and others like it under the caption",
    "Item 1A. Risk Factors — “Our growth depends on new pumps.”",
  ],
  ["For more on this subject, read", "Item 1A, Risk Factors, and Note 11 to the statements."],
])
  testOverrides(`a mention in double-spaced text: ${mention[1]}`, {
    1: [buildHeading("1"), buildPassage("1")[0], mention, buildPassage("1")[1]],
  });

testOverrides(
  "a page that opens with the end of a sentence",
  {
    7: [
      buildHeading("7"),
      buildPassage("a"),
      "# Statements of Cash Flows",
      TABLE,
      "We say more about this subject and about several others like it in the",
      "21",
      PAGE_BREAK,
      "Notes to Consolidated Financial Statements.",
      buildPassage("b"),
    ],
  },
  { 7: ["heading", "a", "b"] },
);

testReport(
  t,
  "a cover that names another form",
  (render) => render("Washington, D.C. FORM 10 - K", "Exhibits and Reports on", "Form 8-K", buildBody()),
  expectHeadings("1A", "7"),
);

testExhibitReference("a stray NUL byte in the exhibit", EXHIBIT_REFERENCE, [
  "Exhibit\0",
  buildDiscussion(),
  STATEMENTS,
]);
testExhibitReference("a discussion that closes with supplemental statements", EXHIBIT_REFERENCE, [
  `# ${MDA}`,
  buildPassage("a"),
  "# Supplemental Data for Statement of Cash Flows",
  TABLE,
  buildPassage("b"),
  STATEMENTS,
]);

testExhibitReference("a table's row that is named like an item", EXHIBIT_REFERENCE, [
  `# ${MDA}`,
  buildPassage("a"),
  TABLE,
  "Executive compensation\t—\t12\t—",
  buildPassage("b"),
  STATEMENTS,
]);
