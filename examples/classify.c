// Trains a logistic regression on text and prints scores, using core.wasm translated to C by wasm2c. See README.md.
// usage: classify SENTENCES
// Lines that start with + or - train the model. Lines that start with ? must come last, and are scored.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core.h"

enum {
  ABI_VERSION = 1,
  PAGE_BYTES = 65536,
  MAX_PAGES = 65536,
  // Arrays are aligned to 64 bytes, and a text must be followed by 80 zero bytes.
  ALIGNMENT = 64,
  PADDING = 80,
  MAX_WORDS = 1 << 16,
  MAX_LINES = 1 << 16,
  LOGISTIC_LOSS = 2,
  COST = 10,
};

// The module's imports.
struct w2c_env {
  wasm_rt_memory_t memory;
};

wasm_rt_memory_t *w2c_env_memory(struct w2c_env *env) { return &env->memory; }

static struct w2c_env env;
static w2c_core core;
static u32 heap_top;

#define CALL(name, ...) w2c_core_##name(&core, ##__VA_ARGS__)
// Converts a module pointer to a C array, which is valid until the next allocation.
#define ARRAY(type, pointer) ((type *)(env.memory.data + (pointer)))

typedef struct {
  char *text;
  u32 entries, length;
} Line;

// The five 32-bit fields that describe a matrix to the module.
typedef struct {
  u32 row_count, column_count, offsets, indices, values;
} Matrix;

typedef struct {
  u32 weights;
  f64 intercept;
} Model;

static void fail(const char *message) {
  fprintf(stderr, "%s\n", message);
  exit(1);
}

// A bump allocator. Nothing is freed, so every new array is zero-filled.
static u32 allocate(u64 bytes) {
  u32 pointer = (heap_top + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  u64 end = pointer + bytes + PADDING, pages = end / PAGE_BYTES + 1;
  if (pages > env.memory.pages && wasm_rt_grow_memory(&env.memory, pages - env.memory.pages) == (u64)-1) {
    fail("Out of memory.");
  }
  heap_top = end;
  return pointer;
}

static u32 copy(const void *data, u32 bytes) {
  u32 pointer = allocate(bytes);
  memcpy(ARRAY(u8, pointer), data, bytes);
  return pointer;
}

// Counts each line's words, numbered by first occurrence. Returns the vocabulary size of the training lines.
static u32 count_words(Line *lines, u32 row_count, u32 training_count) {
  u32 table = allocate(CALL(runTableBytes, MAX_WORDS));
  CALL(runTableInit, table, MAX_WORDS);
  u32 counters = allocate(4 * MAX_WORDS), order = allocate(4 * (MAX_WORDS + 1)), column_count = 0;
  for (u32 row = 0; row < row_count; row++) {
    u32 bytes = strlen(lines[row].text), ids = allocate(4 * (bytes / 2 + 8));
    s32 word_count = CALL(tokenize, table, copy(lines[row].text, bytes), bytes, ids);
    if (word_count < 0) fail("The input has more than MAX_WORDS distinct words.");
    if (row < training_count) column_count = CALL(runTableSize, table);
    lines[row].entries = allocate(4 * word_count);
    lines[row].length = CALL(countTerms, ids, word_count, counters, order, lines[row].entries);
  }
  return column_count;
}

// Builds a sparse tf-idf matrix, using the vocabulary and idf of the first `training_count` rows.
static Matrix build_tf_idf(const Line *lines, u32 row_count, u32 column_count, u32 training_count) {
  u32 frequencies = allocate(4 * column_count), idf = allocate(4 * column_count);
  u32 column_by_word = allocate(4 * MAX_WORDS), entry_bytes = 0;
  for (u32 row = 0; row < training_count; row++) {
    CALL(addFrequencies, lines[row].entries, lines[row].length, frequencies);
  }
  for (u32 word = 0; word < column_count; word++) {
    ARRAY(f32, idf)[word] = CALL(log, (1.0 + training_count) / (1.0 + ARRAY(s32, frequencies)[word])) + 1;
  }
  for (u32 word = 0; word < MAX_WORDS; word++) ARRAY(s32, column_by_word)[word] = word < column_count ? (s32)word : -1;
  for (u32 row = 0; row < row_count; row++) entry_bytes += 4 * lines[row].length;
  Matrix x = {row_count, column_count, allocate(4 * (row_count + 1)), allocate(entry_bytes), allocate(entry_bytes)};
  for (u32 row = 0; row < row_count; row++) {
    u32 start = ARRAY(u32, x.offsets)[row], indices = x.indices + 4 * start, values = x.values + 4 * start;
    u32 entry_count = CALL(selectTerms, lines[row].entries, lines[row].length, column_by_word, indices, values);
    CALL(weighTfIdf, indices, values, entry_count, idf);
    ARRAY(u32, x.offsets)[row + 1] = start + entry_count;
  }
  return x;
}

// Fits the model to the first `row_count` rows.
static Model fit_logistic_regression(Matrix x, const Line *lines, u32 row_count) {
  x.row_count = row_count;
  u32 matrix = copy(&x, sizeof x), beta = allocate(8 * row_count);
  u32 norms = allocate(8 * row_count), minima = allocate(4 * row_count);
  CALL(measureRows, 0, 0, 1, matrix, norms, minima);
  u32 targets = allocate(8 * row_count), costs = allocate(8 * row_count);
  for (u32 row = 0; row < row_count; row++) {
    ARRAY(f64, targets)[row] = lines[row].text[0] == '+' ? 1 : -1;
    ARRAY(f64, costs)[row] = COST;
  }
  // Every centre gives the same model, and the origin needs no computation.
  u32 centre = allocate(8 * x.column_count), centre_products = allocate(8 * row_count);
  u32 solver = allocate(CALL(descentWorkspaceBytes, row_count, x.column_count));
  CALL(descentInit, solver, matrix, LOGISTIC_LOSS, 0, targets, costs, beta, centre, centre_products, norms);
  while (CALL(descentStep, solver)) {
    if (CALL(descentPasses, solver) > 1000) fail("The solver did not converge in 1000 passes.");
  }
  u32 weights = allocate(8 * x.column_count);
  return (Model){weights, CALL(descentWeights, solver, weights)};
}

int main(int argc, char **argv) {
  FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
  if (!file) fail("Usage: classify SENTENCES, where SENTENCES is a readable file.");
  static Line lines[MAX_LINES + 1];
  u32 row_count = 0, training_count = 0;
  for (size_t size = 0; getline(&lines[row_count].text, &size, file) > 0; size = 0) {
    if (row_count == MAX_LINES) fail("The input has more than MAX_LINES lines.");
    training_count += lines[row_count++].text[0] != '?';
  }

  wasm_rt_init();
  wasm_rt_allocate_memory(&env.memory, 2, MAX_PAGES, false, PAGE_BYTES);
  wasm2c_core_instantiate(&core, &env);
  if (CALL(abiVersion) != ABI_VERSION) fail("The module's ABI version differs from ABI_VERSION.");
  heap_top = CALL(heapBase);

  Matrix x = build_tf_idf(lines, row_count, count_words(lines, row_count, training_count), training_count);
  Model model = fit_logistic_regression(x, lines, training_count);
  u32 scores = allocate(8 * row_count);
  CALL(multiplyRows, 0, 0, 1, copy(&x, sizeof x), model.weights, scores);
  for (u32 row = training_count; row < row_count; row++) {
    printf("%.6f %s", ARRAY(f64, scores)[row] + model.intercept, lines[row].text);
  }
}
