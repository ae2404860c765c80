// Checks the study against the files whenever either changes, as `tenkay check` does.
import { batch, effect, signal } from "@preact/signals";
import { TenkayError } from "../../util/errors.ts";
import { parseStudy } from "../../study/file/parse.ts";
import { withEngine } from "../engine/engine.ts";
import { prefetchFiles } from "../files/prefetch.ts";
import type { CheckResult } from "../workers/check.ts";
import type { Resources } from "../workers/executor.ts";
import { describeError, isMemoryBudgetMessage } from "./describe-error.ts";
import { study, updateDraft } from "./design.ts";
import { readableFiles } from "./files.ts";
import { isRunning, type PreparedStudy, startJob } from "./job.ts";
import { resources } from "./resources.ts";
import { dataProfile, scanState } from "./scan.ts";
import { listUsableOutcomes } from "./suggestions.ts";

/** Longer than the interval between keystrokes. */
const DEBOUNCE_MS = 250;

/** The previous inputs and result stay visible during a check. */
export interface CheckState extends CheckResult {
  status: "idle" | "checking" | "ready" | "failed";
}

export const check = signal<CheckState>({ status: "idle" });

async function runCheck(
  { files, yaml, path }: PreparedStudy,
  budget: Resources,
  signal: AbortSignal,
): Promise<CheckResult> {
  await new Promise((resolve) => setTimeout(resolve, DEBOUNCE_MS));
  const settings = parseStudy(yaml, path);
  return withEngine((engine) => engine.check({ settings, path }, budget), { files, signal });
}

/**
 * If the files of an unedited draft are readable but give no sample for its outcome, moves the draft to the next
 * suggested outcome. Returns whether it did.
 */
function rejectDraftOutcome({ inputs, errorMessage }: CheckResult): boolean {
  const profile = dataProfile.value;
  const [outcome, nextOutcome] = listUsableOutcomes(profile);
  if (!study.value?.isDraft || study.value.isEdited || !nextOutcome) return false;
  if (!inputs || !errorMessage || isMemoryBudgetMessage(errorMessage)) return false;
  batch(() => {
    dataProfile.value = { ...profile, rejectedOutcomes: { ...profile.rejectedOutcomes, [outcome]: errorMessage } };
    updateDraft();
  });
  return true;
}

function publishResult(checked: CheckResult): void {
  if (rejectDraftOutcome(checked)) return;
  const errorMessage = checked.errorMessage && describeError(new TenkayError(checked.errorMessage));
  check.value = { ...checked, errorMessage, status: errorMessage ? "failed" : "ready" };
}

export function watchStudy(): void {
  effect(() => {
    if (!study.value) return void (check.value = { status: "idle" });
    const { inputs, result } = check.peek();
    check.value = { status: "checking", inputs, result };
    // The scan may change the study.
    if (scanState.value.isBusy) return;
    const controller = new AbortController();
    const { signal } = controller;
    runCheck({ ...study.value, files: readableFiles.value }, resources.value, signal).then(
      (checked) => signal.aborted || publishResult(checked),
      (error: unknown) => signal.aborted || (check.value = { status: "failed", errorMessage: describeError(error) }),
    );
    return () => controller.abort();
  });
}

export const isPrefetching = signal(false);

export function watchDocuments(): void {
  effect(() => {
    const { status, result } = check.value;
    if (!result || status !== "ready" || isRunning.value) return;
    const controller = new AbortController();
    const { signal } = controller;
    isPrefetching.value = true;
    void prefetchFiles(readableFiles.peek(), result.documents, signal).then(
      () => signal.aborted || (isPrefetching.value = false),
    );
    return () => (controller.abort(), void (isPrefetching.value = false));
  });
}

/** Resolves to the study once no check is pending. */
async function waitForCheckedStudy(): Promise<PreparedStudy> {
  const { promise, resolve } = Promise.withResolvers<CheckState>();
  const unsubscribe = check.subscribe((state) => state.status === "checking" || resolve(state));
  const { result, errorMessage = "There is no study to run." } = await promise;
  unsubscribe();
  if (!result || !study.value) throw new TenkayError(errorMessage);
  return { yaml: study.value.yaml, path: study.value.path, files: readableFiles.value, estimate: result.estimate };
}

export function startStudyJob(): void {
  startJob({ isDemo: false, prepare: waitForCheckedStudy });
}
