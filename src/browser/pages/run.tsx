import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { StoredRun } from "../state/database.ts";
import { openDemo } from "../state/demo.ts";
import { markReportOpened } from "../state/job.ts";
import { navigate, buildHref } from "../state/route.ts";
import { getRunName, runs } from "../state/runs.ts";
import { openStudyText } from "../state/design.ts";
import { files } from "../state/files.ts";
import { Busy } from "../ui/busy.tsx";
import { Downloads } from "../ui/run/downloads.tsx";
import { RenameButton } from "../ui/run/rename-button.tsx";
import { Report } from "../ui/run/report.tsx";
import { RunFacts } from "../ui/run/run-list.tsx";
import { SaveBadge, SaveFailure } from "../ui/run/saving.tsx";

function editRunStudy(run: StoredRun): void {
  if (run.isDemo && files.value.size > 0 && !confirm("Replace the files that you have added with the demo's?")) return;
  if (run.isDemo) void openDemo(run);
  else openStudyText(run);
  navigate("study");
}

export function RunPage({ id, tab }: { id: string; tab?: string }): JSX.Element {
  const [isPrintable, setPrintable] = useState(false);
  useEffect(() => markReportOpened(id), [id]);
  if (!runs.value) return <Busy text="Opening the run" />;
  const run = runs.value.find((other) => other.id === id);
  if (!run) {
    return (
      <div class="empty">
        <h1>This run is not here</h1>
        <p class="soft">It was deleted, or made in another browser. A run never leaves the browser that made it.</p>
        <a class="button primary" href={buildHref("runs")}>
          Saved runs
        </a>
      </div>
    );
  }
  const isReport = tab !== "downloads";
  return (
    <div class="run-page">
      <header class="run-head">
        <div>
          <h1>{getRunName(run)}</h1>
          <RunFacts run={run} />
        </div>
        <div class="actions">
          <SaveBadge id={id} />
          <nav class="switch" aria-label="This run">
            <a href={buildHref("runs", id)} aria-current={isReport ? "page" : undefined}>
              Report
            </a>
            <a href={buildHref("runs", id, "downloads")} aria-current={isReport ? undefined : "page"}>
              Downloads
            </a>
          </nav>
          <a class="button" href={buildHref("score", id)}>
            Score a filing
          </a>
          <button onClick={() => editRunStudy(run)}>Edit study</button>
          <RenameButton run={run} />
          <button disabled={!isPrintable} onClick={() => print()}>
            Print
          </button>
        </div>
        <SaveFailure id={id} />
      </header>
      <Report run={run} isHidden={!isReport} onPrintable={() => setPrintable(true)} />
      {!isReport && <Downloads run={run} />}
    </div>
  );
}
