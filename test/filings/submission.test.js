import t from "tap";
import { createDay } from "#src/util/calendar.ts";
import { WasmRuntime } from "#src/wasm/runtime.ts";
import { extractFiling, getSection } from "#src/filings/extract.ts";
import { readSubmission } from "#src/filings/submission.ts";
import {
  renderHtml,
  renderText,
  buildBody,
  buildCover,
  extractSimulated,
  buildHeading,
  buildPassage,
  listPassages,
  STATEMENTS,
  buildSubmission,
} from "../support/simulated-filings.js";
import { ViewDetachingRuntime } from "../support/view-detaching-runtime.js";

const UUENCODED_IMAGE = `begin 644 logo.jpg\n${`M${"A".repeat(60)}\n`.repeat(200)}end`;
const REPORT = renderHtml(buildCover(), buildBody({ 7: [buildHeading("7"), "See Exhibit 13."] }, ["1", "2", "3", "7"]));
const EXHIBIT = renderText("# Management's Discussion and Analysis", buildPassage("discussion"), STATEMENTS);
const FULL_SUBMISSION = buildSubmission([
  ["GRAPHIC", UUENCODED_IMAGE],
  ["10-K", REPORT],
  ["10-K", `<PDF>\n${UUENCODED_IMAGE}`],
  ["EX-10.1", renderText(buildPassage("contract"))],
  ["EX-13", EXHIBIT],
  ["EX-99", renderText(buildPassage("release"))],
]);

t.test("parses both header formats and inline XBRL", async (t) => {
  const xbrlHeader = {
    cik: 1234,
    company: "SIMULATED PUMPS INC",
    form: "10-K",
    period: createDay(2015, 12, 31),
    fiscalYearEnd: 12,
  };
  const fullHeader = { ...xbrlHeader, filed: createDay(2016, 3, 1), accession: "0000001234-16-000001", sic: 3561 };
  t.strictSame((await extractSimulated(FULL_SUBMISSION)).header, fullHeader);

  const feed =
    "<SUBMISSION>\n<ACCESSION-NUMBER>0000001234-16-000001\n<TYPE>10-K\n<PERIOD>20151231\n<FILING-DATE>20160301\n<CONFORMED-NAME>SIMULATED PUMPS INC\n<CIK>0000001234\n<ASSIGNED-SIC>3561\n<FISCAL-YEAR-END>1231\n";
  t.strictSame((await extractSimulated(FULL_SUBMISSION.replace(/^[^]*?(?=<DOCUMENT>)/, feed))).header, fullHeader);

  const tagged = Object.entries({
    EntityCentralIndexKey: "0000001234",
    EntityRegistrantName: "SIMULATED <b>PUMPS</b> INC",
    DocumentType: "10-K",
    DocumentPeriodEndDate: "December&#160;31, 2015",
  }).map(([name, value]) => `<ix:nonNumeric name="dei:${name}">${value}</ix:nonNumeric>`);
  t.strictSame(
    (await extractSimulated(`<html xmlns:ix="http://www.xbrl.org/2013/inlineXBRL">${tagged.join("")}</html>`)).header,
    xbrlHeader,
  );

  t.notOk(
    "filed" in (await extractSimulated(FULL_SUBMISSION.replace("20160301", "20160231"))).header,
    "an invalid date is omitted",
  );
});

t.test("the whole text is the report and its annual report exhibit", async (t) => {
  const filing = await extractSimulated(FULL_SUBMISSION);
  t.strictSame(listPassages(filing.text), ["1", "2", "3", "discussion", "audit", "notes"]);
  t.match(filing.items, { 10: { item: "7", status: "by-reference", document: "EX-13" } });
});

t.test("getSection returns the text or the reason for its absence", async (t) => {
  const getSectionOutcomes = async (text) => {
    const filing = await extractSimulated(text);
    return ["whole", "mda", "risk-factors"]
      .map((name) => getSection(filing, name))
      .map(({ text, reason }) => text !== "" || reason);
  };
  t.strictSame(await getSectionOutcomes(FULL_SUBMISSION), [true, true, "no heading"]);
  t.strictSame(await getSectionOutcomes(REPORT), [true, "pointer not followed", "no heading"]);
  t.strictSame(await getSectionOutcomes(REPORT.slice(0, 900)), Array(3).fill("file cut short"));
  t.strictSame(await getSectionOutcomes(""), ["no text", "no heading", "no heading"]);
});

t.test("the result does not depend on the chunk size", async (t) => {
  const bytes = Buffer.from(FULL_SUBMISSION);
  const expected = await extractSimulated(FULL_SUBMISSION);
  for (const chunkSize of [7, 1000, 4097]) {
    async function* generateChunks() {
      for (let offset = 0; offset < bytes.length; offset += chunkSize) yield bytes.subarray(offset, offset + chunkSize);
    }
    t.strictSame(
      await extractFiling(new ViewDetachingRuntime(), generateChunks(), "simulated.txt"),
      expected,
      `${chunkSize} bytes`,
    );
  }
});

t.test("binary attachments are discarded while streaming and do not count towards the size limit", async (t) => {
  const lines = Buffer.alloc(1 << 20, `M${"A".repeat(60)}\n`);
  async function* generateChunks() {
    yield Buffer.from(`${FULL_SUBMISSION}<DOCUMENT>\n<TYPE>ZIP\n<TEXT>\nbegin 644 data.zip\n`);
    for (let megabytes = 0; megabytes < 300; megabytes++) yield lines;
  }
  const { documents } = await readSubmission(new WasmRuntime(), generateChunks(), "simulated.txt");
  t.strictSame(
    documents.map(({ type }) => type),
    ["10-K", "EX-10.1", "EX-13", "EX-99"],
  );
});

t.test("rejects a report that exceeds the size limit", async (t) => {
  const words = Buffer.alloc(1 << 20, "word ");
  async function* generateEndlessly() {
    for (;;) yield words;
  }
  await t.rejects(
    extractFiling(new WasmRuntime(), generateEndlessly(), "endless.txt"),
    /endless.txt: its report is larger than 256 MiB/,
  );
});

t.test("reads a file from which another program stripped the markup", async (t) => {
  const report = renderText(buildCover(), buildBody({ 7: [buildHeading("7"), "See Exhibit 13."] }));
  const filing = await extractSimulated(
    `<Header>\nCENTRAL INDEX KEY: 77\n</Header>\n${report}<EX-10>\n${buildPassage("contract")}</EX-10>\n<EX-13>\n${EXHIBIT}</EX-13>`,
  );
  t.equal(filing.header.cik, 77);
  t.strictSame(listPassages(getSection(filing, "mda").text), ["discussion"]);
  t.notMatch(filing.text, "contract");
});
