// No look-ahead: if any data dated after day T is changed or deleted, all scores and holdings up to T stay identical.
import t from "tap";
import { Random } from "#src/util/random.ts";
import { VECTOR_NAMES } from "#src/vectorizers/vector-names.ts";
import { assertAbove } from "../support/assertions.js";
import {
  formatCsvRows,
  DATA_PATHS,
  createTempDirectory,
  QUICK_DOC2VEC,
  parseCsvRows,
  runStudyIn,
  generateSmallMarket,
} from "../support/studies.js";

const market = addOutcomeColumns(generateSmallMarket({ firms: 70, seed: 3 }));
const originalDirectory = createTempDirectory(market);

function addOutcomeColumns(files) {
  const random = new Random(1);
  const filings = parseCsvRows(files["filings.csv"]).map((row, index) => ({
    ...row,
    // Spread over the year, so that the on-filing schedule has entries in every month.
    filed:
      index % 3 === 0 ? row.filed.replace("-03-", `-${String(4 + random.nextInt(9)).padStart(2, "0")}-`) : row.filed,
    growth: random.nextNormal(),
    reported: `${Number(row.filed.slice(0, 4)) + 1}-${random.pick(["01", "02", "05"])}-10`,
  }));
  const signals = filings.map(({ cik, filed }) => ({ cik, filed, ...drawSignals(random) }));
  return { ...files, "filings.csv": formatCsvRows(filings), "signals.csv": formatCsvRows(signals) };
}

function drawSignals(random) {
  return { tone: random.nextNormal(), length: random.nextNormal(), risk: random.nextNormal() };
}

/**
 * Writes the market with all data dated after `day` deleted or, if `random` is given, partly deleted and partly
 * changed. Returns the directory.
 */
function writeAlteredMarket(day, random) {
  const alteredFiles = { ...market };
  const rewriteTable = (name, getDate, alterRow) => {
    const rows = parseCsvRows(market[name]).flatMap((row) => {
      if (getDate(row) <= day) return row;
      return random && random.nextFloat() < 0.8 ? alterRow(row) : [];
    });
    alteredFiles[name] = formatCsvRows(rows);
  };
  const texts = Object.keys(market).filter((name) => name.startsWith("filings/"));
  rewriteTable(
    "filings.csv",
    ({ filed }) => filed,
    (row) => {
      alteredFiles[row.path] = market[random.pick(texts)].replace(/\b(our|we)\b/gi, () =>
        random.pick(["unheard", "novel"]),
      );
      return { ...row, sic: 9000 };
    },
  );
  alteredFiles["filings.csv"] = formatCsvRows(
    parseCsvRows(alteredFiles["filings.csv"]).map((row) =>
      row.reported <= day
        ? row
        : { ...row, ...(random ? { growth: random.nextNormal() } : { growth: "", reported: "" }) },
    ),
  );
  rewriteTable(
    "returns.csv",
    ({ date }) => date,
    (row) => ({ ...row, ret: random.nextNormal() / 10, mcap: 1e9 * (1 + random.nextFloat()), price: 0.5 }),
  );
  rewriteTable(
    "signals.csv",
    ({ filed }) => filed,
    (row) => ({ ...row, ...drawSignals(random) }),
  );
  const firms = [...new Set(parseCsvRows(market["filings.csv"]).map(({ cik }) => cik))];
  rewriteTable(
    "deals.csv",
    ({ announced }) => announced,
    (row) => ({ ...row, cik: random.pick(firms) }),
  );
  alteredFiles["deals.csv"] = formatCsvRows(
    parseCsvRows(alteredFiles["deals.csv"]).map((row) => {
      const settlementDate = row.completed || row.withdrawn;
      if (settlementDate <= day) return row;
      return random
        ? { ...row, completed: row.withdrawn, withdrawn: row.completed }
        : { ...row, completed: "", withdrawn: "" };
    }),
  );
  return createTempDirectory(alteredFiles);
}

/** Returns the scores and holdings of entries up to `day`, without the outcomes, which depend on later data. */
async function collectDecisions(directory, settings, day) {
  const { tables } = await runStudyIn(directory, settings);
  const serializeRowsUpToDay = ({ rows }) =>
    rows.filter(({ entry }) => entry <= day.slice(0, 7)).map((row) => JSON.stringify({ ...row, outcome: 0 }));
  return { scores: serializeRowsUpToDay(tables.scores), holdings: serializeRowsUpToDay(tables.holdings) };
}

const TEXT_VECTOR_NAMES = VECTOR_NAMES.filter((name) => !/covariates|external/.test(name));
const COMMON = {
  doc2vec: QUICK_DOC2VEC,
  checks: { placebos: 0 },
  saveModels: "none",
  sample: { minWords: 50, minPrice: 1 },
};
const ANNUAL = { form: "annual", trainYears: 3, firstTestYear: 2015 };
const ON_FILING = { form: "on-filing", trainYears: 3, firstTestYear: 2016 };

const STUDIES = {
  "external scores, without filings": {
    day: "2016-07-29",
    data: { ...DATA_PATHS, filings: undefined, scores: "signals.csv" },
    sample: {},
    schedule: { form: "on-filing", holdMonths: 3 },
    models: [{ column: "tone" }, { column: "risk" }],
  },
  "external vectors and covariates": {
    day: "2016-03-31",
    data: { ...DATA_PATHS, vectors: "signals.csv", covariates: "signals.csv" },
    outcome: "volatility",
    schedule: ANNUAL,
    vectors: ["external", "external+covariates", "tfidf-1+covariates"],
    models: ["ridge", "svr"],
  },
  "every vectorizer, tuned, on the annual schedule": {
    day: "2016-03-31",
    outcome: "size-adjusted-return",
    schedule: ANNUAL,
    text: { words: "stem", stopWords: "default" },
    vectors: [...TEXT_VECTOR_NAMES, "covariates", "meta+covariates", "logtfidf-1+covariates"],
    models: ["svr"],
  },
  "every vectorizer, tuned, on filing": {
    day: "2016-07-29",
    outcome: "takeover",
    schedule: ON_FILING,
    text: { minDf: 0.02 },
    vectors: [...TEXT_VECTOR_NAMES.filter((name) => !name.endsWith("+meta")), "dbow-ns+covariates"],
    models: ["logistic"],
  },
  "every classifier, on completed deals": {
    day: "2017-05-31",
    outcome: "takeover",
    completedOnly: true,
    schedule: { ...ON_FILING, trainYears: 4 },
    vectors: ["bow-12", "dbow-ns"],
    models: ["logistic", "naive-bayes", "linear-svm", "rbf-svm", "cosine-change"],
  },
  "every ranker, with value weights": {
    day: "2016-10-31",
    outcome: "volatility",
    schedule: ON_FILING,
    vectors: ["tfidf-12", "atn-1+meta"],
    models: ["svr", "rank-svm", "three-class", "jaccard-change"],
    portfolio: { weights: "value", cuts: [0.1, 0.25] },
  },
  "a user's outcome column": {
    day: "2016-03-31",
    data: DATA_PATHS,
    outcome: { column: "growth", known: "reported" },
    schedule: ANNUAL,
  },
};

for (const [name, { day, ...study }] of Object.entries(STUDIES)) {
  t.test(name, async (t) => {
    const settings = { ...COMMON, ...study };
    const expected = await collectDecisions(originalDirectory, settings, day);
    assertAbove(t, expected.scores.length, 50, "there are scores to compare");
    assertAbove(t, expected.holdings.length, 5, "there are holdings to compare");
    t.strictSame(
      await collectDecisions(writeAlteredMarket(day, new Random(5)), settings, day),
      expected,
      "future changed",
    );
    t.strictSame(await collectDecisions(writeAlteredMarket(day), settings, day), expected, "future deleted");
  });
}

t.test("under as-published timing, later data changes earlier scores", async (t) => {
  for (const [schedule, vectors] of [
    [ANNUAL, "tfidf-1"],
    [ANNUAL, "dbow-ns"],
    [ON_FILING, "bow-1"],
  ]) {
    const settings = { ...COMMON, timing: "as-published", outcome: "return", schedule, vectors: [vectors] };
    const day = "2016-03-31";
    const [beforeDirectory, afterDirectory] = [originalDirectory, writeAlteredMarket(day, new Random(5))];
    t.notSame(
      (await collectDecisions(afterDirectory, settings, day)).scores,
      (await collectDecisions(beforeDirectory, settings, day)).scores,
      `${schedule.form}, ${vectors}`,
    );
  }
});
