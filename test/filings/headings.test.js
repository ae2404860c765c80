import t from "tap";
import {
  renderHtml,
  buildBody,
  buildCover,
  extractSimulated,
  getItemTitle,
  buildHeading,
  getItem,
  expectHeadings,
  PAGE_BREAK,
  buildPages,
  buildPassage,
  listPassages,
  STATEMENTS,
  buildSubmission,
  TABLE,
  testReport,
  STANDARD_ITEMS,
} from "../support/simulated-filings.js";

const MDA = getItemTitle("7");
const ALL_HEADINGS = expectHeadings(...STANDARD_ITEMS);
const testOverrides = (name, overrides, expected = ALL_HEADINGS) =>
  testReport(t, name, (render) => render(buildCover(), buildBody(overrides)), expected);

testOverrides("a standard report", {}, { ...ALL_HEADINGS, "1C": ["no heading"] });

for (const [kind, row] of Object.entries({
  "with pages": (item, index) => `Item ${item}.\t${getItemTitle(item)}\t${index + 3}`,
  "with dot leaders": (item, index) => `Item ${item}. ${getItemTitle(item).slice(0, 50)}........${index + 3}`,
  "without pages": (item) => `Item ${item}. ${getItemTitle(item)}`,
  "of links": (item) => `@ Item ${item}. ${getItemTitle(item)}`,
  "with a cell to a line": (item, index) => [`Item ${item}.`, getItemTitle(item), `${index + 3}`],
  "with sub-headings": (item, index) => [buildHeading(item), `Overview\t${index + 3}`, `Recent events\t${index + 3}`],
})) {
  const contents = STANDARD_ITEMS.map(row);
  testReport(
    t,
    `contents ${kind}`,
    (render) => render(buildCover(), contents, buildPassage("caution"), buildBody()),
    ALL_HEADINGS,
  );
  testReport(
    t,
    `contents ${kind}, just above Item 1`,
    (render) => render(buildCover(), contents, "PART I", buildBody()),
    ALL_HEADINGS,
  );
}

for (const mention of [
  `Item 7. ${MDA} contains more on this subject and on several others.`,
  `Item 7, “${MDA},” has more on this subject.`,
  `Item 8 of this report has the statements that we discuss in these pages.`,
  ["More on this subject and on several others like it can be found in", `Item 7. ${MDA}`],
  [
    "We discuss this subject and several others in these parts of the report:",
    `Item 7. ${MDA}`,
    `Item 8. ${getItemTitle("8")}`,
  ],
  "Item 103 of Regulation S-K requires that we say so.",
]) {
  const buildItemWithMention = (item) => [buildHeading(item), buildPassage(item)[0], mention, buildPassage(item)[1]];
  testOverrides(`a mention: ${mention}`.slice(0, 70), {
    1: buildItemWithMention("1"),
    "1A": buildItemWithMention("1A"),
    6: buildItemWithMention("6"),
    7: buildItemWithMention("7"),
  });
}

for (const header of [`Item 7. ${MDA} (continued)`, `# Item 7. ${MDA}`, ["PART II", "Item 7"]]) {
  testOverrides(
    `a running header: ${header}`.slice(0, 60),
    {
      7: [
        buildHeading("7"),
        buildPages(20, ..."abcd".split("").map((name) => [name === "a" ? [] : header, buildPassage(name)])),
      ],
    },
    { ...expectHeadings("6", "7A"), 7: ["heading", "a", "b", "c", "d"] },
  );
}

for (const spelling of [
  `ITEM 7 - ${MDA.toUpperCase()}`,
  `Item 7—${MDA}`,
  `Item 7: Managements' Discussion & Analysis`,
  `Item7.${MDA}`,
  `Item No. 7 ${MDA}`,
  `ITEM VII. ${MDA}`,
  `Item Seven. ${MDA}`,
  `I T E M 7. M A N A G E M E N T ' S D I S C U S S I O N`,
  `PART II, Item 7 | ${MDA}`,
  `Item 7. Managment's Discusion and Analysis`,
  `Item 7. Trustee's Discussion and Analysis of Financial Condition`,
  `Item 7. Management's Narrative Analysis of Results of Operations`,
  `Item 7. Financial Review`,
  `Item 6. ${MDA}`,
  `Item 7.\t${MDA}`,
  ["Item 7.", MDA],
  ["ITEM", `7. ${MDA}`],
]) {
  testOverrides(`the spelling ${spelling}`.slice(0, 60), { 7: [spelling, buildPassage("7")] });
}

for (const spelling of [
  "Item 1A Risk Factors",
  "ITEM 1(A). RISK FACTORS",
  "Item 1.A. Risk Factors",
  "Item 1a - Risk factors",
  "Item IA. Risk Factors",
  "Item 1A.RISK FACTORS",
  "Item 1-A. Risk Factors",
  "1A. Risk Factors",
  "Item 1A. Cautionary Factors That May Affect Future Results",
]) {
  testReport(
    t,
    `the spelling ${spelling}`,
    (render) => render(buildCover(), buildBody({ "1A": [spelling, buildPassage("1A")] })),
    {
      ...expectHeadings("1", "1B"),
      "1A": [spelling.startsWith("1A") ? "title" : "heading", "1A"],
    },
  );
}

t.test("a heading split by tags", async (t) => {
  for (const markup of [
    "<p><b>It</b><font size=2>em&nbsp;</font><b>7</b>. M<small>ANAGEMENT&#146;S</small> D<small>ISCUSSION</small></p>",
    "<table><tr><td><p>Item&#160;7.</p></td><td>&nbsp;</td><td><div>Management&rsquo;s Discussion</div></td></tr></table>",
    '<div><div style="display:inline">It</div><div style="display: inline">em 7. Management’s Discussion</div></div>',
    "<p>ITEM\n7.\nMANAGEMENT'S<br>DISCUSSION</p>",
  ]) {
    const filing = await extractSimulated(renderHtml(buildCover(), buildBody({ 7: [markup, buildPassage("7")] })));
    t.strictSame(listPassages(getItem(filing, "7").text), ["7"], markup);
  }
});

testOverrides("a heading that runs into its text", {
  7: [`Item 7. ${MDA}. ${buildPassage("7")[0]}`, buildPassage("7")[1]],
});

testOverrides("a heading that lost its line break", {
  6: [buildHeading("6"), buildPassage("6")[0]],
  7: [`${buildPassage("6", 0)[1]} ITEM 7. ${MDA.toUpperCase()} ${buildPassage("7")[0]}`, buildPassage("7")[1]],
});

for (const shared of [
  `Items 7 and 7A. ${MDA} and ${getItemTitle("7A")}`,
  `Items 7. and 7A. ${MDA}`,
  `Item 7 & 7A. ${MDA}`,
  `Item 7. and Item 7A. ${MDA}`,
]) {
  testOverrides(
    `a shared heading: ${shared}`.slice(0, 50),
    { 7: [shared, buildPassage("both")], "7A": [] },
    { 7: ["shared heading", "both"], "7A": ["shared heading", "both"], ...expectHeadings("6", "8") },
  );
}

testOverrides(
  "consecutive headings above one text",
  { 7: [buildHeading("7")] },
  { 7: ["shared heading", "7A"], "7A": ["heading", "7A"] },
);

testOverrides(
  "Items 1 and 2 together",
  { 1: ["# Items 1 and 2. Business and Properties", buildPassage("both")], 2: [] },
  { 1: ["shared heading", "both"], 2: ["shared heading", "both"], ...expectHeadings("1A", "1B", "3") },
);

testReport(
  t,
  "items out of order",
  (render) => render(buildCover(), buildBody({}, "1 2 1A 1B 3 5 6 8 7 7A 9 9A 10 15".split(" "))),
  ALL_HEADINGS,
);

testOverrides(
  "titles without a number",
  { "1A": ["# Risk Factors", buildPassage("1A")], 8: [`# ${getItemTitle("8")}`, buildPassage("8")] },
  { ...ALL_HEADINGS, "1A": ["title", "1A"], 8: ["title", "8"] },
);

testOverrides(
  "the next item lacks its number",
  { "1B": ["# Unresolved Staff Comments", buildPassage("1B")] },
  { ...expectHeadings("1A"), "1B": ["title", "1B"] },
);

testOverrides("statements without a heading", { "7A": [], 8: STATEMENTS }, expectHeadings("7"));

testOverrides(
  "statements between MD&A and Item 7A",
  { 7: [buildHeading("7"), buildPassage("7"), "# Consolidated Balance Sheets", TABLE, STATEMENTS] },
  expectHeadings("7", "7A"),
);

testOverrides(
  "MD&A that discusses the statements",
  { 7: [buildHeading("7"), buildPassage("a"), "# Consolidated Statements of Cash Flows", TABLE, buildPassage("b")] },
  { 7: ["heading", "a", "b"] },
);

testOverrides(
  "officers without a number",
  { 3: [buildHeading("3"), buildPassage("3"), "# Executive Officers of the Registrant", buildPassage("officers")] },
  { ...expectHeadings("3"), "4A": ["title", "officers"] },
);

testOverrides(
  "an item that does not apply",
  { "1A": [buildHeading("1A"), "Not required for smaller reporting companies."], 2: [buildHeading("2"), "NONE"] },
  { "1A": ["not applicable"], 2: ["not applicable"] },
);

testOverrides(
  "a heading with nothing under it",
  { "1A": [buildHeading("1A")] },
  { "1A": ["heading without text"], ...expectHeadings("1B") },
);

testReport(
  t,
  "a shell company's run of short answers",
  (render) =>
    render(
      buildCover(),
      STANDARD_ITEMS.map((item) => [buildHeading(item), item === "7" ? buildPassage("7") : "None."]),
    ),
  { "1A": ["not applicable"], ...expectHeadings("7") },
);

testReport(
  t,
  "risk factors inside another item, before Item 1A existed",
  (render) =>
    render(
      buildCover(2001),
      buildBody({
        1: [buildHeading("1"), buildPassage("1"), "# Risk Factors", buildPassage("risks")],
        "1A": ["# Item 1A. Executive Officers of the Registrant", buildPassage("officers")],
        "1B": [],
      }),
    ),
  { "1A": ["no heading"] },
);

const SMALL_BUSINESS = [
  [
    "1. Description of Business",
    "2. Description of Property",
    "3. Legal Proceedings",
    "5. Market for Common Equity",
  ].map((title) => [`# Item ${title}`, buildPassage(title[0])]),
  ["# Item 6. Management's Discussion and Analysis or Plan of Operation", buildPassage("plan")],
  [
    "# Item 7. Financial Statements",
    buildPassage("statements"),
    "# Item 8A. Controls and Procedures",
    buildPassage("controls"),
  ],
];
testReport(t, "10-KSB numbering", (render) => render(buildCover(2006, "10-KSB"), SMALL_BUSINESS), {
  "1A": ["no heading"],
  6: ["no heading"],
  7: ["heading", "plan"],
  8: ["heading", "statements"],
  "9A": ["heading", "controls"],
});

testReport(
  t,
  "an amendment with Part III alone",
  (render) =>
    render(
      buildCover(2015, "10-K/A"),
      `Item 7 of the original report is unchanged.`,
      buildBody({}, ["10", "11", "12", "15"]),
    ),
  { "1A": ["no heading"], 7: ["no heading"], ...expectHeadings("10", "11") },
);

testReport(
  t,
  "an amendment with MD&A alone",
  (render) => render(buildCover(2015, "10-K/A"), buildBody({}, ["7", "15"])),
  {
    "1A": ["no heading"],
    ...expectHeadings("7"),
  },
);

testReport(t, "another form", (render) => buildSubmission([["20-F", render(buildBody())]], { form: "20-F" }), {
  "1A": ["not a 10-K or 10-Q"],
  7: ["not a 10-K or 10-Q"],
});

testReport(
  t,
  "the report is not the first document",
  (render) =>
    buildSubmission([
      ["COVER", render(buildPassage("letter"))],
      ["EX-27", render(buildBody({ 7: [buildHeading("7"), buildPassage("other")] }))],
      ["10-K", render("Dear Commission")],
      ["10-K", render(buildCover(), buildBody())],
    ]),
  ALL_HEADINGS,
);

testReport(
  t,
  "a download that is truncated",
  (render) =>
    buildSubmission([["10-K", render(buildCover(), buildBody())]]).replace(/we\send\sthe\spassage\son\s7\.[^]*/, ""),
  { ...expectHeadings("1A"), 7: ["file cut short"], 8: ["file cut short"] },
);

t.test("page boilerplate and tables are excluded", async (t) => {
  const buildPage = (name, index) => [
    "@ Table of Contents",
    buildPassage(name),
    TABLE,
    `Simulated Pumps | 2015 Form 10-K | ${index + 20}`,
    PAGE_BREAK,
  ];
  const { text } = getItem(
    await extractSimulated(
      renderHtml(buildCover(), buildBody({ 7: [buildHeading("7"), PAGE_BREAK, ["a", "b", "c"].map(buildPage)] })),
    ),
    "7",
  );
  t.equal(text, [`Item 7. ${MDA}`, ...["a", "b", "c"].flatMap((name) => buildPassage(name))].join("\n\n"));
});

testReport(
  t,
  "a trust that lists the items it omits",
  (render) =>
    render(
      buildCover(),
      "The following items have been omitted under General Instruction J.",
      "1 1A 1C 2 3".split(" ").map(buildHeading),
      buildHeading("1B"),
      "Nothing to report.",
      buildPassage("servicer"),
      "The following items have been omitted under General Instruction J.",
      "5 6 7 7A 8 9 9A".split(" ").map(buildHeading),
      buildBody({}, ["9B", "15"]),
    ),
  { "1A": ["heading without text"], 7: ["heading without text"], ...expectHeadings("15") },
);

testReport(
  t,
  "contents that list an item which the report lacks",
  (render) =>
    render(
      buildCover(),
      STANDARD_ITEMS.map(buildHeading),
      buildPassage("caution"),
      buildBody({ 1: [], "1A": [], "1B": [] }),
    ),
  { 1: ["heading without text"], "1A": ["heading without text"], ...expectHeadings("2") },
);

testOverrides("a company's name in the heading, and MD&A's own contents", {
  7: ["# Item 7. Simulated Pumps and Subsidiaries", `# ${MDA}`, "Overview\t20", "Risk Factors\t24", buildPassage("7")],
});

testReport(
  t,
  "contents with first pages, over chapters without numbers",
  (render) =>
    render(
      buildCover(),
      STANDARD_ITEMS.map((item, index) => `Item ${item}.\t${getItemTitle(item)}\t${2 * index + 1}`),
      PAGE_BREAK,
      STANDARD_ITEMS.map((item, index) =>
        buildPages(
          2 * index + 1,
          [`# ${getItemTitle(item)}`, item === "1A" ? buildPassage("risks") : "None."],
          item === "1A" ? buildPassage("more") : "None.",
        ),
      ),
    ),
  { "1A": ["cross-reference index", "risks", "more"] },
);

testOverrides("a subsection that starts like an item's title", {
  7: [
    buildHeading("7"),
    buildPassage("7"),
    "Liquidity is discussed in the",
    "Notes to our Financial Statements)",
    buildPassage("7"),
    "# Balance Sheets",
    TABLE,
  ],
});
