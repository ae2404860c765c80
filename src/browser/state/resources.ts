import { signal } from "@preact/signals";
import { computeDefaultMemoryBudget } from "../../execution/worker-pool-executor.ts";
import type { Resources } from "../workers/executor.ts";

/** `deviceMemory` is in gigabytes, and only some browsers report it. */
const { hardwareConcurrency: threads, deviceMemory = 8 } = navigator as Navigator & { deviceMemory?: number };

export const resources = signal<Resources>({
  threads,
  memory: computeDefaultMemoryBudget(threads, deviceMemory * 1e9),
});
