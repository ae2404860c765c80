// The model that scores new filings.
import { signal } from "@preact/signals";
import type { ModelFile } from "./database.ts";

export interface ModelChoice {
  runId?: string;
  /** Without a year, the latest. */
  key?: Pick<ModelFile, "section" | "vectors" | "model"> & { year?: number };
  /** A model file from the user's disk. */
  file?: File;
}

/** The last choice, whether it was made in a report or on the scoring page. */
export const modelChoice = signal<ModelChoice>({});
