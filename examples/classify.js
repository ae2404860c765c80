// Trains a logistic regression on text and prints scores, using only core.wasm and @assemblyscript/loader.
// usage: node classify.js SENTENCES
// Lines that start with + or - train the model. Lines that start with ? must come last, and are scored.
import { instantiate } from "@assemblyscript/loader";
import { readFileSync } from "node:fs";

const ABI_VERSION = 1;
const PAGE_BYTES = 65_536;
/** Arrays are aligned to 64 bytes, and a text must be followed by 80 zero bytes. */
const [ALIGNMENT, PADDING] = [64, 80];
const MAX_WORDS = 1 << 16;
const LOGISTIC_LOSS = 2;
const COST = 10;

const memory = new WebAssembly.Memory({ initial: 2, maximum: 65_536 });
const binary = readFileSync(new URL(import.meta.resolve("tenkay/core.wasm")));
const { exports: core } = await instantiate(binary, { env: { memory } });
if (core.abiVersion() !== ABI_VERSION)
  throw new Error(`Expected ABI version ${ABI_VERSION}, got ${core.abiVersion()}.`);

let heapTop = core.heapBase();

/** A bump allocator. Nothing is freed, so every new array is zero-filled. */
function allocate(bytes) {
  const pointer = Math.ceil(heapTop / ALIGNMENT) * ALIGNMENT;
  heapTop = pointer + bytes + PADDING;
  if (heapTop > memory.buffer.byteLength) memory.grow(Math.ceil((heapTop - memory.buffer.byteLength) / PAGE_BYTES));
  return pointer;
}

function copy(array) {
  const pointer = allocate(array.byteLength);
  new array.constructor(memory.buffer, pointer, array.length).set(array);
  return pointer;
}

/** Counts each text's words. Ids are assigned in order of first occurrence, so the training words come first. */
function countWords(texts, trainingCount) {
  const table = allocate(core.runTableBytes(MAX_WORDS));
  core.runTableInit(table, MAX_WORDS);
  const [counters, order] = [allocate(4 * MAX_WORDS), allocate(4 * (MAX_WORDS + 1))];
  let columnCount = 0;
  const counts = texts.map((text, row) => {
    const bytes = new TextEncoder().encode(text);
    const ids = allocate(4 * (Math.floor(bytes.length / 2) + 8));
    const wordCount = core.tokenize(table, copy(bytes), bytes.length, ids);
    if (wordCount < 0) throw new Error(`There are more than ${MAX_WORDS} distinct words.`);
    if (row < trainingCount) columnCount = core.runTableSize(table);
    const entries = allocate(4 * wordCount);
    return { entries, length: core.countTerms(ids, wordCount, counters, order, entries) };
  });
  return { counts, columnCount };
}

/** Returns the pointers of a sparse tf-idf matrix, using the vocabulary and idf of the first `trainingCount` rows. */
function buildTfIdf({ counts, columnCount }, trainingCount) {
  const frequencies = allocate(4 * columnCount);
  for (const { entries, length } of counts.slice(0, trainingCount)) core.addFrequencies(entries, length, frequencies);
  const computeIdf = (frequency) => core.log((1 + trainingCount) / (1 + frequency)) + 1;
  const idf = copy(Float32Array.from(new Int32Array(memory.buffer, frequencies, columnCount), computeIdf));
  const columnByWord = copy(new Int32Array(MAX_WORDS).map((_, word) => (word < columnCount ? word : -1)));
  const entryBytes = 4 * counts.reduce((total, { length }) => total + length, 0);
  const [indices, values, offsets] = [allocate(entryBytes), allocate(entryBytes), [0]];
  for (const { entries, length } of counts) {
    const start = offsets.at(-1);
    const row = [indices + 4 * start, values + 4 * start];
    const entryCount = core.selectTerms(entries, length, columnByWord, ...row);
    core.weighTfIdf(...row, entryCount, idf);
    offsets.push(start + entryCount);
  }
  return [copy(Int32Array.from(offsets)), indices, values];
}

function fitLogisticRegression(matrix, columnCount, labels) {
  const rowCount = labels.length;
  const [beta, norms, minima] = [allocate(8 * rowCount), allocate(8 * rowCount), allocate(4 * rowCount)];
  core.measureRows(0, 0, 1, matrix, norms, minima);
  const [targets, costs] = [copy(Float64Array.from(labels)), copy(new Float64Array(rowCount).fill(COST))];
  // Every centre gives the same model, and the origin needs no computation.
  const [centre, centreProducts] = [allocate(8 * columnCount), allocate(8 * rowCount)];
  const solver = allocate(core.descentWorkspaceBytes(rowCount, columnCount));
  core.descentInit(solver, matrix, LOGISTIC_LOSS, 0, targets, costs, beta, centre, centreProducts, norms);
  while (core.descentStep(solver))
    if (core.descentPasses(solver) > 1000) throw new Error("The solver did not converge in 1000 passes.");
  const weights = allocate(8 * columnCount);
  return { weights, intercept: core.descentWeights(solver, weights) };
}

const lines = readFileSync(process.argv[2], "utf8").trimEnd().split("\n");
const labels = lines.filter((line) => line[0] !== "?").map((line) => (line[0] === "+" ? 1 : -1));
const corpus = countWords(lines, labels.length);
const layout = buildTfIdf(corpus, labels.length);
const describeFirstRows = (rowCount) => copy(Uint32Array.of(rowCount, corpus.columnCount, ...layout));

const { weights, intercept } = fitLogisticRegression(describeFirstRows(labels.length), corpus.columnCount, labels);
const scores = allocate(8 * lines.length);
core.multiplyRows(0, 0, 1, describeFirstRows(lines.length), weights, scores);
for (const [row, score] of new Float64Array(memory.buffer, scores, lines.length).entries()) {
  if (row >= labels.length) console.log((score + intercept).toFixed(6), lines[row]);
}
