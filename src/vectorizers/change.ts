import type { WasmRuntime } from "../wasm/runtime.ts";
import { compareRowPairs } from "../wasm/text/similarity.ts";
import { type CountedBatch, selectAllRows } from "../text/count.ts";
import { CHANGE_SIGNAL_NAMES, CHANGE_SIGNALS, type ChangeSignalName } from "./change-signals.ts";
import { buildFeatureIndex } from "./feature-index.ts";
import { RAW_COUNTS, buildTermMatrix } from "./term-matrix.ts";
import { fitVocabulary } from "./vocabulary.ts";

export type ChangeScores = Record<ChangeSignalName, number>;

/** Computes every change signal for documents 0 and 1, 2 and 3, and so on. They are NaN if either is empty. */
export function computeTextChanges(core: WasmRuntime, batch: CountedBatch): ChangeScores[] {
  const corpus = [selectAllRows(batch)];
  const featureIndex = buildFeatureIndex(core, fitVocabulary(core, corpus, 1), "1");
  return core
    .scope(() => compareRowPairs(buildTermMatrix(core, featureIndex, RAW_COUNTS, corpus)))
    .map((similarities) => {
      const entries = CHANGE_SIGNAL_NAMES.map((name) => [name, CHANGE_SIGNALS[name].computeChange(similarities)]);
      return Object.fromEntries(entries) as ChangeScores;
    });
}
