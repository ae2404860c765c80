import type { JSX } from "preact";
import { job } from "../state/job.ts";
import { buildHref, route } from "../state/route.ts";
import { Icon } from "./icon.tsx";

const PAGES = { study: "Study", runs: "Runs", score: "Score a filing", measure: "Measure" };

export function TopBar(): JSX.Element {
  const [current] = route.value;
  const status = current !== "running" && job.value?.status;
  const unopenedRunId = status === "finished" && !job.value?.isReportOpened && job.value?.runId;
  return (
    <header class="top-bar">
      <a class="brand" href={buildHref()}>
        <img src="icon.svg" alt="" width="26" height="26" />
        tenkay
      </a>
      <nav class="tabs" aria-label="Pages">
        {Object.entries(PAGES).map(([page, label]) => (
          <a href={buildHref(page)} aria-current={page === current ? "page" : undefined}>
            {label}
          </a>
        ))}
      </nav>
      {status === "running" && (
        <a class="busy" href={buildHref("running")}>
          <span class="spinner" />
          Running
        </a>
      )}
      {unopenedRunId && (
        <a class="badge found" href={buildHref("runs", unopenedRunId)}>
          The report is ready
        </a>
      )}
      {status === "failed" && (
        <a class="badge error" href={buildHref("running")}>
          The run failed
        </a>
      )}
      <span class="privacy soft">
        <Icon name="lock" />
        Your data stays on this computer
      </span>
    </header>
  );
}
