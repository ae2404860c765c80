import { TenkayError } from "../../util/errors.ts";
import { getDefaultRuntime } from "../../wasm/runtime.ts";
import type { DenseData } from "../../wasm/matrix.ts";
import { stackRows, getDenseRow } from "../../vectorizers/dense.ts";
import { requireKnownKeys } from "../validation.ts";
import { splitIntoBatches, type Texts } from "./words.ts";

export interface MetaOptions {
  /** Word lists by name, which replace all built-in lists. The tone feature needs "optimism" and "pessimism". */
  lists?: Record<string, string[]>;
}

/** For each text: ln(1 + count) of each word list, then tone and readability. There is nothing to fit. */
export async function metaFeatures(texts: Texts, options: MetaOptions = {}): Promise<DenseData & { names: string[] }> {
  requireKnownKeys(options, ["lists"], "metaFeatures");
  const metaModule = await import("../../text/meta-features.ts");
  const inputLists = options.lists ?? (await import("../../text/lexicons/built-in/index.ts")).getBuiltInLists();
  const lists: Record<string, string[]> = {};
  for (const [name, words] of Object.entries(inputLists)) {
    const isWordArray = Array.isArray(words) && words.every((word) => typeof word === "string");
    if (!isWordArray) throw new TenkayError(`The list "${name}" must be an array of words.`);
    lists[name] = words.map((word) => word.toLowerCase());
  }
  const rows: Float32Array[] = [];
  for (const batch of splitIntoBatches(texts)) {
    const features = await metaModule.computeMetaFeatures(getDefaultRuntime(), batch, lists);
    for (const row of batch.keys()) rows.push(getDenseRow(features, row));
  }
  const names = metaModule.getMetaFeatureNames(lists);
  return { ...stackRows(rows, names.length), names };
}
