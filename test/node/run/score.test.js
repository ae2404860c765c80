import { writeFileSync } from "node:fs";
import { join } from "node:path";
import t from "tap";
import { runTenkay } from "../../support/cli.js";
import {
  createTempDirectory,
  parseCsvRows,
  generateSmallMarket,
  formatStudyFile,
  readCsvFiles,
} from "../../support/studies.js";

const cwd = createTempDirectory({
  ...generateSmallMarket({ years: 2 }),
  "study.yaml": formatStudyFile({ outcome: "volatility" }),
});
await runTenkay(["run", "study.yaml", "--out", "out", "--no-cache"], { cwd });
const MODEL = "out/models/mda_tfidf-1_svr.tenkay";
const rankedRows = parseCsvRows(readCsvFiles(join(cwd, "out"))["scores.csv"]).sort((a, b) => b.score - a.score);
const getFilingPath = ({ cik }) => `filings/2013/${cik}.txt`;

t.test("score ranks raw filings as the run did", async (t) => {
  const { stdout } = await runTenkay(["score", MODEL, "filings/2013", "--json"], { cwd });
  t.strictSame(
    JSON.parse(stdout).map(({ file, score }) => [file, score]),
    rankedRows.map((row) => [getFilingPath(row), Number(row.score)]),
  );
});

t.test("a filing without the section is reported, and the rest are still ranked", async (t) => {
  writeFileSync(join(cwd, "short.txt"), "FORM 10-K\n\nItem 1. Business\n\nWe make things.\n");
  const { status, stdout, stderr } = await runTenkay(["score", MODEL, "short.txt", getFilingPath(rankedRows[0])], {
    cwd,
  });
  t.equal(status, 1);
  t.match(stderr, /short\.txt cannot be scored: it has no mda section/);
  t.match(stdout, getFilingPath(rankedRows[0]));
});

t.test("explain shows terms and passages", async (t) => {
  const { status, stdout } = await runTenkay(["explain", MODEL, getFilingPath(rankedRows[0])], { cwd });
  t.equal(status, 0);
  t.match(stdout, /^Score -?[\d.]+, above 9\d[^]*Term[^]*Passage/);
});
