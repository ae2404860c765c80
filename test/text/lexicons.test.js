import { gzipSync } from "node:zlib";
import t from "tap";
import { getBuiltInLists } from "#src/text/lexicons/built-in/index.ts";
import { STOP_WORDS } from "#src/text/lexicons/built-in/stop-words.ts";
import { loadStopWords, loadWordLists } from "#src/text/lexicons/load.ts";
import { diskFiles } from "#src/node/disk-files.ts";
import { loadTextResources } from "#src/study/plan/text-resources.ts";
import { needsShared, resolveSharedPath } from "../support/shared.js";
import { createTempDirectory, runStudyIn, generateSmallMarket } from "../support/studies.js";

const BUILT_IN = getBuiltInLists();

/** Returns the lists that differ from the built-in ones, and the notes on their files. */
async function readChangedLists(...paths) {
  const { lists, inputs } = await loadWordLists(diskFiles, paths);
  const changed = Object.entries(lists).filter(([name, words]) => String(words) !== String(BUILT_IN[name]));
  return { lists: Object.fromEntries(changed), notes: inputs.flatMap(({ notes }) => notes).join("\n") };
}

const readFiles = (files) => readChangedLists(createTempDirectory(files));
const countListSizes = ({ lists }) =>
  Object.fromEntries(Object.entries(lists).map(([name, words]) => [name, words.length]));

t.test("the built-in lists are 31 categories and three tones, and every entry can match a token", async (t) => {
  t.equal(Object.keys(BUILT_IN).length, 34);
  t.strictSame(Object.keys(BUILT_IN).slice(31), ["optimism", "pessimism", "risk"]);
  const entries = [...Object.values(BUILT_IN).flat(), ...STOP_WORDS];
  t.strictSame(
    entries.filter((word) => !/^[a-z]{2,}\*?$/.test(word)),
    [],
  );
  t.strictSame(
    BUILT_IN.optimism.filter((word) => BUILT_IN.pessimism.includes(word)),
    [],
  );
});

const TONES = { optimism: ["gain", "improv*"], pessimism: ["loss", "null"] };
const FILES_BY_FORMAT = {
  "a directory": { "Positive.txt": "gain\nimprov*\n", "negative_words.txt": "loss\nnull", "README.md": "Not a list" },
  "Windows files with comments": {
    "positive.txt": "\uFEFF# Mine\r\nGAIN  | a remark\r\n\r\nIMPROV*\r\nGain\r\n",
    "negative.txt.gz": gzipSync("loss, null"),
  },
  Markdown: { "positive.txt": "- **gain**\n* improv*", "negative.txt": "1. *loss*\n2. `null`" },
  "a LIWC dictionary": { "a.dic": "%\n1\tposemo (Good)\n02\tnegemo\n%\ngain\t1\nimprov*\t1\nloss\t2\nnull\t<of>1/2\n" },
  "words with categories": {
    "a.csv": "My lists\n\nWord;Category\ngain;Positive\nloss;negative\nimprov*;positive\nnull;negative",
  },
  "pairs without a header": { "a.tsv": "gain\tpositive\nloss\tnegative\nimprov*\tpositive\nnull\tnegative\n" },
  "a list in each column": { "a.csv": "positive,negative\ngain,loss\nimprov*,null\n" },
  "a master dictionary": {
    "a.csv": [
      "Word,Seq_num,Word Count,Negative,Positive,Syllables",
      ",no.,words,year,year,-",
      "GAIN,1,1,0,2009,1",
      'IMPROV*,2,1,0,"2,011",1',
      "LOSS,3,0,2009,0,1",
      "NULL,4,1,2014,0,1",
      "REMOVED,5,1,-2020,(2020),1",
      "WORD,6,1,0,0,1",
    ].join("\n"),
  },
};

t.test("every format gives the same lists", async (t) => {
  for (const [format, files] of Object.entries(FILES_BY_FORMAT))
    t.strictSame((await readFiles(files)).lists, TONES, format);
});

t.test("a list replaces the built-in one of its name, and any other is added", async (t) => {
  const { lists, notes } = await readFiles({
    "Praise.txt": "superb",
    "SupplyChain.txt": "term\nfreight",
    "tone.txt": "pitch",
  });
  t.strictSame(lists, { praise: ["superb"], "supply-chain": ["term", "freight"], "tone-words": ["pitch"] });
  t.match(notes, '"praise" replaces the built-in list "praise".');
});

t.test("if two lists match pessimism equally, neither replaces it", async (t) => {
  const { lists, notes } = await readFiles({ "a_negative.txt": "loss", "b_negative.txt": "weak" });
  t.strictSame(lists, { "a-negative": ["loss"], "b-negative": ["weak"] });
  t.match(notes, 'It does not replace "pessimism", since "b-negative" could too.');
});

t.test("entries that cannot match a token are reported", async (t) => {
  const { lists, notes } = await readFiles({ "mine.txt": "write-off\ngoing concern\nloss\nＧａｉｎ" });
  t.strictSame(lists, { mine: ["loss", "gain"] });
  t.match(notes, 'skipped (2): "write-off", "going concern"');
});

t.test("an unparsable file is rejected with the cause", async (t) => {
  const invalidCases = [
    [{ "a.txt": "" }, /a\.txt contains no words/],
    [{ "README.md": "Nothing" }, /contains no word lists/],
    [{ "a.txt": Buffer.from("gain\n", "utf16le") }, /not UTF-8 text/],
    [{ "a.txt": "gain\t2\nloss\t-2\n" }, /gives words scores, as in "loss -2"/],
    [{ "a.csv": "word,negative\nloss,1\ngain,maybe\n" }, /column "negative" gives "maybe" for "gain"/],
    [{ "a.csv": "gain,up,good\nloss,down,bad\n" }, /several columns of words/],
    [{ "a.dic": "%\n1\tposemo\ngain\t1\n" }, /no second "%" line/],
    [{ "a.dic": "%\n1\tposemo\n%\ngain\t7\n" }, /a\.dic, line 4: .* is in category 7/],
    [{ "a.dic": "%\n1\tposemo\n%\ngain\n" }, /line 4: .* has no category/],
  ];
  for (const [files, message] of invalidCases) await t.rejects(readFiles(files), { name: "TenkayError", message });
  await t.rejects(readChangedLists("no/such/list.txt"), /no such file/);
});

t.test("stop-word comments are removed, and contractions are split", async (t) => {
  const directory = createTempDirectory({ "stops.txt": "BAHT | Thailand\r\nWE'LL\r\nA\r\n" });
  t.strictSame((await loadStopWords(diskFiles, [directory], { builtIn: false })).words, ["baht", "we", "ll"]);
  const { words } = await loadStopWords(diskFiles, [directory], { builtIn: true });
  t.strictSame(new Set(words), new Set([...STOP_WORDS, "baht"]));
});

t.test("list paths are relative to the study file", async (t) => {
  const directory = createTempDirectory({
    ...generateSmallMarket({ firms: 30, years: 3 }),
    "lists/money.txt": "revenue*\ncash",
    "stops.txt": "revenue",
  });
  const text = { stopWords: ["default", "stops.txt"], wordLists: "lists" };
  const settings = { text, vectors: ["atn-1+meta"], tune: "none", checks: { placebos: 0 } };
  const resources = await loadTextResources(settings, diskFiles, `${directory}/study.yaml`);
  t.strictSame(resources.text.stopWords, [...STOP_WORDS, "revenue"]);
  const outputs = await runStudyIn(directory, settings);
  t.match(outputs.files["meta-weights.csv"], ",money,");
});

t.test("the public lists have the sizes that other tools count", needsShared, async (t) => {
  const readSharedListSizes = async (...names) =>
    countListSizes(await readChangedLists(...names.map((name) => resolveSharedPath(`data/lexicons/${name}`))));
  const commonSizes = { optimism: 354, pessimism: 2355, risk: 297, litigious: 904, constraining: 184 };
  const modalSizes = { "strong-modal": 19, "weak-modal": 27 };
  t.strictSame(await readSharedListSizes("LoughranMcDonald_SentimentWordLists_2018.xlsx"), {
    ...commonSizes,
    ...modalSizes,
  });
  t.strictSame(await readSharedListSizes("LoughranMcDonald_MasterDictionary_2018.csv.zip"), {
    ...commonSizes,
    ...modalSizes,
    "moderate-modal": 14,
    superfluous: 56,
    interesting: 68,
  });
  t.strictSame(await readSharedListSizes("henry2008_negative.txt", "henry2008_positive.txt"), {
    optimism: 104,
    pessimism: 85,
  });
  t.strictSame(await readSharedListSizes("general_inquirer_negative.txt", "general_inquirer_positive.txt"), {
    optimism: 1630,
    pessimism: 2002,
  });

  const { words } = await loadStopWords(diskFiles, [resolveSharedPath("data/lexicons/lm-stopwords")], {
    builtIn: false,
  });
  const sample = ["deloitte", "baht", "hundred", "about", "smith", "surnames", "denominations"];
  t.strictSame(
    sample.filter((word) => words.includes(word)),
    sample.slice(0, 5),
  );
});
