import t from "tap";
import { WasmRuntime } from "#src/wasm/runtime.ts";
import { createLocalExecutor } from "#src/execution/local-executor.ts";
import { parseStudy } from "#src/study/file/parse.ts";
import { executeStudy } from "#src/study/pipeline.ts";
import { previewStudy } from "#src/study/preview.ts";
import { estimateFitResources } from "#src/study/resources/fit-resources.ts";
import { diskFiles } from "#src/node/disk-files.ts";
import { assertAbove, assertAtLeast, assertAtMost, assertBelow, assertBetween } from "../support/assertions.js";
import { createTempDirectory, QUICK_DOC2VEC, generateSmallMarket, formatStudyFile } from "../support/studies.js";

const MAIN_THREAD_BYTES = 150e6;
const WORKER_BYTES = 120e6;

const path = `${createTempDirectory(generateSmallMarket())}/study.yaml`;

function createStudy(overrides) {
  const settings = { outcome: "return", tune: "none", doc2vec: QUICK_DOC2VEC, checks: { placebos: 0 }, ...overrides };
  return { settings: parseStudy(formatStudyFile(settings), path), path, files: diskFiles };
}

const estimateStudy = async (study) => (await previewStudy(study, { threads: 1, memory: 4e9 })).estimate;

/** Runs `study`, and returns the largest memory per task that the scheduler requests from the executor. */
async function measureScheduledBytes(study) {
  const requests = [];
  /** @type {import("#src/execution/executor.ts").Executor} */
  const executor = {
    ...createLocalExecutor(new WasmRuntime(), diskFiles),
    resizePool: async (_, bytes) => void requests.push(bytes),
  };
  await executeStudy(study, executor);
  return Math.max(...requests);
}

const STUDIES = {
  "strict timing": { vectors: ["dbow-ns"] },
  "as-published timing": { vectors: ["dbow-ns"], timing: "as-published" },
  "a look-ahead comparison": { vectors: ["dbow-ns"], checks: { placebos: 0, lookAhead: true } },
  "a baseline": { vectors: ["tfidf-1"], checks: { placebos: 0, baseline: true } },
};

for (const [name, overrides] of Object.entries(STUDIES)) {
  t.test(`check and the scheduler estimate the same memory with ${name}`, async (t) => {
    const study = createStudy(overrides);
    // The constant overheads are subtracted, since they would hide any difference on a market this small.
    const checkedBytes = (await estimateStudy(study)).bytes - MAIN_THREAD_BYTES - WORKER_BYTES;
    const scheduledBytes = (await measureScheduledBytes(study)) - WORKER_BYTES;
    assertBetween(t, checkedBytes / scheduledBytes, 0.97, 1.03);
  });
}

t.test("an as-published vocabulary is estimated on the documents of all years", async (t) => {
  const strict = await estimateStudy(createStudy({ vectors: ["tfidf-2"] }));
  const asPublished = await estimateStudy(createStudy({ vectors: ["tfidf-2"], timing: "as-published" }));
  assertAbove(t, asPublished.bytes, strict.bytes);
});

t.test("a fit stays within the memory budget, or is rejected with its size", async (t) => {
  const ROW_COUNT = 16_500;
  function estimateFit({ scoredCount = 3300, bigramCount = 9e7, minDf = 0.005, models, budgetBytes = 5.5e9 } = {}) {
    const fold = { year: 2015, train: new Array(ROW_COUNT), scored: new Array(scoredCount) };
    const spec = { section: "mda", fold, vectorizerRows: fold.train, vectors: "tfidf-2", vectorizerName: "tfidf-2" };
    return estimateFitResources(
      { ...spec, models: models ?? ["logistic", "rbf-svm"] },
      { getTotalCount: (_, kind) => (kind === "pairs" ? 3e7 : bigramCount), numericColumnCount: 0 },
      createStudy({ text: { minDf } }).settings,
      budgetBytes,
    );
  }
  assertAtLeast(
    t,
    estimateFit().cacheBytes,
    4 * ROW_COUNT ** 2,
    "the whole Gram matrix is cached at the thesis's size",
  );
  assertAtMost(t, estimateFit({ budgetBytes: 3.2e9 }).bytes, 3.2e9);
  assertBelow(t, estimateFit({ budgetBytes: 3.2e9 }).cacheBytes, estimateFit().cacheBytes);
  t.equal(estimateFit({ models: ["naive-bayes"] }).cacheBytes, 0);
  t.throws(
    () => estimateFit({ budgetBytes: 1e9 }),
    /Test year 2015 \(mda, tfidf-2\) trains on 16500 documents .* budget is 1.0 GB. Raise --memory/,
  );
  for (const overrides of [{ bigramCount: 4e8 }, { scoredCount: 1e5 }, { minDf: 1 }]) {
    t.throws(
      () => estimateFit({ ...overrides, budgetBytes: 1e12 }),
      /WebAssembly memory, and the limit is 4.3 GB/,
      JSON.stringify(overrides),
    );
  }
});
