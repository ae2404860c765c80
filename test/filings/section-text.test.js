import t from "tap";
import { getDefaultRuntime } from "#src/wasm/runtime.ts";
import { cleanSectionText } from "#src/filings/section-text.ts";
import { renderHtml, PAGE_BREAK, TABLE } from "../support/simulated-filings.js";

const cleanText = (text, options) =>
  Buffer.from(
    cleanSectionText(getDefaultRuntime(), Buffer.from(text), { removeHeadings: true, removeTables: true, ...options }),
  ).toString();

const SENTENCE = "Results of the year were good, and we expect that they will stay so.";

t.test("removes a section's title in any format", async (t) => {
  for (const title of [
    "ITEM 7.  MANAGEMENT’S DISCUSSION AND ANALYSIS OF FINANCIAL CONDITION AND RESULTS OF OPERATIONS\n\n",
    "Item 7.Management's Discussion and\nAnalysis of Financial Condition\n",
    "Item 7. Management's Discussion and Analysis (in millions)\n",
    "Table of Contents\nPART I\nItem 1A — Risk Factors\n",
    "\ufeffItem 1A. Risk Factors. ",
    "Item 1A. Risk Factors\n\nRISK FACTORS\n\n",
    "Risk Factors\r\n",
  ]) {
    t.equal(cleanText(title + SENTENCE), SENTENCE, JSON.stringify(title));
  }
  t.equal(
    cleanText(Buffer.from(`Item 7. Management\x92s Discussion\n${SENTENCE}`, "latin1")),
    SENTENCE,
    "in Windows-1252",
  );
});

t.test("keeps a sentence that starts with a title's words", async (t) => {
  for (const text of ["Risk factors include the weather.", "Business was good this year.", "Items sold rose.", ""])
    t.equal(cleanText(text), text);
});

t.test("removes numeric tables and keeps prose with numbers", async (t) => {
  const prose =
    "Sales were $9,104 in 2015 and $8,377 in 2014, and rose by 9% and 5%\nin those years.\n• 4% growth in pumps;\n";
  for (const separator of ["\t", " ", "      $ "]) {
    t.equal(
      cleanText(`${prose}${TABLE.join("\n").replaceAll("\t", separator)}\n${SENTENCE}`),
      prose + SENTENCE,
      JSON.stringify(separator),
    );
  }
});

t.test("each removal is optional", async (t) => {
  const text = `Item 1A. Risk Factors\n${TABLE.join("\n")}\n${SENTENCE}`;
  t.equal(cleanText(text, { removeHeadings: false, removeTables: false }), text);
  t.equal(cleanText(text, { removeHeadings: false }), `Item 1A. Risk Factors\n${SENTENCE}`);
  t.equal(cleanText(text, { removeTables: false }), `${TABLE.join("\n")}\n${SENTENCE}`);
});

t.test("cleans an HTML fragment that starts and ends inside a tag", async (t) => {
  const fragment = renderHtml(
    "# Item 1A. Risk Factors",
    SENTENCE,
    "12",
    PAGE_BREAK,
    "@ Table of Contents",
    TABLE,
    "R&D costs more.",
  ).slice(12, -14);
  for (const text of [fragment, `name="risks"></a>${fragment}<a name="next`])
    t.equal(cleanText(text), `${SENTENCE}\n\nR&D costs more.`);
});
