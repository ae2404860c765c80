import { deserializeStudyModel } from "../../execution/saved-model.ts";
import { serveInWorker } from "../worker-pool.ts";
import { type InputResult, scoreInputs, type ScoringJob } from "./score-inputs.ts";

export interface ScoringWorkerSettings {
  modelBytes: Uint8Array;
  job: ScoringJob;
}

export interface ScoringService {
  scoreInputs(): Promise<InputResult[]>;
}

serveInWorker(({ modelBytes, job }: ScoringWorkerSettings): ScoringService => ({
  scoreInputs: () => scoreInputs(deserializeStudyModel(modelBytes), job),
}));
