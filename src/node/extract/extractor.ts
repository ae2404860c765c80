import { isTenkayError, getErrorMessage } from "../../util/errors.ts";
import { getDefaultRuntime } from "../../wasm/runtime.ts";
import { extractFiling } from "../../filings/extract.ts";
import type { Section } from "../../filings/section.ts";
import { type CorpusEntry, writeSections } from "./corpus.ts";
import { type FilingInput, openInput } from "./inputs.ts";
import { formatJsonLines, formatItemSummary, type ItemSelector } from "./format.ts";

export interface ExtractSettings {
  items?: readonly ItemSelector[];
  jsonl?: boolean;
  out?: string;
  sections: readonly Section[];
}

export type ExtractResult = { output: string; entry?: CorpusEntry } | { error: string };

/** Extracts, writes and formats one filing, so that a worker returns only the output to print and the corpus rows. */
export async function extractInput(
  input: FilingInput,
  { items, jsonl, out, sections }: ExtractSettings,
): Promise<ExtractResult> {
  const { name } = input;
  try {
    const filing = await extractFiling(getDefaultRuntime(), await openInput(input), name);
    if (filing.text === "") return { error: `Cannot read ${name}: it contains no text. Copy or download it again.` };
    const entry = out === undefined ? undefined : writeSections(out, filing, sections, name);
    const output = jsonl ? formatJsonLines(name, filing, items) : entry ? "" : formatItemSummary(name, filing, items);
    return { output, entry };
  } catch (error) {
    return { error: isTenkayError(error) ? error.message : `Cannot read ${name}: ${getErrorMessage(error)}` };
  }
}
