// Real MD&As as word ids, written once in the form that each side reads fastest.
import { csvParse } from "d3-dsv";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { packBlob } from "#src/io/blob.ts";
import { STOP_WORDS } from "#src/text/lexicons/built-in/stop-words.ts";
import { getScratchDirectory, resolveSharedPath } from "../harness.js";

const STOP_WORD_SET = new Set(STOP_WORDS);
/** The takeover preset's. */
const MIN_DF = 0.005;

function readWords({ path }, limit) {
  const text = String(gunzipSync(readFileSync(resolveSharedPath(`data/sp500/${path}`)))).toLowerCase();
  return (text.match(/[a-z]{2,}/g) ?? []).filter((word) => !STOP_WORD_SET.has(word)).slice(0, limit);
}

function buildVocabulary(documents) {
  const frequencies = new Map();
  for (const words of documents) {
    for (const word of new Set(words)) frequencies.set(word, (frequencies.get(word) ?? 0) + 1);
  }
  const kept = [...frequencies].filter(([, df]) => df > MIN_DF * documents.length).sort((a, b) => b[1] - a[1]);
  return new Map(kept.map(([word], id) => [word, id]));
}

function writeCorpus(stem, documents, vocabulary) {
  const known = documents.map((words) => words.filter((word) => vocabulary.has(word)));
  const ids = known.map((words) => Uint16Array.from(words, (word) => vocabulary.get(word)));
  writeFileSync(`${stem}.txt`, known.map((words) => `${words.join(" ")}\n`).join(""));
  writeFileSync(`${stem}.bin`, packBlob({ documents: ids, vocabularySize: vocabulary.size }));
}

/**
 * Returns a directory with the `filings.json` of every `step`th firm, and two corpora: `infer` has all those filings,
 * and `train` those up to `lastTrainYear`. gensim ignores a document's words after the 10,000th, so `wordLimit` must
 * not be higher.
 */
export function prepareSample({ step, wordLimit, lastTrainYear }) {
  const directory = getScratchDirectory(`doc2vec-${step}-${wordLimit}-${lastTrainYear}`);
  if (existsSync(join(directory, "filings.json"))) return directory;

  const all = csvParse(readFileSync(resolveSharedPath("data/sp500/filings.csv"), "utf8"));
  const firms = new Set([...new Set(all.map(({ cik }) => cik))].filter((_, index) => index % step === 0));
  const filings = all.filter(({ cik }) => firms.has(cik));
  const documents = filings.map((filing) => readWords(filing, wordLimit));
  const training = documents.filter((_, index) => parseInt(filings[index].filed) <= lastTrainYear);
  const vocabulary = buildVocabulary(training);
  writeCorpus(join(directory, "train"), training, vocabulary);
  writeCorpus(join(directory, "infer"), documents, vocabulary);
  writeFileSync(join(directory, "filings.json"), JSON.stringify(filings));
  return directory;
}
