import { serveInWorker } from "../worker-pool.ts";
import { extractInput, type ExtractSettings, type ExtractResult } from "./extractor.ts";
import type { FilingInput } from "./inputs.ts";

export interface ExtractService {
  extract(input: FilingInput): Promise<ExtractResult>;
}

serveInWorker((settings: ExtractSettings): ExtractService => ({ extract: (input) => extractInput(input, settings) }));
