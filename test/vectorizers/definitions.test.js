// Conformance tests. They read the list of families, so a new family is tested without an edit here.
import t from "tap";
import { countBatch, selectAllRows } from "#src/text/count.ts";
import { splitIntoWords } from "#src/text/normalizer.ts";
import { decodeVectorizer, encodeVectorizer } from "#src/vectorizers/codec.ts";
import { VECTORIZER_DEFINITIONS } from "#src/vectorizers/families/index.ts";
import { buildFeatureIndex } from "#src/vectorizers/feature-index.ts";
import { selectDocumentTokens } from "#src/vectorizers/token-corpus.ts";
import {
  describeVectorSuffixes,
  estimateVectorizerCost,
  parseVectorName,
  usesVectorizerSetting,
  VECTOR_NAMES,
} from "#src/vectorizers/vector-names.ts";
import { fitVectorizer, vectorize } from "#src/vectorizers/vectorizer.ts";
import { fitVocabulary } from "#src/vectorizers/vocabulary.ts";
import { assertAbove } from "../support/assertions.js";
import { ViewDetachingRuntime } from "../support/view-detaching-runtime.js";

const TEXTS = ["Sales rose and sales grew.", "Sales fell.", "Losses rose and margins fell."];
const SETTINGS = { doc2vec: { dimensions: 4, epochs: 2 }, seed: 3 };
const VARIANT_NAMES = VECTORIZER_DEFINITIONS.filter(({ tags }) => tags.input === "terms").flatMap(({ variants }) =>
  variants.map(({ name }) => name),
);
const runtime = new ViewDetachingRuntime();

/** Fits the named vectorizer on `TEXTS`, with only the counts that it declares. */
function fitOnTexts(name) {
  const spec = parseVectorName(name);
  const texts = TEXTS.map((text) => Buffer.from(text));
  const corpus = [selectAllRows(countBatch(runtime, texts, splitIntoWords, spec.requiredCounts))];
  const featureIndex = buildFeatureIndex(runtime, fitVocabulary(runtime, corpus, 1), spec.variant.ngramRange);
  const documents = spec.requiredCounts.tokens ? selectDocumentTokens(runtime, featureIndex, corpus).documents : [];
  return { corpus, vectorizer: fitVectorizer(runtime, spec, { featureIndex, documents, settings: SETTINGS }) };
}

for (const name of VARIANT_NAMES) {
  t.test(name, async (t) => {
    const { corpus, vectorizer } = fitOnTexts(name);
    const transformCorpus = (fitted) => runtime.scope(() => vectorize(runtime, fitted, corpus).read());
    const vectors = transformCorpus(vectorizer);
    t.equal(vectors.rows, TEXTS.length);
    t.equal(vectors.columns, vectorizer.definition.countColumns(vectorizer));

    const decoded = decodeVectorizer(encodeVectorizer(vectorizer), name);
    t.equal(decoded.definition.name, vectorizer.definition.name, "no other family decodes its record");
    t.strictSame(transformCorpus(decoded), vectors);

    const size = { rowCount: 100, minDf: 3, getTrainingTotal: () => 1e5, getFittingTotal: () => 1e5 };
    assertAbove(t, estimateVectorizerCost(name, size, SETTINGS).valueCount, 0);
  });
}

t.test("variant names are unique, and each also has a +meta form", async (t) => {
  t.strictSame(
    VECTOR_NAMES.filter((name) => !/^meta|covariates|external/.test(name)),
    VARIANT_NAMES.flatMap((name) => [name, `${name}+meta`]),
  );
  t.throws(() => parseVectorName("tfidf-3"), /Unknown vector name "tfidf-3"/);
});

t.test("the glossary explains only the suffixes of the given names", async (t) => {
  const getTerms = (names) => describeVectorSuffixes(names).map(({ term }) => term);
  t.strictSame(getTerms(["atn-1+meta", "bow-12"]), ["-1, -2, -12", "+meta"]);
  t.strictSame(getTerms(["dm-hs"]), ["-hs, -ns"]);
});

t.test("a setting is in use only if a valid name's family reads it", async (t) => {
  t.equal(usesVectorizerSetting(["tfidf-1", "dm-typo"], "doc2vec"), false);
  t.equal(usesVectorizerSetting(["tfidf-1", "dbow-ns+meta"], "doc2vec"), true);
});

t.test("a record of an unknown family is rejected", async (t) => {
  const record = { ...encodeVectorizer(fitOnTexts("bow-1").vectorizer), weighting: "unknown" };
  t.throws(() => decodeVectorizer(record, "m.tenkay"), /m\.tenkay uses a vectorizer .* Upgrade tenkay/);
});
