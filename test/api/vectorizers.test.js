import t from "tap";
import {
  AtnVectorizer,
  CountVectorizer,
  Doc2Vec,
  loadLemmas,
  metaFeatures,
  TfidfVectorizer,
} from "#src/node/library/index.ts";
import { assertClose } from "../support/assertions.js";
import { expectTenkayError } from "../support/problems.js";

const TEXTS = ["Sales rose, and sales grew.", "Sales fell.", "The companies' losses rose in 2020."];

/** Returns the weights of one row, by term. */
function getRowWeights(vectorizer, { offsets, indices, values }, row) {
  const terms = vectorizer.terms();
  const columns = indices.subarray(offsets[row], offsets[row + 1]);
  return Object.fromEntries(Array.from(columns, (column, index) => [terms[column], values[offsets[row] + index]]));
}

const fitAndGetRow = (vectorizer, row) => getRowWeights(vectorizer, vectorizer.fitTransform(TEXTS), row);
const fitTerms = (options) => new CountVectorizer(options).fit(TEXTS).terms().sort();

await t.test("weights follow their formulas", async (t) => {
  t.same(fitAndGetRow(new CountVectorizer(), 0), { sales: 2, rose: 1, and: 1, grew: 1 });
  const [sales, fell] = [2, 1].map((df) => Math.log(4 / (1 + df)) + 1);
  assertClose(t, fitAndGetRow(new TfidfVectorizer(), 1).fell, fell / Math.hypot(sales, fell), 1e-6);
  assertClose(t, fitAndGetRow(new AtnVectorizer(), 0).grew, 0.75 * Math.log(3), 1e-6);
});

await t.test("options choose the terms", async (t) => {
  t.same(fitTerms({ minDf: 2 }), ["rose", "sales"]);
  t.same(fitTerms({ minDf: 0.5, stopWords: ["Rose"] }), ["sales"]);
  t.has(new Set(fitTerms({ ngrams: [2, 2] })), new Set(["sales fell"]));
  t.has(new Set(fitTerms({ words: "stem" })), new Set(["compani"]));
  t.throws(() => fitTerms({ words: "lemma" }), expectTenkayError(/loadLemmas/));
  await loadLemmas();
  t.has(new Set(fitTerms({ words: "lemma" })), new Set(["company"]));
});

const VECTORIZER_CASES = [
  [CountVectorizer, { ngrams: [1, 2] }],
  [TfidfVectorizer, { words: "stem", stopWords: "default", idf: "thesis" }],
  [AtnVectorizer, {}],
  [Doc2Vec, { variant: "dm-hs", dimensions: 8, subsampling: 0 }],
];

for (const [VectorizerClass, options] of VECTORIZER_CASES) {
  await t.test(VectorizerClass.name, async (t) => {
    const vectorizer = new VectorizerClass(options);
    t.throws(() => vectorizer.transform(TEXTS), expectTenkayError(/has not been fitted/));
    const vectors = vectorizer.fitTransform(new Set(TEXTS).values());
    t.equal(vectors.columns, vectorizer.columns);
    const bytes = TEXTS.map((text) => Buffer.from(text));
    t.strictSame(
      VectorizerClass.load(vectorizer.save()).transform(bytes),
      vectors,
      "a loaded vectorizer gives the same vectors for the same texts as bytes",
    );
    const { values } = vectorizer.transform([TEXTS[2]]);
    t.strictSame(values, vectors.values.slice(-values.length), "a row depends only on its text");
    t.equal(vectorizer.transform([]).rows, 0);
    t.same(
      [...vectorizer.transform(["", "unknown words"]).values].filter((value) => !Number.isFinite(value)),
      [],
    );
  });
}

await t.test("meta features count the user's lists", async (t) => {
  const lists = { optimism: ["Rose", "grew"], pessimism: ["fell"] };
  const { rows, names, values } = await metaFeatures(TEXTS, { lists });
  t.equal(rows, 3);
  t.equal(values[names.findIndex((name) => name.includes("optimism"))], Math.fround(Math.log(3)));
  t.equal((await metaFeatures(TEXTS)).columns, 36);
});

await t.test("errors name the invalid input", async (t) => {
  const cases = [
    [() => new CountVectorizer().fit("one text"), /must be a list/],
    [() => new CountVectorizer().fit(["fine", null]), /Text 2 must be a string or bytes, not null/],
    [() => new CountVectorizer().fit([]), /no texts/],
    [() => new CountVectorizer().fit(["1 2 3"]), /No term is common enough/],
    [() => new CountVectorizer({ min_df: 2 }), /no option "min_df".*minDf/],
    [() => new CountVectorizer({ minDf: 1.5 }), /minDf is 1.5/],
    [() => new CountVectorizer({ ngrams: [1, 3] }), /ngrams is \[1,3\]/],
    [() => new CountVectorizer({ stopWords: "english" }), /stopWords is "english"/],
    [() => new Doc2Vec({ dimensions: 0 }).fit(TEXTS), /dimensions/],
    [() => new Doc2Vec({ epochs: NaN }).fit(TEXTS), /epochs/],
    [() => AtnVectorizer.load(new CountVectorizer().fit(TEXTS).save()), /is CountVectorizer, not AtnVectorizer/],
  ];
  for (const [attempt, message] of cases) t.throws(attempt, expectTenkayError(message), String(message));
});

t.test("a character that normalises to several words does not overflow the token buffer", async (t) => {
  const { values } = new CountVectorizer().fitTransform(["\ufdfa ".repeat(20_000), "sales rose"]);
  t.same([...values], [20_000, 20_000, 20_000, 20_000, 1, 1]);
});
