// Compares term counts and weights with a reference implementation of their formulas.
import * as fc from "fast-check";
import assert from "node:assert/strict";
import t from "tap";
import { splitIntoChunks, range, sum } from "#src/util/collections.ts";
import { decodeWords } from "#src/wasm/text/raw-tokens.ts";
import { computeTextChanges } from "#src/vectorizers/change.ts";
import { countBatch, selectAllRows } from "#src/text/count.ts";
import { splitIntoWords, loadTokenNormalizer } from "#src/text/normalizer.ts";
import { buildFeatureIndex } from "#src/vectorizers/feature-index.ts";
import { parseVectorName } from "#src/vectorizers/vector-names.ts";
import { fitVectorizer, vectorize } from "#src/vectorizers/vectorizer.ts";
import { fitVocabulary, formatTerm } from "#src/vectorizers/vocabulary.ts";
import { assertClose } from "../support/assertions.js";
import { ViewDetachingRuntime } from "../support/view-detaching-runtime.js";
import { assertProperty } from "../support/properties.js";

const RUN_COUNT = 150;
const runtime = new ViewDetachingRuntime();
const encodeUtf8 = (text) => new TextEncoder().encode(text);
const countTexts = (texts, normalizeToken = splitIntoWords) =>
  countBatch(runtime, texts.map(encodeUtf8), normalizeToken, { bigrams: true, tokens: true });

function tokenizeText(text, normalizeToken) {
  const { words, tokens } = countTexts([text], normalizeToken);
  const batchWords = decodeWords(words);
  return Array.from(tokens.items, (id) => batchWords[id]);
}

/** Returns a map from term to weight for each test document. */
function computeVectors(trainingTexts, testTexts, { weighting, ngramRange, minDf, batchSize = Infinity }) {
  const buildCorpus = (texts) =>
    splitIntoChunks(texts, Math.min(batchSize, texts.length)).map((batchTexts) =>
      selectAllRows(countTexts(batchTexts)),
    );
  const featureIndex = buildFeatureIndex(
    runtime,
    fitVocabulary(runtime, buildCorpus(trainingTexts), minDf),
    ngramRange,
  );
  // fitVectorizer rejects an empty vocabulary, which the generated documents can produce.
  if (featureIndex.terms.length === 0) return testTexts.map(() => new Map());
  const [family, idf] = weighting.split("-");
  const vectorizer = fitVectorizer(runtime, parseVectorName(`${family}-${ngramRange}`), {
    featureIndex,
    settings: { idf },
    documents: [],
  });
  const { offsets, indices, values } = runtime.scope(() =>
    vectorize(runtime, vectorizer, buildCorpus(testTexts)).read(),
  );
  return testTexts.map(
    (_, row) =>
      new Map(
        range(offsets[row], offsets[row + 1]).map((index) => [
          formatTerm(featureIndex.vocabulary, featureIndex.terms[indices[index]]),
          values[index],
        ]),
      ),
  );
}

function computeReferenceVectors(trainingTexts, testTexts, { weighting, ngramRange, minDf }) {
  const extractTerms = (text) => {
    const words = text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
    const bigrams = words.slice(1).map((word, index) => `${words[index]} ${word}`);
    return [...(ngramRange.includes("1") ? words : []), ...(ngramRange.includes("2") ? bigrams : [])];
  };
  const n = trainingTexts.length;
  const countDf = (term) => trainingTexts.filter((text) => extractTerms(text).includes(term)).length;
  return testTexts.map((text) => {
    const terms = extractTerms(text).filter((term) => (minDf < 1 ? countDf(term) > minDf * n : countDf(term) >= minDf));
    const counts = [...new Set(terms)].map((term) => [term, terms.filter((other) => other === term).length]);
    const maxCount = Math.max(...counts.map(([, tf]) => tf));
    const computeWeight = {
      bow: (tf) => tf,
      tfidf: (tf, df) => tf * (Math.log((1 + n) / (1 + df)) + 1),
      "tfidf-thesis": (tf, df) => tf * Math.log(n / (1 + df)),
      atn: (tf, df) => (0.5 + (0.5 * tf) / maxCount) * Math.log(n / df),
    }[weighting];
    const weights = counts.map(([term, tf]) => [term, computeWeight(tf, countDf(term))]);
    const length = weighting.startsWith("tfidf") ? Math.sqrt(sum(weights.map(([, weight]) => weight ** 2))) || 1 : 1;
    return new Map(weights.map(([term, weight]) => [term, weight / length]));
  });
}

const documents = fc.array(
  fc
    .array(fc.constantFrom("net", "Sales", "rose", "FELL", "by", "10%", "a", "café", "—"), { maxLength: 25 })
    .map((words) => words.join(" ")),
  { minLength: 1, maxLength: 8 },
);
const options = fc.record({
  weighting: fc.constantFrom("bow", "tfidf", "tfidf-thesis", "atn"),
  ngramRange: fc.constantFrom("1", "2", "12"),
  minDf: fc.constantFrom(1, 2, 0.25, 0.5),
});

t.test("a word is a sequence of two or more letters, in lower case", async (t) => {
  t.same(tokenizeText("Nestlé’s Q4—EBITDA rose 3.5x; a co-op\u00a0in ZÜRICH"), [
    "nestlé",
    "ebitda",
    "rose",
    "co",
    "op",
    "in",
    "zürich",
  ]);
  const fragments = fc.constantFrom(
    "a",
    "Z",
    "q",
    "@",
    "[",
    "`",
    "{",
    " ",
    "\n",
    "7",
    "é",
    "É",
    "’",
    "日",
    "😀",
    "\0",
    "abcdefghijklmnop",
  );
  await assertProperty(
    t,
    fc.property(fc.string({ unit: fragments, maxLength: 200, size: "max" }), (text) =>
      assert.deepEqual(tokenizeText(text), text.toLowerCase().match(/\p{L}{2,}/gu) ?? []),
    ),
    RUN_COUNT,
  );
});

t.test("invalid UTF-8 bytes separate words", async (t) => {
  const { words } = countBatch(
    runtime,
    [Uint8Array.of(...encodeUtf8("firm"), 0x92, ...encodeUtf8("debt"), 0xe2, 0x80)],
    splitIntoWords,
  );
  t.same(decodeWords(words), ["firm", "debt"]);
});

t.test("text with far more distinct words than prose is tokenized completely", async (t) => {
  const words = range(0, 30_000).map((index) =>
    (index + 1000).toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit]),
  );
  t.same(tokenizeText(words.join(" ")).join(), words.join());
});

t.test("every weighting matches its formula, with terms and idf from the training documents alone", async (t) =>
  assertProperty(
    t,
    fc.property(documents, documents, options, (trainingTexts, testTexts, settings) => {
      const expected = computeReferenceVectors(trainingTexts, testTexts, settings);
      computeVectors(trainingTexts, testTexts, settings).forEach((row, index) => {
        assert.deepEqual([...row.keys()].sort(), [...expected[index].keys()].sort());
        const mismatches = [...row].filter(([term, weight]) => !(Math.abs(weight - expected[index].get(term)) < 1e-5));
        assert.deepEqual(mismatches, []);
      });
    }),
    RUN_COUNT,
  ),
);

t.test("the batch size changes neither the weights nor their order within a row", async (t) =>
  assertProperty(
    t,
    fc.property(documents, options, fc.integer({ min: 1, max: 3 }), (texts, settings, batchSize) => {
      const toEntries = (rows) => rows.map((row) => [...row]);
      assert.deepEqual(
        toEntries(computeVectors(texts, texts, { ...settings, batchSize })),
        toEntries(computeVectors(texts, texts, settings)),
      );
    }),
    RUN_COUNT,
  ),
);

t.test("counts above and below 255 are exact in any order", async (t) =>
  assertProperty(
    t,
    fc.property(fc.array(fc.constantFrom(1, 2, 3, 254, 255, 256, 511), { minLength: 1, maxLength: 14 }), (counts) => {
      const terms = counts.map((count, index) => [`w${"abcdefghijklmn"[index]}`, count]);
      const text = terms.map(([word, count]) => `${word} `.repeat(count)).join("");
      const [row] = computeVectors([text, text], [text], { weighting: "bow", ngramRange: "1", minDf: 2 });
      assert.deepEqual([...row], terms);
    }),
    RUN_COUNT,
  ),
);

t.test("counts of 255 and more are exact", async (t) => {
  const text = ["low ".repeat(254), "edge ".repeat(255), "high ".repeat(70_000)].join("");
  const [row] = computeVectors([text], [text], { weighting: "bow", ngramRange: "12", minDf: 1 });
  t.same(Object.fromEntries(row), {
    low: 254,
    edge: 255,
    high: 70_000,
    "low low": 253,
    "low edge": 1,
    "edge edge": 254,
    "edge high": 1,
    "high high": 69_999,
  });
});

t.test("stems, lemmas and stop words", async (t) => {
  const text = "The companies were acquiring subsidiaries of the bank";
  t.same(tokenizeText(text, await loadTokenNormalizer("stem", ["the", "of"])), [
    "compani",
    "were",
    "acquir",
    "subsidiari",
    "bank",
  ]);
  const lemmaNormalizer = await loadTokenNormalizer("lemma", ["the", "of", "be"]);
  t.same(tokenizeText(text, lemmaNormalizer), ["company", "acquire", "subsidiary", "bank"]);
  const batch = countTexts([text], lemmaNormalizer);
  t.equal(batch.lengths[0], 8, "stop words count in a document's length");
  const vocabulary = fitVocabulary(runtime, [selectAllRows(batch)], 1);
  const terms = Array.from(vocabulary.documentFrequencies, (_, term) => formatTerm(vocabulary, term));
  t.same(
    terms.filter((term) => term.startsWith("subsidiary ")),
    ["subsidiary bank"],
    "bigrams span stop words",
  );
});

t.test("change since the previous filing", async (t) => {
  const [change, unchanged, empty] = computeTextChanges(
    runtime,
    countTexts(["aa aa bb", "aa cc", "aa bb", "bb aa", "aa", "1"]),
  );
  assertClose(t, change["cosine-change"], 1 - 2 / Math.sqrt(10), 1e-12);
  t.equal(change["jaccard-change"], 1 - 1 / 3);
  t.same(unchanged, { "cosine-change": 0, "jaccard-change": 0 });
  t.strictSame(empty, { "cosine-change": NaN, "jaccard-change": NaN });
});
