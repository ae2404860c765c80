import type { DEMO_STUDIES } from "../../study/demo/index.ts";
import { withEngine } from "../engine/engine.ts";
import type { StudyText } from "./database.ts";
import { type PreparedStudy, startJob } from "./job.ts";
import { describeError } from "./describe-error.ts";
import { importState, resetWorkspace } from "./workspace.ts";

async function prepareDemo(path: string, signal?: AbortSignal): Promise<PreparedStudy> {
  const files = await withEngine((engine) => engine.createDemoFiles(), { signal });
  return { files, path, yaml: new TextDecoder().decode(files.get(path)) };
}

/** Leaves the user's own files and study as they are. */
export function runDemo(path: keyof typeof DEMO_STUDIES): void {
  startJob({ isDemo: true, prepare: (signal) => prepareDemo(path, signal) });
}

/** Loads the demo's files into the workspace, with `text` or the demo's returns study. */
export async function openDemo(text?: StudyText): Promise<void> {
  importState.value = { isBusy: true };
  try {
    const demo = await prepareDemo("returns.yaml");
    resetWorkspace(demo.files, text ?? demo);
  } catch (error) {
    importState.value = { errorMessages: [describeError(error)] };
  }
}
