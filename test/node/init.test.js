import { readFileSync } from "node:fs";
import { join } from "node:path";
import t from "tap";
import { parse } from "yaml";
import { runTenkay } from "../support/cli.js";
import { createTempDirectory, generateSmallMarket } from "../support/studies.js";

const readStudyText = (directory, name = "study.yaml") => readFileSync(join(directory, name), "utf8");

t.test("init writes a study that check accepts, and does not overwrite one without --force", async (t) => {
  const cwd = createTempDirectory({ ...generateSmallMarket({ firms: 30 }), "notes.csv": "a,b\n1,2\n" });
  const { status, stdout, stderr } = await runTenkay(["init"], { cwd });
  t.equal(status, 0);
  t.match(stdout, "Next: tenkay check study.yaml");
  t.match(stderr, /^Skipped notes.csv: /);
  const roles = ["filings", "returns", "deals", "factors"];
  t.same(parse(readStudyText(cwd)).data, Object.fromEntries(roles.map((role) => [role, `${role}.csv`])));
  t.match(await runTenkay(["check", "study.yaml"], { cwd }), { status: 0, stdout: /Coverage by year[^]*Estimated/ });
  t.match(await runTenkay(["init"], { cwd }), { status: 1, stderr: /study.yaml exists.*--force/ });
});

t.test("paths are relative to the study file, and undetected settings get a comment", async (t) => {
  const cwd = createTempDirectory({
    "my data #1/prices.csv": "cik,date,close\n1,2019-03-29,5\n",
    "my data #1/corpus.jsonl": '{"cik":"1","year":"2018","section_7":"a"}\n',
  });
  const { stderr } = await runTenkay(["init", "my data #1", "--out", "studies/a.yaml"], { cwd });
  t.match(stderr, "To settle");
  const study = readStudyText(cwd, "studies/a.yaml");
  t.match(study, /To settle: It has no filing dates[^]*To settle: .*values: adjusted-prices/);
  t.equal(parse(study).data.returns.path, "../my data #1/prices.csv");
});

t.test("check shows how the files were read, even when the study cannot run", async (t) => {
  const cwd = createTempDirectory({
    "a.csv": "cik,filed,text\n1,2019-03-15,a\n",
    "b.csv": "cik;date;ret\n1;2019-03-29;0,05\n",
  });
  await runTenkay(["init"], { cwd });
  t.match(await runTenkay(["check", "study.yaml"], { cwd }), { status: 1, stdout: /b.csv\n.*CSV with semicolons/ });
});

t.test("a directory without data is an error", async (t) => {
  t.match(await runTenkay(["init", createTempDirectory({ "a.png": "" })]), { status: 1, stderr: /contains no table/ });
});

t.test("filings are recognised by a column of long texts under any heading", async (t) => {
  const text = "Sales rose in every region during the year. ".repeat(20);
  const cwd = createTempDirectory({
    "reports.csv": `cik,filed,words,Narrative\n1,2019-03-15,160,${text}\n2,2019-03-18,160,${text}\n`,
    "accounts.csv": `cik,rdq,assets,description\n1,2019-03-15,5,${text}\n`,
  });
  await runTenkay(["init"], { cwd });
  t.match(parse(readStudyText(cwd)).data, {
    filings: { path: "reports.csv", columns: { text: "Narrative" } },
    covariates: "accounts.csv",
  });
});
