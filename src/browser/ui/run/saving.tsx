import type { JSX } from "preact";
import { buildHref } from "../../state/route.ts";
import { saveRun, unsavedRuns } from "../../state/runs.ts";
import { Notice } from "../notice.tsx";

const FAILURE_TITLES = {
  run: "This run is not saved",
  models: "The report and tables are saved, but not the models or filings",
  filings: "The run is saved, but not its holdings' filings",
};

export function SaveBadge({ id }: { id: string }): JSX.Element | null {
  const state = unsavedRuns.value.get(id);
  if (state?.failure) return null;
  return (
    <span class="badge" role="status">
      {state ? "Saving" : "Saved"}
    </span>
  );
}

export function SaveFailure({ id }: { id: string }): JSX.Element | null {
  const state = unsavedRuns.value.get(id);
  if (!state?.failure) return null;
  const { part, reason, isQuotaExceeded } = state.failure;
  const hint = `Download this one before you leave the page${isQuotaExceeded ? ", or delete other runs and save it again" : ""}.`;
  return (
    <Notice kind="error" title={FAILURE_TITLES[part]} text={`${reason} Earlier runs are safe. ${hint}`}>
      <div class="actions">
        <a class="button" href={buildHref("runs", id, "downloads")}>
          Download
        </a>
        <a class="button" href={buildHref("runs")}>
          Manage runs
        </a>
        <button onClick={() => void saveRun(state.parts)}>Save again</button>
      </div>
    </Notice>
  );
}
