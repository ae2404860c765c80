import assert from "node:assert/strict";
import * as fc from "fast-check";
import t from "tap";
import { isTenkayError } from "#src/util/errors.ts";
import { getDefaultRuntime } from "#src/wasm/runtime.ts";
import { getForm, ITEMS } from "#src/filings/forms/registry.ts";
import { listItems } from "#src/filings/items.ts";
import { cleanSectionText } from "#src/filings/section-text.ts";
import {
  PATHOLOGICAL_FRAGMENTS,
  buildPathologicalFiling,
  buildPathologicalQuarterlyReport,
} from "../support/pathological-filings.js";
import {
  renderHtml,
  renderText,
  buildBody,
  buildCover,
  buildQuarterlyCover,
  QUARTERLY_ITEMS,
  extractSimulated,
  buildHeading,
  getItem,
  PAGE_BREAK,
  buildPassage,
  listPassages,
  STATEMENTS,
  buildSubmission,
} from "../support/simulated-filings.js";
import { assertProperty } from "../support/properties.js";

const FRAGMENTS = [
  ..."< > </ /> \" ' = & &# &#x ; &amp; &#146; <!-- --> <? <p> <div <pre> </pre> <table> <tr> <td> </table> <br> <hr> <b> <script> <ix:header>".split(
    " ",
  ),
  ..."<DOCUMENT> </DOCUMENT> <TYPE>10-K <TYPE>10-Q <TYPE>EX-13 <TEXT> </TEXT> <PAGE> <Header> </Header> <EX-13> inlineXBRL dei:DocumentType".split(
    " ",
  ),
  ...[
    " ",
    "   ",
    "\n",
    "\n\n",
    "\r",
    "\t",
    "\f",
    "’",
    "😀",
    "12",
    "F-1",
    ' style="display:none"',
    "Item ",
    "Items 7 through 99",
    "See pages 1 to 2.",
    "\nFORM 10-Q\n",
    "\n\nPART II\n",
    "\nWe have audited the ",
    "\nMarket Risk\n",
    " (Item 2)",
  ],
  ...ITEMS.map((item) => `\n${buildHeading(item).slice(2)}\n`),
];
const noise = fc.oneof(
  { weight: 9, arbitrary: fc.constantFrom(...FRAGMENTS).map((fragment) => Buffer.from(fragment)) },
  { weight: 1, arbitrary: fc.uint8Array({ maxLength: 4 }) },
);

async function assertInvariants(bytes) {
  assert(
    cleanSectionText(getDefaultRuntime(), bytes, { removeHeadings: true, removeTables: true }).length <=
      3 * bytes.length,
  );
  const filing = await extractSimulated(bytes).catch((error) => assert(isTenkayError(error), error));
  if (!filing) return;
  assert.deepEqual(
    filing.items.map(({ item }) => item),
    listItems(getForm(filing.formName)),
  );
  for (const { status, text } of filing.items) {
    assert.equal(text === "", status === "absent");
    assert(filing.text.includes(text), "an item is a substring of the whole text");
  }
}

t.test("random input gives a valid result or a TenkayError", async (t) => {
  const property = fc.property(fc.array(noise, { maxLength: 150, size: "max" }), (fragments) =>
    assertInvariants(Buffer.concat(fragments)),
  );
  await assertProperty(t, property, 800);
});

t.test("a corrupted filing gives a valid result or a TenkayError", async (t) => {
  const filings = [renderHtml, renderText].flatMap((render) =>
    [
      buildSubmission([
        ["10-K", render(buildCover(), buildBody({ 7: [buildHeading("7"), "See Exhibit 13."] }))],
        ["EX-13", render("# Financial Review", buildPassage("x"), "1", PAGE_BREAK, STATEMENTS)],
      ]),
      render(
        buildQuarterlyCover(),
        buildBody(
          {
            "I-2": ["# Management's Discussion and Analysis", buildPassage("x")],
            "II-1": ["# PART II", buildHeading("II-1"), "None."],
          },
          QUARTERLY_ITEMS,
        ),
      ),
    ].map((text) => Buffer.from(text)),
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(300), noise), { minLength: 1, maxLength: 40, size: "max" });
  const applyEdit = (bytes, [offset, deleteCount, insertedBytes]) =>
    Buffer.concat([
      bytes.subarray(0, offset % bytes.length),
      insertedBytes,
      bytes.subarray((offset % bytes.length) + deleteCount),
    ]);
  const property = fc.property(fc.constantFrom(...filings), edits, (bytes, edits) =>
    assertInvariants(edits.reduce(applyEdit, bytes)),
  );
  await assertProperty(t, property, 400, { seed: 2 });
});

t.test("pathological markup after the items does not change them", async (t) => {
  for (const [name, fragment] of Object.entries(PATHOLOGICAL_FRAGMENTS)) {
    t.strictSame(
      listPassages(getItem(await extractSimulated(buildPathologicalFiling(fragment, 200_000)), "1").text),
      ["1"],
      name,
    );
    const quarterlyReport = await extractSimulated(buildPathologicalQuarterlyReport(fragment, 100_000));
    t.strictSame(listPassages(getItem(quarterlyReport, "I-4").text), ["I-4"], `${name}, 10-Q`);
  }
});
