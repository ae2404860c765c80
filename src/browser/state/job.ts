// The running study, or the last one that ran.
import { computed, signal } from "@preact/signals";
import { proxy } from "comlink";
import type { Progress } from "../../util/progress.ts";
import type { StudyEstimate } from "../../study/resources/study-estimate.ts";
import { parseStudy } from "../../study/file/parse.ts";
import type { StudySettings } from "../../study/settings.ts";
import { cache, withEngine } from "../engine/engine.ts";
import type { DroppedFiles } from "../files/dropped-files.ts";
import type { StudyText } from "./database.ts";
import { describeError } from "./describe-error.ts";
import { resources } from "./resources.ts";
import { navigate, route } from "./route.ts";
import { createRunName, saveRun } from "./runs.ts";
import { parseStudyData } from "./study-text.ts";
import { type StageProgress, withProgress } from "./time-left.ts";

export interface PreparedStudy extends StudyText {
  files: DroppedFiles;
  estimate?: StudyEstimate;
}

export interface JobRequest {
  isDemo: boolean;
  prepare(signal: AbortSignal): Promise<PreparedStudy>;
}

export interface Job {
  request: JobRequest;
  status: "running" | "finished" | "cancelled" | "failed";
  /** Set once the job has finished. */
  runId?: string;
  isReportOpened?: boolean;
  stages: StageProgress[];
  plan: StudyEstimate["stages"];
  errorMessage?: string;
  cancel: () => void;
}

export const job = signal<Job | undefined>(undefined);

export const isRunning = computed(() => job.value?.status === "running");

export const getClockSeconds = (): number => performance.now() / 1000;

function updateJob(change: Partial<Job>): void {
  job.value = { ...(job.value as Job), ...change };
}

/** Every year's model is saved, to explain the holdings that it selected. */
export const DEFAULT_SAVE_MODELS = "all";

function parseAppSettings({ yaml, path }: StudyText): StudySettings {
  return { ...parseStudy(yaml, path), saveModels: parseStudyData(yaml)?.saveModels ?? DEFAULT_SAVE_MODELS };
}

async function executeJob(request: JobRequest, signal: AbortSignal): Promise<void> {
  const startTime = getClockSeconds();
  const reportProgress = (progress: Progress): void => {
    if (!signal.aborted && job.value)
      updateJob({ stages: withProgress(job.value.stages, progress, getClockSeconds()) });
  };
  const stage = request.isDemo ? "Simulating a market" : "Checking the study";
  reportProgress({ stage, done: 0, total: 1 });
  const { files, estimate, yaml, path } = await request.prepare(signal);
  signal.throwIfAborted();
  reportProgress({ stage, done: 1, total: 1 });
  updateJob({ plan: estimate?.stages ?? [] });
  const settings = parseAppSettings({ yaml, path });

  await withEngine(
    async (engine) => {
      const { models, ...results } = await engine.run({ settings, path }, resources.value, proxy(reportProgress));
      const id = crypto.randomUUID().slice(0, 8);
      const times = { finished: Date.now(), seconds: getClockSeconds() - startTime };
      const run = {
        ...results,
        ...times,
        id,
        name: createRunName(results.name),
        settings,
        yaml,
        path,
        isDemo: request.isDemo,
      };
      // The report is shown while the holdings' filings are still being compressed.
      const filings = engine.packFilings();
      void saveRun({ run, models, filings });
      if (route.value[0] === "running") location.replace(`#/runs/${id}`);
      updateJob({ status: "finished", runId: id });
      await Promise.allSettled([filings]);
      if (!isRunning.value) cache.evictUnused();
    },
    { files, signal },
  );
}

export function markReportOpened(runId: string): void {
  if (job.value?.runId === runId) updateJob({ isReportOpened: true });
}

export function startJob(request: JobRequest): void {
  navigate("running");
  if (isRunning.value) return;
  const controller = new AbortController();
  const cancel = (): void => {
    controller.abort();
    updateJob({ status: "cancelled" });
  };
  job.value = { request, status: "running", stages: [], plan: [], cancel };
  executeJob(request, controller.signal).catch((error: unknown) => {
    if (controller.signal.aborted) return;
    // Frees memory, in case the job ran out of it.
    cache.clear();
    updateJob({ status: "failed", errorMessage: describeError(error) });
  });
}
