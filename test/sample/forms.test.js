// Studies of quarterly reports, other forms and custom section labels.
import * as fc from "fast-check";
import t from "tap";
import { readDocument } from "#src/dataset/documents.ts";
import { toSectionName } from "#src/dataset/section-label.ts";
import { diskFiles } from "#src/node/disk-files.ts";
import { screenFilings } from "#src/sample/screen.ts";
import { parseStudy } from "#src/study/file/parse.ts";
import { toSampleDesign } from "#src/study/settings.ts";
import { loadInputs } from "#src/study/stages/load.ts";
import { formatDay } from "#src/util/calendar.ts";
import { assertAbove } from "../support/assertions.js";
import { createMonthlyReturns } from "../support/samples.js";
import { buildSubmission } from "../support/simulated-filings.js";
import {
  createTempDirectory,
  DATA_PATHS,
  formatCsvRows,
  formatStudyFile,
  generateSmallMarket,
  parseCsvRows,
  runStudyIn,
} from "../support/studies.js";

/** Returns the date and text of each eligible filing of the study's first section, and the warnings. */
async function screenFiles(files, filings, study) {
  const returns = formatCsvRows(createMonthlyReturns(1, "2015-01", "2016-12"));
  const path = `${createTempDirectory({ ...files, "returns.csv": returns })}/study.yaml`;
  const defaults = { data: { filings, returns: "returns.csv" }, outcome: "return", schedule: { form: "on-filing" } };
  const settings = parseStudy(JSON.stringify({ ...defaults, ...study }), path);
  const { data } = await loadInputs({ settings, path, files: diskFiles });
  const { funnel } = screenFilings(data, toSampleDesign(settings), settings.sections[0]);
  const describeFiling = async ({ filing }) =>
    `${formatDay(filing.filed)} ${new TextDecoder().decode(await readDocument(diskFiles, filing.text))}`;
  return {
    texts: await Promise.all(funnel.items.map(describeFiling)),
    warnings: [...data.inputs[0].warnings, ...funnel.warnings].map(({ code }) => code),
  };
}

function screenRows(rows, study) {
  const table = rows.map(([form, section], index) => ({
    cik: 1,
    filed: `2015-0${index + 1}-10`,
    form,
    section,
    text: form,
  }));
  return screenFiles({ "filings.csv": formatCsvRows(table) }, "filings.csv", study);
}

const BOTH_FORMS = { forms: ["10-K", "10-Q"] };

t.test("sample.forms admits a form's variants, and never amendments", async (t) => {
  const rows = ["10-K405", "10QSB", "10-Q/A", "8-K"].map((form) => [form, "mda"]);
  t.same((await screenRows(rows)).texts, ["2015-01-10 10-K405"]);
  t.same((await screenRows(rows, { sample: BOTH_FORMS })).texts, ["2015-01-10 10-K405", "2015-02-10 10QSB"]);
  t.same((await screenRows(rows, { sample: { forms: ["8-K"] } })).texts, ["2015-04-10 8-K"]);
  t.same((await screenRows(rows.slice(0, 1), { sample: BOTH_FORMS })).warnings, ["missing-form"]);
  await t.rejects(screenRows(rows.slice(1)), /No mda filing has the form 10-K.*10QSB.*sample\.forms/);
});

t.test("item numbers follow the row's form", async (t) => {
  const rows = [
    ["10-K", "Item 3"],
    ["10-Q", "Item 3"],
    ["10-Q", "Part II Item 1"],
  ];
  const { texts } = await screenRows(rows, { sections: ["legal-proceedings"], sample: BOTH_FORMS });
  t.same(texts, ["2015-01-10 10-K", "2015-03-10 10-Q"]);
});

t.test("a form without the section does not displace the firm's annual report", async (t) => {
  const study = { sections: ["business"], sample: BOTH_FORMS, schedule: { form: "annual" } };
  t.same(
    (
      await screenRows(
        [
          ["10-K", "business"],
          ["10-Q", "business"],
        ],
        study,
      )
    ).texts,
    ["2015-01-10 10-K"],
  );
});

t.test("a custom label admits every form, in any spelling", async (t) => {
  const rows = [
    ["8-K", "Earnings Call"],
    ["", "earnings_call"],
    ["8-K/A", "Earnings Call"],
    ["8-K", "Press release"],
  ];
  t.same(await screenRows(rows, { sections: ["EARNINGS CALL"] }), {
    texts: ["2015-01-10 8-K", "2015-02-10 "],
    warnings: ["unused-labels"],
  });
  await t.rejects(screenRows(rows, { sections: ["earning-call"] }), /Did you mean "earnings-call"/);
  await t.rejects(screenRows([["8-K", "x".repeat(101)]]), /row 2.*at most 100 bytes/);
});

t.test("a section name has only letters, digits and inner hyphens", async (t) => {
  t.equal(toSectionName('=../<b>"Q&A"</b>'), "b-q-a-b");
  fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), (label) => /^(?!-)[\p{L}\p{N}\p{M}-]*$/u.test(toSectionName(label))),
    { seed: 1 },
  );
});

t.test("edgar-crawler's items are read for each form, from files and from JSONL", async (t) => {
  const filings = [
    ["10-K", { item_1: "business", item_3: "annual suits", item_7: "annual review" }],
    ["10-Q", { part_1: "all of part one", part_1_item_2: "quarterly review", part_2_item_1: "quarterly suits" }],
    ["8-K", { "item_1.01": "", "item_2.02": "results" }],
  ].map(([form, items], index) =>
    JSON.stringify({ cik: "1", filing_type: form, filing_date: `2015-0${index + 1}-10`, ...items }),
  );
  const files = {
    ...Object.fromEntries(filings.map((json, index) => [`crawler/${index}.json`, json])),
    "all.jsonl": filings.join("\n"),
  };
  for (const source of ["crawler", "all.jsonl"]) {
    const { texts } = await screenFiles(files, source, { sample: BOTH_FORMS });
    t.same(texts, ["2015-01-10 annual review", "2015-02-10 quarterly review"], source);
  }
  const { texts } = await screenFiles(files, "crawler", { sections: ["whole"], sample: { forms: ["10-Q", "8-K"] } });
  t.same(texts, ["2015-02-10 quarterly review\n\nquarterly suits", "2015-03-10 results"]);
});

t.test("contradictory settings are rejected", async (t) => {
  for (const [study, message] of [
    [{ sections: ["business"], sample: { forms: ["10-Q"] } }, /A 10-Q has no business section/],
    [{ preset: "takeover-targets", sample: BOTH_FORMS }, /minDaysSinceLast is 180/],
    [{ sample: { forms: ["10-K/A"] } }, /sample\.forms cannot be "10-K\/A"/],
    [{ sections: ["../"] }, /sections cannot be/],
    [{ outcome: "event" }, /needs data\.events/],
    [{ eventsThrough: "2020-01" }, /Set outcome: event/],
  ])
    t.throws(() => parseStudy(formatStudyFile(study), "study.yaml"), message);
});

const LAZY_PRICES = {
  preset: "lazy-prices",
  data: { ...DATA_PATHS, filings: "quarterly-reports.csv" },
  checks: { placebos: 100 },
};

t.test("lazy-prices finds that firms that change their text earn less, only if they do", async (t) => {
  for (const [signal, isFound] of [
    [1, true],
    [0, false],
  ]) {
    const files = generateSmallMarket({ years: 9, signal, hasQuarterlyReports: true });
    const { tables } = await runStudyIn(createTempDirectory(files), LAZY_PRICES);
    t.same(
      tables.verdicts.rows.map(({ finding }) => finding === "found"),
      [isFound, isFound, isFound],
    );
  }
});

t.test("a raw 10-Q is compared with the 10-Q of a year before", async (t) => {
  const files = generateSmallMarket({ firms: 12, years: 3, hasQuarterlyReports: true });
  const reports = files["quarterly-reports.csv"].trimEnd().split(/\r?\n/).slice(1);
  const textsByQuarter = new Map();
  for (const [index, line] of reports.entries()) {
    const [cik, filed, form] = line.split(",");
    // Only the September reports keep their text from year to year.
    const text = filed.includes("-09-") ? textsByQuarter.getOrInsert(cik, line) : line;
    const header = { cik, form, filed: filed.replaceAll("-", "") };
    files[`raw/${index}.txt`] = buildSubmission([[form, text]], header);
  }
  const study = { ...LAZY_PRICES, data: { ...DATA_PATHS, filings: "raw" }, checks: { placebos: 0 } };
  const { tables } = await runStudyIn(createTempDirectory(files), study);
  const rows = tables.scores.rows.filter(({ score }) => Number.isFinite(score));
  const unchangedRows = rows.filter(({ score }) => score < 1e-6);
  assertAbove(t, unchangedRows.length, 20);
  t.equal(rows.filter(({ entry, score }) => entry.endsWith("-09") && score >= 1e-6).length, 0);
  assertAbove(t, rows.filter(({ entry, score }) => entry.endsWith("-12") && score >= 1e-6).length, 20);
});

t.test("a hostile label reaches the outputs as plain text", async (t) => {
  const files = generateSmallMarket({ firms: 20, years: 3 });
  const section = "=../<script>Call</script>";
  files["filings.csv"] = formatCsvRows(
    parseCsvRows(files["filings.csv"]).map((row) => ({ ...row, form: "8-K", section })),
  );
  const study = { sections: [section], models: ["ridge"], tune: "none", checks: { placebos: 0 } };
  const { tables, result } = await runStudyIn(createTempDirectory(files), study);
  t.equal(tables.scores.rows[0].section, "script-call-script");
  t.same(
    result.models.map(({ name }) => name),
    ["models/script-call-script_tfidf-1_ridge.tenkay"],
  );
});
