import type { JSX } from "preact";
import { VERDICT_DEFINITIONS } from "../../../inference/verdicts/verdict.ts";
import type { StoredRun, StoredVerdict } from "../../state/database.ts";
import { buildHref } from "../../state/route.ts";
import { deleteRun, getRunName, unsavedRuns } from "../../state/runs.ts";
import { formatDuration, formatTimestamp } from "../format.ts";
import { RenameButton } from "./rename-button.tsx";

function Finding({ label, verdict }: { label: string; verdict?: StoredVerdict }): JSX.Element | null {
  if (!verdict) return null;
  const noun = label.toLowerCase();
  const texts = {
    found: `${label} found`,
    none: `No ${noun}`,
    opposite: `Opposite ${noun}`,
    unknown: `${label} unknown`,
  };
  return <span class={verdict.finding === "found" ? "badge found" : "badge"}>{texts[verdict.finding]}</span>;
}

export function RunFacts({ run: { finished, seconds, settings, design } }: { run: StoredRun }): JSX.Element {
  return (
    <p class="soft">
      {design && `${design} · `}
      {formatTimestamp(finished)} · {formatDuration(seconds)}
      {settings.simulated && " · Simulated data"}
      {settings.timing === "as-published" && " · As published, with look-ahead"}
    </p>
  );
}

export function RunList({ runs }: { runs: StoredRun[] }): JSX.Element {
  const remove = (run: StoredRun): void =>
    void (confirm(`Delete "${getRunName(run)}"? This cannot be undone.`) && deleteRun(run.id));
  return (
    <ul class="run-list card">
      {runs.map((run) => (
        <li key={run.id}>
          <div>
            <a href={buildHref("runs", run.id)}>{getRunName(run)}</a>
            <RunFacts run={run} />
          </div>
          <div class="actions">
            {unsavedRuns.value.get(run.id)?.failure && <span class="badge error">Not fully saved</span>}
            {VERDICT_DEFINITIONS.map(({ name, label }) => (
              <Finding key={name} label={label} verdict={run.verdicts[name]} />
            ))}
            <RenameButton run={run} />
            <button aria-label={`Delete ${getRunName(run)}`} onClick={() => remove(run)}>
              Delete
            </button>
          </div>
        </li>
      ))}
    </ul>
  );
}
