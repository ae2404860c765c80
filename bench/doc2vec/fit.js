// usage: node fit.js DIRECTORY VARIANT SEED THREADS
// Runs tenkay in a separate process, so that its memory can be measured. bench/peers/doc2vec.py does the same for
// gensim.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unpackBlob } from "#src/io/blob.ts";
import { deriveSeed } from "#src/util/random.ts";
import { WasmRuntime } from "#src/wasm/runtime.ts";
import { inferDocuments, trainDoc2Vec } from "#src/vectorizers/doc2vec-model.ts";
import { spawnPoolWorker } from "#src/node/spawn-pool-worker.ts";

const [directory, variant, seed, threads] = process.argv.slice(2);
const readCorpus = (name) => unpackBlob(readFileSync(join(directory, `${name}.bin`)));
const runtime = new WasmRuntime({ threadCount: Number(threads), spawn: spawnPoolWorker });

const start = performance.now();
const model = trainDoc2Vec(runtime, readCorpus("train"), variant, { seed: Number(seed) });
const trained = performance.now();
const inferenceCorpus = readCorpus("infer");
const seeds = inferenceCorpus.documents.map((_, row) => deriveSeed(Number(seed), row));
const vectors = inferDocuments(runtime, model, inferenceCorpus, seeds).values.read();
const inferred = performance.now();

writeFileSync(join(directory, `tenkay-${variant}-${seed}.f32`), vectors);
console.log(JSON.stringify({ train: (trained - start) / 1000, infer: (inferred - trained) / 1000 }));
