import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { csvParse } from "d3-dsv";
import t from "tap";
import { loadStudyData } from "#src/dataset/load.ts";
import { diskFiles } from "#src/node/disk-files.ts";
import { createDay } from "#src/util/calendar.ts";
import { runTenkay } from "../support/cli.js";
import { createTempDirectory, formatStudyFile, generateSmallMarket, runStudyIn } from "../support/studies.js";

const cwd = createTempDirectory({
  ...generateSmallMarket(),
  "study.yaml": formatStudyFile({ preset: "takeover-targets" }),
});
const readFile = (name) => readFileSync(join(cwd, name), "utf8");
const runMeasure = (command) =>
  runTenkay(["measure", ...command.split(" ")], { cwd, env: { TENKAY_CACHE: join(cwd, "cache") } });
const FROM_TABLE = "filings.csv --sections mda,risk-factors";

const result = await runMeasure(`${FROM_TABLE} --out panel.csv --no-cache --threads 1`);
const panel = csvParse(readFile("panel.csv"));

await t.test("raw filings give a panel, and its tone column gives a verdict", async (t) => {
  t.equal(result.status, 0);
  t.equal(panel.length, 2 * csvParse(readFile("filings.csv")).length);
  t.same(
    panel.columns.filter((name) => !/^[a-z][a-z\d_]{0,31}$/.test(name)),
    [],
    "Stata accepts every name",
  );
  t.match(JSON.parse(readFile("panel.csv.dictionary.json")).inputs, [{ role: "filings", sha256: /^[\da-f]{64}$/ }]);

  const data = { scores: "panel.csv", returns: "returns.csv", factors: "factors.csv" };
  const { tables } = await runStudyIn(cwd, {
    data,
    sections: ["mda"],
    outcome: "return",
    models: [{ column: "tone" }],
  });
  const tones = new Map(
    panel.filter(({ section }) => section === "mda").map((row) => [row.cik + row.filed, +row.tone]),
  );
  t.same(
    tables.scores.rows.filter((row) => row.score !== tones.get(row.cik + row.filed)),
    [],
  );
  t.match(
    tables.verdicts.rows.find(({ question }) => question === "skill"),
    { finding: "found" },
  );
});

await t.test("shards fill the cache, from which a study file gives the same bytes", async (t) => {
  const countEntries = () =>
    readdirSync(join(cwd, "cache"), { recursive: true }).filter((name) => /measures-/.test(name)).length;
  await runMeasure(`${FROM_TABLE} --shard 1/2`);
  const firstCount = countEntries();
  await runMeasure(`${FROM_TABLE} --shard 2/2`);
  const totalCount = countEntries();
  t.not(totalCount, firstCount, "each shard does its own share");
  const { stderr } = await runMeasure("study.yaml --out sharded.csv --threads 2");
  t.match(stderr, /Warning: .*returns.csv: Its rows are monthly/);
  t.equal(countEntries(), totalCount, "no batch is measured again");
  t.equal(readFile("sharded.csv"), readFile("panel.csv"));
});

await t.test("the panel loads as covariates, without the columns that look past the filing date", async (t) => {
  const loadCovariates = (covariates) =>
    loadStudyData(
      { filings: "filings.csv", returns: "returns.csv", covariates },
      { files: diskFiles, studyPath: `${cwd}/study.yaml` },
    );
  await runMeasure(`${FROM_TABLE} --out panel.parquet`);
  const { covariates } = await loadCovariates("panel.csv");
  const { cik, filed, tone } = panel[1];
  const values = covariates.getValuesBefore(+cik, createDay(...filed.split("-").map(Number)) + 1);
  t.equal(values[covariates.names.indexOf("tone (risk-factors)")], +tone);
  t.same((await loadCovariates("panel.parquet")).covariates.names, covariates.names);

  const lines = [`cik,filed,accession,tone,car_0_3,car_m9_m1`, `${cik},${filed},a,1,1,1`, `${cik},${filed},b,2,2,2`];
  writeFileSync(join(cwd, "returns-panel.csv"), lines.join("\n"));
  const data = await loadCovariates("returns-panel.csv");
  t.same(data.covariates.names, ["tone", "car_m9_m1"]);
  t.same(data.covariates.getValuesBefore(+cik, Infinity), [2, 2], "the later of two filings of one day is used");
  t.match(data.inputs.at(-1).warnings[0].message, /rejected as covariates: car_0_3\.$/);
  await t.rejects(loadCovariates({ path: "returns-panel.csv", use: ["CAR_0_3"] }), /measured after the filing date/);
});

await t.test("replaces only its own unmodified output", async (t) => {
  t.equal((await runMeasure(`${FROM_TABLE} --out panel.csv`)).status, 0);
  appendFileSync(join(cwd, "panel.csv"), "edited");
  const expectedErrors = {
    "panel.csv": /was edited/,
    "filings.csv": /replace the input/,
    "panel.dta": /\.csv or \.parquet/,
  };
  for (const [out, stderr] of Object.entries(expectedErrors))
    t.match(await runMeasure(`${FROM_TABLE} --out ${out}`), { status: 1, stderr }, out);
});
