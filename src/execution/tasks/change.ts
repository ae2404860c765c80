import { type ChangeScores, computeTextChanges } from "../../vectorizers/change.ts";
import { findDefect } from "../../filings/defects.ts";
import { countSections, type PreprocessingOptions } from "../../text/preprocessing.ts";
import { buildCacheKey, getOrCompute } from "../store.ts";
import { type DocumentRef, openDocuments } from "./documents.ts";
import type { TaskContext } from "./context.ts";

export interface ChangeTask {
  /** Each pair is a filing's section and the same section of the firm's previous filing. */
  pairs: [DocumentRef, DocumentRef][];
  preprocessing: PreprocessingOptions;
}

export async function runChangeTask(
  context: TaskContext,
  { pairs, preprocessing }: ChangeTask,
): Promise<ChangeScores[]> {
  const { hashes, contents } = await openDocuments(context, pairs.flat());
  return getOrCompute(context.store, await buildCacheKey("change", { hashes, recipe: preprocessing }), async () => {
    // A previous filing need not have passed the sample's filters. An empty text gives NaN.
    const texts = (await contents()).map((text) => (findDefect(text) ? new Uint8Array() : text));
    return computeTextChanges(context.core, await countSections(context.core, texts, preprocessing, {}));
  });
}
