import type { JSX } from "preact";
import { type Job, job, startJob } from "../state/job.ts";
import { buildHref } from "../state/route.ts";
import { getRunName, runs } from "../state/runs.ts";
import { toFormMessage } from "../ui/form/messages.ts";
import { Notice } from "../ui/notice.tsx";
import { StageList, TimeLeft } from "../ui/run/stages.tsx";

const TITLES = { finished: "The run has finished", cancelled: "The run was cancelled", failed: "The run failed" };

/** A browser that runs out of memory may terminate the page silently, so only the reloaded page can report it. */
function Interrupted(): JSX.Element {
  const latestRun = runs.value?.at(0);
  return (
    <div class="empty">
      <h1>Nothing is running</h1>
      <p class="soft">
        A study that had not finished was stopped by a reload, or because the browser ran out of memory. Your design and
        your saved runs are safe.
      </p>
      {latestRun && (
        <p>
          The latest report is <a href={buildHref("runs", latestRun.id)}>{getRunName(latestRun)}</a>.
        </p>
      )}
      <div class="actions">
        <a class="button primary" href={buildHref("study")}>
          Set up a study
        </a>
        <a class="button" href={buildHref("runs")}>
          Saved runs
        </a>
      </div>
    </div>
  );
}

function Stopped({ job: { request, errorMessage, runId } }: { job: Job }): JSX.Element {
  if (runId) {
    return (
      <div class="actions">
        <a class="button primary" href={buildHref("runs", runId)}>
          Open the report
        </a>
      </div>
    );
  }
  return (
    <>
      {errorMessage && <Notice kind="error" text={toFormMessage(errorMessage)} />}
      <p class="soft">{errorMessage ? "Your saved runs are safe." : "Finished steps are not repeated."}</p>
      <div class="actions">
        <button class={errorMessage ? "" : "primary"} onClick={() => startJob(request)}>
          Run again
        </button>
        <a class={errorMessage ? "button primary" : "button"} href={request.isDemo ? buildHref() : buildHref("study")}>
          {request.isDemo ? "Back to the start" : "Back to the study"}
        </a>
      </div>
    </>
  );
}

export function RunningPage(): JSX.Element {
  if (!job.value) return <Interrupted />;
  const { status, request, cancel } = job.value;
  return (
    <div class="page narrow">
      <section class="card stack">
        {status === "running" ? (
          <header class="spread">
            <div>
              <h1>{request.isDemo ? "Running the demo" : "Running the study"}</h1>
              <TimeLeft job={job.value} />
            </div>
            <button onClick={cancel}>Cancel</button>
          </header>
        ) : (
          <h1>{TITLES[status]}</h1>
        )}
        <StageList job={job.value} />
        {status !== "running" && <Stopped job={job.value} />}
      </section>
    </div>
  );
}
