// usage: node count.js VARIANT
// Reads and counts the sections in a new process, so that no word is memoized, and prints each stage's seconds as JSON.
import { computeFingerprint, findDefect } from "#src/filings/defects.ts";
import { getBuiltInLists } from "#src/text/lexicons/built-in/index.ts";
import { STOP_WORDS } from "#src/text/lexicons/built-in/stop-words.ts";
import { countSections } from "#src/text/preprocessing.ts";
import { splitIntoChunks } from "#src/util/collections.ts";
import { getDefaultRuntime } from "#src/wasm/runtime.ts";
import { timeFastest } from "../harness.js";
import { listSectionPaths, readSection } from "./sp500.js";

const BATCH_SIZE = 128;
const VARIANTS = {
  plain: {},
  meta: { meta: { lists: getBuiltInLists(), complexSyllables: 3 } },
  lemmas: { words: "lemma", stopWords: STOP_WORDS, removeTables: true },
};

const { meta, ...overrides } = VARIANTS[process.argv[2]];
const preprocessing = { words: "plain", stopWords: [], removeAttachments: true, unicode: "nfkc", ...overrides };
const secondsByStage = { reading: 0, checks: 0, counting: 0 };

async function timeStage(stage, callback) {
  const { seconds, result } = await timeFastest(callback, 1);
  secondsByStage[stage] += seconds;
  return result;
}

for (const paths of splitIntoChunks(listSectionPaths(), BATCH_SIZE)) {
  const sections = await timeStage("reading", () => paths.map(readSection));
  await timeStage("checks", () => sections.map((section) => [findDefect(section), computeFingerprint(section)]));
  await timeStage("counting", () => countSections(getDefaultRuntime(), sections, preprocessing, { meta }));
}
console.log(JSON.stringify(secondsByStage));
