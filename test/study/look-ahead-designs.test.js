// No look-ahead through quarterly reports, custom labels, events or daily returns, at each holding period.
import t from "tap";
import { range } from "#src/util/collections.ts";
import { formatDay } from "#src/util/calendar.ts";
import { Random } from "#src/util/random.ts";
import { simulateMarket } from "#src/study/demo/market.ts";
import { generateQuarterlyReports } from "#src/study/demo/quarterly-reports.ts";
import { assertAbove } from "../support/assertions.js";
import { listWeekdaysBetween } from "../support/samples.js";
import { createTempDirectory, formatCsvRows, runStudyIn } from "../support/studies.js";

const DAY = "2017-03-31";
const random = new Random(1);
const reports = generateQuarterlyReports(
  simulateMarket({ firms: 12, firstYear: 2013, years: 5, seed: 3, signal: 1 }),
  3,
);
const ciks = [...new Set(reports.map(({ firm }) => firm.cik))];
const days = listWeekdaysBetween("2013-01-01", "2017-12-29");

const filings = reports.flatMap(({ firm, filed, form, text }) =>
  ["whole", "Earnings call"].map((section) => ({
    cik: firm.cik,
    filed: formatDay(filed),
    form,
    section,
    text: text.replaceAll(",", ""),
  })),
);
const returns = ciks.flatMap((cik) => days.map((date) => ({ cik, date, ret: (random.nextNormal() / 60).toFixed(5) })));
// Some events are disclosed up to a year after they occur.
const events = range(0, 150).map(() => {
  const index = random.nextInt(days.length);
  return {
    cik: random.pick(ciks.slice(0, 7)),
    date: days[index],
    known: days[index + random.pick([0, 120, 250])] ?? "2018-12-31",
  };
});

function writeTables(tables) {
  const files = Object.entries(tables).map(([name, rows]) => [`${name}.csv`, formatCsvRows(rows)]);
  return createTempDirectory(Object.fromEntries(files));
}

const originalDirectory = writeTables({ filings, returns, events });
const ALTERED_DIRECTORIES = {
  "future deleted": writeTables({
    filings: filings.filter(({ filed }) => filed <= DAY),
    returns: returns.filter(({ date }) => date <= DAY),
    events: events.filter(({ known }) => known <= DAY),
  }),
  "future changed": writeTables({
    filings: filings.map((row) => (row.filed <= DAY ? row : { ...row, text: row.text.replaceAll("our", "novel") })),
    returns: returns.map((row) => (row.date <= DAY ? row : { ...row, ret: -2 * row.ret })),
    events: events.map((row) => (row.known <= DAY ? row : { ...row, cik: random.pick(ciks) })),
  }),
};

async function collectDecisions(directory, settings) {
  const { tables } = await runStudyIn(directory, settings);
  return [...tables.scores.rows, ...tables.holdings.rows]
    .filter(({ entry }) => entry <= DAY.slice(0, 7))
    .map((row) => JSON.stringify({ ...row, outcome: 0 }));
}

const DESIGNS = {
  "events and a custom label": {
    outcome: "event",
    eventsThrough: "2017-12",
    sections: ["earnings-call"],
    models: ["logistic", "cosine-change"],
  },
  "daily volatility and quarterly reports": {
    preset: "lazy-prices",
    outcome: "daily-volatility",
    models: ["ridge", "cosine-change", "jaccard-change"],
  },
};

for (const [name, design] of Object.entries(DESIGNS)) {
  for (const holdMonths of [1, 3, 24]) {
    t.test(`${name}, holdMonths: ${holdMonths}`, async (t) => {
      const form = holdMonths === 3 ? "on-filing" : "annual";
      const settings = {
        ...design,
        data: { filings: "filings.csv", returns: "returns.csv", events: "events.csv" },
        schedule: { form, holdMonths, trainYears: 3, firstTestYear: 2017 },
        vectors: ["tfidf-1+covariates"],
        tune: "none",
        checks: { placebos: 0 },
        saveModels: "none",
      };
      const expected = await collectDecisions(originalDirectory, settings);
      assertAbove(t, expected.length, 20, "there are decisions to compare");
      for (const [alteration, directory] of Object.entries(ALTERED_DIRECTORIES)) {
        const actual = await collectDecisions(directory, settings);
        t.equal(actual.length, expected.length, alteration);
        t.equal(
          actual.find((row, index) => row !== expected[index]),
          undefined,
          alteration,
        );
      }
    });
  }
}
