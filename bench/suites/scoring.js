// Applying a fitted tf-idf model with bigrams: to one short text through the library, and to 2,105 MD&As by command.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { LogisticRegression, runStudy, StudyModel, TfidfVectorizer } from "tenkay";
import { CLI, getScratchDirectory, resolveSharedPath, runPython, timeFastest } from "../harness.js";
import { listSectionPaths, readSection } from "../text/sp500.js";

const MIN_DF = 3;
const TRAINING_COUNT = 1000;
const CALL_COUNT = 5000;
const SHORT_TEXT =
  "Net sales increased in the fourth quarter, primarily due to higher demand, partially offset by unfavorable foreign exchange rates.";
const STUDY = {
  data: { filings: "filings.csv", returns: "returns.csv" },
  outcome: "volatility",
  schedule: { form: "annual", month: 3, trainYears: 3, firstTestYear: 2023, lastTestYear: 2023 },
  vectors: ["tfidf-12"],
  models: ["svr"],
  tune: "none",
};

async function timeCall(callback) {
  const { seconds } = await timeFastest(async () => {
    for (let call = 0; call < CALL_COUNT; call++) await callback();
  });
  return seconds / CALL_COUNT;
}

export default async function* () {
  const paths = listSectionPaths();
  const [list, modelPath] = ["paths.txt", "model.tenkay"].map((name) => join(getScratchDirectory("scoring"), name));
  writeFileSync(list, paths.join("\n"));
  const peer = JSON.parse(runPython("transform.py", MIN_DF, list, TRAINING_COUNT, SHORT_TEXT));

  const documents = paths.slice(0, TRAINING_COUNT).map(readSection);
  const vectorizer = new TfidfVectorizer({ ngrams: [1, 2], minDf: MIN_DF });
  const labels = documents.map((_, row) => row % 2);
  const model = new LogisticRegression().fit(vectorizer.fitTransform(documents), labels);
  const x = vectorizer.transform([SHORT_TEXT]);
  yield {
    work: "transform of one sentence",
    peer: "scikit-learn",
    peerSeconds: peer.textSeconds,
    seconds: await timeCall(() => vectorizer.transform([SHORT_TEXT])),
    target: 10,
    note: `${x.values.length} entries against ${peer.entries}`,
  };
  yield {
    work: "score of one row",
    peer: "scikit-learn",
    peerSeconds: peer.rowSeconds,
    seconds: await timeCall(() => model.score(x)),
  };

  const run = await runStudy(STUDY, { folder: resolveSharedPath("data/sp500") });
  writeFileSync(modelPath, Object.values(run.models)[0]);
  const studyModel = StudyModel.load(readFileSync(modelPath));
  yield {
    work: "StudyModel.score of one sentence",
    peer: "scikit-learn",
    peerSeconds: peer.textSeconds + peer.rowSeconds,
    seconds: await timeCall(() => studyModel.score([SHORT_TEXT])),
  };

  const commandArguments = [CLI, "score", modelPath, resolveSharedPath("data/sp500/text"), "--json"];
  const { seconds, result } = await timeFastest(() =>
    execFileSync(process.execPath, commandArguments, { maxBuffer: 1 << 28, stdio: "pipe" }),
  );
  const scores = new Set(JSON.parse(result).map(({ score }) => score));
  const runRows = run.tables.scores.rows;
  yield {
    work: `tenkay score, ${paths.length} MD&As`,
    peer: "scikit-learn's transform",
    peerSeconds: peer.corpusSeconds,
    seconds,
    target: 20,
    note: `${runRows.filter(({ score }) => scores.has(score)).length} of the run's ${runRows.length} scores are reproduced exactly`,
  };
}
