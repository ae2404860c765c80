// Simulated annual and quarterly reports. A report is a list of blocks, which can be rendered as HTML or as EDGAR's plain text:
// "# Title" is bold, "@ Title" is a link, tabs separate a table's cells, and PAGE_BREAK is a page break.
import { getDefaultRuntime } from "#src/wasm/runtime.ts";
import { extractFiling } from "#src/filings/extract.ts";
import { getItemForm } from "#src/filings/forms/registry.ts";
import { getItemDefinition, getItemNumber } from "#src/filings/items.ts";

export const PAGE_BREAK = "<PAGE>";

const FILLER =
  "Sales increased compared with the year before, and margins may decline or could decrease if adverse weather " +
  "slows the work of the farms and towns that buy pumps from us. ";

/** Returns two paragraphs that `listPassages` identifies by `name`. */
export const buildPassage = (name, sentenceCount = 2) => [
  `Here is where we begin the passage on ${name}. ${FILLER.repeat(sentenceCount)}`.trim(),
  `${FILLER.repeat(sentenceCount)}Here is where we end the passage on ${name}.`,
];

/** Returns the names of the passages in `text`, in order. An incomplete passage has the prefix "part of". */
export function listPassages(text) {
  const markers = [...text.replace(/\s+/g, " ").matchAll(/the passage on ([\w-]+)\./g)].map(([, name]) => name);
  return [...new Set(markers)].map((name) =>
    markers.indexOf(name) < markers.lastIndexOf(name) ? name : `part of ${name}`,
  );
}

export const TABLE = ["Revenue", "Cost of sales", "Taxes", "Net income", "Dividends"].map(
  (label, row) => `${label}\t${9 - row},104\t${8 - row},377\t${7 - row},952`,
);

export const STATEMENTS = [
  "# Report of Independent Registered Public Accounting Firm",
  buildPassage("audit"),
  "# Consolidated Statements of Income",
  TABLE,
  "# Notes to Consolidated Financial Statements",
  buildPassage("notes", 25),
];

export const STANDARD_ITEMS = "1 1A 1B 2 3 5 6 7 7A 8 9 9A 10 15".split(" ");

export const QUARTERLY_ITEMS = "I-1 I-2 I-3 I-4 II-1 II-1A II-2 II-3 II-4 II-5 II-6".split(" ");

export const getItemTitle = (item) => getItemDefinition(getItemForm(item), item).title;

export const buildHeading = (item) => `# Item ${getItemNumber(item)}. ${getItemTitle(item)}`;

export const buildCover = (year = 2015, form = "10-K") => [
  `FORM ${form}`,
  `For the fiscal year ended December 31, ${year}`,
];

export const buildQuarterlyCover = (year = 2015, form = "10-Q") => [
  `FORM ${form}`,
  `For the quarterly period ended June 30, ${year}`,
];

/** Each item gets a heading and a passage named after it, unless `overrides` has blocks for it. */
export const buildBody = (overrides = {}, items = STANDARD_ITEMS) =>
  items.map((item) => overrides[item] ?? [buildHeading(item), buildPassage(item)]);

/** Appends a page number and a page break to each of `contents`. */
export const buildPages = (firstPageNumber, ...contents) =>
  contents.map((content, index) => [content, `${firstPageNumber + index}`, PAGE_BREAK]);

function renderHtmlBlock(block) {
  if (block === PAGE_BREAK) return '<hr style="page-break-after:always">';
  if (block.startsWith("<")) return block;
  const renderInline = (text) =>
    text
      .replaceAll("&", "&amp;")
      .replace(/^# (.*)/, "<b>$1</b>")
      .replace(/^@ (.*)/, '<a href="#target">$1</a>');
  const cells = block.split("\t").map(renderInline);
  return cells.length > 1 ? `<table><tr><td>${cells.join("</td><td>")}</td></tr></table>` : `<p>${cells[0]}</p>`;
}

export function renderHtml(...blocks) {
  const content = blocks.flat(Infinity).map(renderHtmlBlock).join("\n");
  return `<html><body>\n${content.replaceAll("</table>\n<table>", "")}\n</body></html>`;
}

function renderTextBlock(block) {
  const text = block.replace(/(^|\t)[#@] /g, "$1");
  if (text.includes("\t")) return text.replaceAll("\t", "      ");
  return `\n${text.replace(/(.{1,78})(?: |$)/g, "$1\n")}`;
}

export const renderText = (...blocks) => blocks.flat(Infinity).map(renderTextBlock).join("\n");

export const FORMATS = { HTML: renderHtml, "plain text": renderText };

/** Builds a full submission. Each of `documents` is a [type, text] pair. */
export function buildSubmission(documents, { cik = 1234, filed = "20160301", form = "10-K" } = {}) {
  const header = `<SEC-HEADER>
ACCESSION NUMBER:\t\t${String(cik).padStart(10, "0")}-${filed.slice(2, 4)}-000001
CONFORMED SUBMISSION TYPE:\t${form}
CONFORMED PERIOD OF REPORT:\t${filed.slice(0, 4) - 1}1231
FILED AS OF DATE:\t\t${filed}
FILER:
\t\tCOMPANY CONFORMED NAME:\t\t\tSIMULATED PUMPS INC
\t\tCENTRAL INDEX KEY:\t\t\t${String(cik).padStart(10, "0")}
\t\tSTANDARD INDUSTRIAL CLASSIFICATION:\tPUMPS & PUMPING EQUIPMENT [3561]
\t\tFISCAL YEAR END:\t\t\t1231
</SEC-HEADER>
`;
  return (
    header +
    documents.map(([type, text]) => `<DOCUMENT>\n<TYPE>${type}\n<TEXT>\n${text}\n</TEXT>\n</DOCUMENT>\n`).join("")
  );
}

export const extractSimulated = (text) => extractFiling(getDefaultRuntime(), Buffer.from(text), "simulated.txt");

export const getItem = (filing, requestedItem) => filing.items.find(({ item }) => item === requestedItem);

/**
 * Tests a report in both formats.
 * @param buildReport Receives the format's render function and returns the file's content.
 * @param expected The reason and passage names of each checked item, as in `{ 7: ["heading", "7"] }`.
 */
export function testReport(t, name, buildReport, expected) {
  t.test(name, async (t) => {
    for (const [format, render] of Object.entries(FORMATS)) {
      const filing = await extractSimulated(buildReport(render));
      const actual = Object.keys(expected).map((item) => {
        const { reason, text } = getItem(filing, item);
        return [item, [reason, ...listPassages(text)]];
      });
      t.strictSame(Object.fromEntries(actual), expected, format);
    }
  });
}

/** Builds `testReport`'s `expected` for items that are found by their heading and hold only their passage. */
export const expectHeadings = (...items) => Object.fromEntries(items.map((item) => [item, ["heading", item]]));
