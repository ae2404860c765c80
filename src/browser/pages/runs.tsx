import type { JSX } from "preact";
import { runDemo } from "../state/demo.ts";
import { buildHref } from "../state/route.ts";
import { runs, storageError, storageEstimate } from "../state/runs.ts";
import { Notice } from "../ui/notice.tsx";
import { RunList } from "../ui/run/run-list.tsx";
import { formatByteSize } from "../ui/format.ts";

export function RunsPage(): JSX.Element {
  const { usage } = storageEstimate.value;
  return (
    <div class="page narrow">
      {storageError.value && <Notice kind="warning" text={storageError.value} />}
      {runs.value?.length === 0 && (
        <div class="empty">
          <h1>No runs yet</h1>
          <p class="soft">Each finished run is kept in this browser, with its report, tables and models.</p>
          <div class="actions">
            <button class="primary" onClick={() => runDemo("returns.yaml")}>
              Run the demo
            </button>
            <a class="button" href={buildHref("study")}>
              Set up a study
            </a>
          </div>
        </div>
      )}
      {!!runs.value?.length && (
        <>
          <header>
            <h1>Runs</h1>
            <p class="soft">
              Kept in this browser for {location.host}
              {usage ? `, where they take ${formatByteSize(usage)}` : ""}. Clearing the site's data deletes them.
            </p>
          </header>
          <RunList runs={runs.value} />
        </>
      )}
    </div>
  );
}
