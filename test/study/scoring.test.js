import { readFileSync } from "node:fs";
import t from "tap";
import { sum } from "#src/util/collections.ts";
import { WasmRuntime } from "#src/wasm/runtime.ts";
import { deserializeStudyModel } from "#src/execution/saved-model.ts";
import { explainDocument } from "#src/study/scoring/explain.ts";
import { scoreDocuments } from "#src/study/scoring/score.ts";
import { findSection } from "#src/study/scoring/section.ts";
import { assertAbove, assertClose } from "../support/assertions.js";
import { createTempDirectory, QUICK_DOC2VEC, runStudyIn, generateSmallMarket } from "../support/studies.js";

const runtime = new WasmRuntime();
const encodeUtf8 = (text) => new TextEncoder().encode(text);
const market = generateSmallMarket({ firms: 120, years: 3 });
const directory = createTempDirectory(market);
const sumContributions = (items) => sum(items.map(({ contribution }) => contribution));

const STUDIES = [
  { outcome: "takeover", schedule: { trainYears: 2 }, models: ["logistic", "naive-bayes", "linear-svm", "rbf-svm"] },
  { outcome: "return", schedule: { firstTestYear: 2014 }, models: ["svr", "rank-svm", "three-class"] },
];
const COMMON_SETTINGS = {
  text: { words: "lemma", stopWords: "default", removeHeadings: true, removeTables: true },
  vectors: ["tfidf-12", "atn-1+meta", "dm-hs"],
  doc2vec: QUICK_DOC2VEC,
  tune: "none",
};

for (const study of STUDIES) {
  const { result, tables, store } = await runStudyIn(directory, { ...COMMON_SETTINGS, ...study });
  for (const { name, key, vectors, model } of result.models) {
    t.test(name, async (t) => {
      const saved = deserializeStudyModel(await store.get(key));
      const rows = tables.scores.rows.filter((row) => row.vectors === vectors && row.model === model).slice(3, 12);
      const sections = [];
      for (const { cik } of rows) {
        sections.push(
          (await findSection(runtime, "mda", async () => encodeUtf8(market[`filings/2014/${cik}.txt`]), name)).text,
        );
      }
      const documentScores = await scoreDocuments(runtime, saved, sections);
      t.strictSame(
        documentScores.map(({ score }) => score),
        rows.map(({ score }) => score),
        "the scores are identical to the run's",
      );

      const { score, base, terms, passages, approximate } = await explainDocument(runtime, saved, sections[0]);
      t.equal(score, rows[0].score);
      t.equal(approximate, model === "rbf-svm" || vectors === "dm-hs");
      if (approximate) return assertAbove(t, passages.filter(({ contribution }) => contribution !== 0).length, 0);
      assertClose(t, base + sumContributions(terms), score, 1e-5 * (1 + Math.abs(score)), "the terms sum to the score");
      if (vectors === "atn-1+meta") {
        const textContribution = sumContributions(terms.filter(({ term }) => !term.startsWith("[")));
        assertClose(
          t,
          sumContributions(passages),
          textContribution,
          1e-5 * (1 + Math.abs(textContribution)),
          "the passages sum to the contribution of the text columns",
        );
      }
    });
  }
}

t.test("a corrupt file, a newer format and another kind of file are rejected", async (t) => {
  const bytes = new Uint8Array(
    readFileSync(new URL("../fixtures/format-1/study-models/mda_tfidf-12_svr.tenkay", import.meta.url)),
  );
  const assertRejected = (invalidBytes, message) =>
    t.throws(() => deserializeStudyModel(invalidBytes, "m.tenkay"), message);
  for (const offset of [8, 20, bytes.length - 1])
    assertRejected(bytes.with(offset, bytes[offset] ^ 1), /m\.tenkay is damaged/);
  assertRejected(bytes.subarray(0, 500), /is damaged/);
  assertRejected(bytes.with(6, 3), /has format 3.*Upgrade tenkay/);
  assertRejected(encodeUtf8("cik,filed,path\n1,2,3\n"), /is not a study model/);
});
