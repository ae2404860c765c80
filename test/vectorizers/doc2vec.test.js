import * as fc from "fast-check";
import assert from "node:assert/strict";
import t from "tap";
import { range, sum } from "#src/util/collections.ts";
import { Random } from "#src/util/random.ts";
import { WasmRuntime } from "#src/wasm/runtime.ts";
import { inferDocuments, trainDoc2Vec } from "#src/vectorizers/doc2vec-model.ts";
import { DOC2VEC_VARIANTS } from "#src/vectorizers/doc2vec-settings.ts";
import { computeKeepProbabilities, buildNoiseTable, buildHuffmanTree } from "#src/vectorizers/doc2vec-tables.ts";
import { spawnPoolWorker } from "#src/node/spawn-pool-worker.ts";
import { assertBelow } from "../support/assertions.js";
import { computeDotProduct, ReferenceNetwork, splitRows } from "../support/reference-doc2vec.js";
import { ViewDetachingRuntime } from "../support/view-detaching-runtime.js";
import { assertProperty } from "../support/properties.js";

const [TOPIC_COUNT, VOCABULARY_SIZE] = [4, 24];
const SETTINGS = { seed: 1, dimensions: 12, window: 1, subsampling: 0 };
const runtime = new ViewDetachingRuntime();
const threadedCore = new WasmRuntime({ threadCount: 3, spawn: spawnPoolWorker });
t.teardown(() => threadedCore.close());

/** Simulates a corpus in which document d has topic d % 4. A word depends on its predecessor, on the topic, or on neither. */
function simulateCorpus(documentCount, length, seed) {
  const random = new Random(seed);
  const documents = range(0, documentCount).map((document) => {
    let word = 0;
    return Uint16Array.from(range(0, length), () => {
      const [draw, randomWord] = [random.nextFloat(), random.nextInt(VOCABULARY_SIZE)];
      if (draw < 0.25) return (word = (word + 7) % VOCABULARY_SIZE);
      return (word = draw < 0.8 ? randomWord - (randomWord % TOPIC_COUNT) + (document % TOPIC_COUNT) : randomWord);
    });
  });
  return { documents, vocabularySize: VOCABULARY_SIZE };
}

function inferVectors(model, documents, seeds = [...documents.keys()], targetCore = runtime) {
  const values = targetCore.scope(() => inferDocuments(targetCore, model, { documents }, seeds).values.read());
  return splitRows(values, model.settings.dimensions);
}

const computeCosine = (a, b) => computeDotProduct(a, b) / Math.sqrt(computeDotProduct(a, a) * computeDotProduct(b, b));
const subtractVectors = (a, b) => Float64Array.from(a, (value, index) => value - b[index]);
const computeRelativeError = (actual, expected) =>
  Math.hypot(...subtractVectors(actual, expected)) / Math.hypot(...expected);

const trainingCorpus = simulateCorpus(40, 150, 1);
const testDocuments = simulateCorpus(8, 150, 2).documents;

for (const variant of DOC2VEC_VARIANTS) {
  t.test(variant, async (t) => {
    const model = trainDoc2Vec(runtime, trainingCorpus, variant, SETTINGS);
    const reference = new ReferenceNetwork(model);
    const vectors = inferVectors(model, testDocuments);

    t.strictSame(
      trainDoc2Vec(threadedCore, trainingCorpus, variant, SETTINGS),
      model,
      "the weights do not depend on the thread count",
    );
    t.notSame(
      trainDoc2Vec(runtime, trainingCorpus, variant, { ...SETTINGS, seed: 2 }).output,
      model.output,
      "the weights depend on the seed",
    );
    const mixedBatchVectors = inferVectors(
      model,
      [simulateCorpus(1, 2000, 3).documents[0], testDocuments[5], [], testDocuments[2]],
      [9, 5, 9, 2],
      threadedCore,
    );
    t.strictSame(
      mixedBatchVectors.slice(1),
      [vectors[5], new Float32Array(12), vectors[2]],
      "a vector does not depend on other documents",
    );

    const trainingVectors = inferVectors(model, trainingCorpus.documents);
    const findNearestTopic = (vector) =>
      trainingVectors.indexOf(
        trainingVectors.toSorted((a, b) => computeCosine(b, vector) - computeCosine(a, vector))[0],
      ) % TOPIC_COUNT;
    t.strictSame(
      vectors.map(findNearestTopic),
      [0, 1, 2, 3, 0, 1, 2, 3],
      "the nearest training document has the same topic",
    );

    const [longDocument] = simulateCorpus(1, 20_000, 4).documents;
    const inferWithRate = (rate) =>
      inferVectors({ ...model, settings: { ...model.settings, epochs: 1, rate } }, [longDocument])[0];
    const gradient = subtractVectors(inferWithRate(1e-7), inferWithRate(0)).map((delta) => delta / 1e-7);
    const tolerance = variant === "dm-ns" ? 0.1 : 0.01;
    assertBelow(
      t,
      computeRelativeError(gradient, reference.computeGradient(longDocument, inferWithRate(0))),
      tolerance,
      "relative error of the gradient",
    );

    const computeTestLoss = (network, getVector) =>
      sum(testDocuments.map((tokens, index) => network.computeLoss(tokens, getVector(tokens, index))));
    const untrained = new ReferenceNetwork({ ...model, output: model.output.map(() => 0) });
    const retrainedReference = new ReferenceNetwork(model);
    const random = new Random(5);
    retrainedReference.train(trainingCorpus.documents, () => random.nextFloat());
    const losses = [
      computeTestLoss(reference, (_, index) => vectors[index]),
      computeTestLoss(reference, (tokens) => reference.infer(tokens)),
      computeTestLoss(retrainedReference, (tokens) => retrainedReference.infer(tokens)),
    ];
    const [actualGain, referenceInferenceGain, referenceTrainingGain] = losses.map(
      (loss) => computeTestLoss(untrained, () => vectors[0]) - loss,
    );
    assertBelow(
      t,
      1 - actualGain / referenceInferenceGain,
      0.05,
      "shortfall in loss reduction against reference inference",
    );
    assertBelow(
      t,
      1 - actualGain / referenceTrainingGain,
      0.05,
      "shortfall in loss reduction against reference training",
    );
  });
}

t.test("any corpus and settings give finite vectors, regardless of uninitialised memory", async (t) => {
  const generateInteger = (min, max) => fc.integer({ min, max });
  const cases = generateInteger(1, 40).chain((vocabularySize) =>
    fc.record({
      corpus: fc.record({
        vocabularySize: fc.constant(vocabularySize),
        documents: fc.array(fc.uint32Array({ max: vocabularySize - 1, maxLength: 90, size: "max" })),
      }),
      variant: fc.constantFrom(...DOC2VEC_VARIANTS),
      settings: fc.record({
        seed: generateInteger(0, 9),
        dimensions: generateInteger(1, 20),
        window: generateInteger(1, 40),
        negatives: generateInteger(1, 20),
        epochs: generateInteger(1, 5),
      }),
    }),
  );
  const assertFiniteAndDeterministic = ({ corpus, variant, settings }) => {
    const [afterZeroFill, afterOnesFill] = [0, 0xff].map((byte) => {
      runtime.scope(() => runtime.allocate(Uint8Array, 1 << 19).view.fill(byte));
      return inferVectors(trainDoc2Vec(runtime, corpus, variant, settings), corpus.documents).flatMap((row) => [
        ...row,
      ]);
    });
    assert.deepEqual(
      afterZeroFill.filter((value) => !Number.isFinite(value)),
      [],
    );
    assert.deepEqual(afterOnesFill, afterZeroFill);
  };
  await assertProperty(t, fc.property(cases, assertFiniteAndDeterministic), 150);
});

t.test("tokens after the 10,000th affect the vector", async (t) => {
  const model = trainDoc2Vec(runtime, trainingCorpus, "dm-hs", SETTINGS);
  const [first, second] = simulateCorpus(2, 10_000, 6).documents;
  const [combinedVector, ...halfVectors] = inferVectors(model, [
    Uint16Array.from([...first, ...second]),
    first,
    second,
  ]);
  for (const halfVector of halfVectors)
    assertBelow(t, computeCosine(combinedVector, halfVector), 0.9, "cosine similarity to one half");
});

t.test("bad input is rejected", async (t) => {
  t.throws(
    () => trainDoc2Vec(runtime, { ...trainingCorpus, vocabularySize: 5 }, "dm-hs", SETTINGS),
    /outside the vocabulary of 5/,
  );
  t.throws(
    () => trainDoc2Vec(runtime, trainingCorpus, "dm-hs", { seed: 1, window: 0.5 }),
    /window is 0.5. It must be an integer/,
  );
  t.throws(
    () =>
      inferVectors(
        trainDoc2Vec(runtime, trainingCorpus, "dm-ns", { ...SETTINGS, rate: 1, negatives: 100 }),
        testDocuments,
      ),
    /diverged/,
  );
});

t.test("the tables follow word2vec's rules", async (t) => {
  const counts = Uint32Array.of(45, 13, 12, 16, 9, 5);
  const { pathStarts } = buildHuffmanTree(counts);
  t.strictSame(
    [...counts.keys()].map((word) => pathStarts[word + 1] - pathStarts[word]),
    [1, 3, 3, 3, 4, 4],
  );

  const { aliasThresholds, aliases } = buildNoiseTable(counts, 5);
  const sampledShares = aliasThresholds.map(
    (cut, word) =>
      Math.min(1, cut) +
      sum(aliasThresholds.map((other, index) => (aliases[index] === word ? Math.max(0, 1 - other) : 0))),
  );
  const powers = [...counts].map((count) => count ** 0.75);
  assertBelow(
    t,
    computeRelativeError(
      sampledShares,
      powers.map((power) => (6 * power) / sum(powers)),
    ),
    1e-6,
    "relative error of the noise distribution",
  );
  assertBelow(
    t,
    computeRelativeError(computeKeepProbabilities(Uint32Array.of(900, 99, 1), 0.001), [
      1 / 30 + 1 / 900,
      99 ** -0.5 + 1 / 99,
      1,
    ]),
    1e-6,
    "relative error of the keep probabilities",
  );
});
