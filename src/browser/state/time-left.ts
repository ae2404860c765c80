import { sum } from "../../util/collections.ts";
import type { Progress } from "../../util/progress.ts";
import type { StudyEstimate } from "../../study/resources/study-estimate.ts";

/** A stage that has started. Times are in seconds, on a common clock. */
export interface StageProgress extends Progress {
  startTime: number;
  /** When `done` last increased. */
  updateTime: number;
}

type PlannedStage = StudyEstimate["stages"][number];

export function withProgress(stages: StageProgress[], progress: Progress, now: number): StageProgress[] {
  const current = stages.at(-1);
  if (!current || progress.done === 0) return [...stages, { ...progress, startTime: now, updateTime: now }];
  return stages.with(-1, { ...current, ...progress, updateTime: now });
}

/** Returns each started stage's entry in `plan`, if any, and the entries that have not started. */
export function matchStagesToPlan(
  stages: Progress[],
  plan: PlannedStage[],
): { planned: (PlannedStage | undefined)[]; remaining: PlannedStage[] } {
  let remaining = plan;
  const planned = stages.map(({ stage }) => {
    const [entry, ...rest] = remaining;
    if (entry?.stage !== stage) return undefined;
    remaining = rest;
    return entry;
  });
  return { planned, remaining };
}

/**
 * Extrapolates the current stage from its own progress. Later stages take their planned time, scaled by the ratio of
 * elapsed to planned time so far.
 */
export function estimateRemainingSeconds(
  stages: StageProgress[],
  plan: PlannedStage[],
  now: number,
): number | undefined {
  const { planned, remaining } = matchStagesToPlan(stages, plan);
  const elapsedSeconds = sum(
    stages.map(({ startTime, updateTime }, index) => (planned[index] ? updateTime - startTime : 0)),
  );
  const plannedSeconds = sum(stages.map(({ done, total }, index) => ((planned[index]?.seconds ?? 0) * done) / total));
  // Adding one second to both terms keeps the ratio stable at the start.
  const slowdown = (elapsedSeconds + 1) / (plannedSeconds + 1);
  const current = stages.at(-1);
  if (!current) return undefined;
  const { done, total, startTime, updateTime } = current;
  const stageSeconds = done > 0 ? ((updateTime - startTime) * total) / done : slowdown * (planned.at(-1)?.seconds ?? 0);
  const remainingSeconds =
    Math.max(0, startTime + stageSeconds - now) + slowdown * sum(remaining.map(({ seconds }) => seconds));
  return remainingSeconds > 0 ? remainingSeconds : undefined;
}
