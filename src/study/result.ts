import type { BacktestInput } from "../backtest/context.ts";
import type { Evaluation } from "../inference/evaluation.ts";
import type { InputFile } from "../io/input-file.ts";
import type { StoredModel } from "./plan/runs.ts";
import type { StudySettings } from "./settings.ts";

/** The provenance of a run. run-record-codec.ts writes it to run.json. */
export interface RunRecord {
  version: string;
  timing: StudySettings["timing"];
  settings: StudySettings;
  inputs: InputFile[];
  /** SHA-256 over the hashes of all documents in the samples. */
  documents: string;
  /** The duration of each stage, in seconds. */
  timings: Record<string, number>;
  warnings: string[];
}

export interface SavedModelFile extends StoredModel {
  /** The path relative to the output directory, such as "models/mda_tfidf-1_svr.tenkay". */
  name: string;
}

export interface StudyResult {
  record: RunRecord;
  backtest: BacktestInput;
  evaluation: Evaluation;
  /** The same study under the other timing, if `checks.lookAhead` is on. */
  otherTiming?: Evaluation;
  models: SavedModelFile[];
}
