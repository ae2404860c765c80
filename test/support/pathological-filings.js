// Simulated files that make a naive parser take superlinear time. Each repeats one fragment.
import {
  renderHtml,
  buildBody,
  buildCover,
  buildHeading,
  buildPassage,
  buildQuarterlyCover,
  QUARTERLY_ITEMS,
} from "./simulated-filings.js";

const [PARAGRAPH] = buildPassage("x", 1);

export const PATHOLOGICAL_FRAGMENTS = {
  "deep nesting": "<div><b><table><tr><td>",
  "unclosed tags": '<a href="',
  "unclosed comments": "<!--",
  "unclosed hidden elements": '<div style="display:none"><script>',
  "one enormous line": "word 12 . Item 7 of ",
  "one enormous word": "a",
  "unknown entities": "&zz;&",
  "headings without end": `<p>Item 7. Management's Discussion<p>${PARAGRAPH}<p>Item 8. Financial Statements`,
  "titles without end": `<p>Financial Review<p>${PARAGRAPH}<p>Signatures<p>2<hr>`,
  "market risk titles without end": `<p>Market Risk<p>${PARAGRAPH}<p>2<hr>`,
  "auditor's letters without end": "<p>To the Board of Directors:<p>We have audited the accounts.",
  "part titles without end": "<p>PART II<p>Item 1.<p>PART I<p>Properties (Item 2)",
  "dot leaders": ". ",
};

/** Builds a report whose items refer to about `byteCount` bytes of `fragment`, so that every search must read them. */
export function buildPathologicalFiling(fragment, byteCount) {
  const crossReferences = Object.fromEntries(
    ["1A", "7", "7A", "8"].map((item) => [item, [buildHeading(item), "See pages 2 to 9."]]),
  );
  return renderHtml(buildCover(), buildBody(crossReferences), `<br>${fragment.repeat(byteCount / fragment.length)}`);
}

/** The same for a quarterly report. */
export function buildPathologicalQuarterlyReport(fragment, byteCount) {
  const crossReferences = Object.fromEntries(
    ["I-1", "I-2", "I-3"].map((item) => [item, [buildHeading(item), "See pages 2 to 9."]]),
  );
  return renderHtml(
    buildQuarterlyCover(),
    buildBody(crossReferences, QUARTERLY_ITEMS),
    `<br>${fragment.repeat(byteCount / fragment.length)}`,
  );
}
