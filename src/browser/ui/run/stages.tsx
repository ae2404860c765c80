import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { getClockSeconds, type Job } from "../../state/job.ts";
import { matchStagesToPlan, estimateRemainingSeconds, type StageProgress } from "../../state/time-left.ts";
import { Icon } from "../icon.tsx";
import { formatDuration } from "../format.ts";

const TICK_MS = 500;

export function TimeLeft({ job: { stages, plan } }: { job: Job }): JSX.Element {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick(getClockSeconds()), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  const remainingSeconds = estimateRemainingSeconds(stages, plan, getClockSeconds());
  return (
    <p class="soft" role="timer">
      {formatDuration(getClockSeconds() - (stages[0]?.startTime ?? getClockSeconds()))} so far
      {remainingSeconds !== undefined &&
        `, about ${formatDuration(remainingSeconds)} left${plan.length > 0 ? "" : " in this step"}`}
    </p>
  );
}

function Stage({ progress, isActive }: { progress: StageProgress; isActive: boolean }): JSX.Element {
  const { stage, done, total, startTime, updateTime } = progress;
  const isDone = done === total;
  return (
    <li class={isDone ? "done" : "current"}>
      {isDone ? <Icon name="done" /> : <span class={isActive ? "spinner" : "dot"} />}
      <span>{stage}</span>
      <span class="soft">
        {isDone ? `${(updateTime - startTime).toFixed(1)} s` : total > 1 && `${done} of ${total}`}
      </span>
      {isActive && !isDone && total > 1 && <progress aria-label={stage} value={done} max={total} />}
    </li>
  );
}

export function StageList({ job: { stages, plan, status } }: { job: Job }): JSX.Element {
  return (
    <ol class={`stages ${status}`}>
      {stages.map((progress) => (
        <Stage progress={progress} isActive={status === "running"} />
      ))}
      {matchStagesToPlan(stages, plan).remaining.map(({ stage }) => (
        <li class="soft">
          <span class="dot" />
          <span>{stage}</span>
        </li>
      ))}
    </ol>
  );
}
