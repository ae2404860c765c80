import type { JSX } from "preact";
import { SECTIONS } from "../../filings/section.ts";
import { formatCount } from "../../report/labels.ts";
import { study, studyData } from "../state/design.ts";
import { buildPanel, clearPanel, dailyFactorPaths, panelOptions, panelState } from "../state/panel.ts";
import { dataProfile, scanState } from "../state/scan.ts";
import { Busy } from "../ui/busy.tsx";
import { DataTable } from "../ui/data-table.tsx";
import { Field } from "../ui/form/field.tsx";
import { toFormMessage } from "../ui/form/messages.ts";
import { Icon } from "../ui/icon.tsx";
import { Notice } from "../ui/notice.tsx";
import { DownloadList, type DownloadItem } from "../ui/run/downloads.tsx";
import { FilesCard } from "../ui/study/files-card.tsx";
import { ResourceFields } from "../ui/study/resource-fields.tsx";
import { ReplacedStudyNotice } from "../ui/study/workspace-notices.tsx";
import type { PanelResult } from "../workers/panel.ts";

function PanelOptions(): JSX.Element {
  const options = panelOptions.value;
  const { sections, windows } = options;
  const toggleSection = (section: string): void =>
    void (panelOptions.value = {
      ...options,
      sections: sections.includes(section) ? sections.filter((other) => other !== section) : [...sections, section],
    });
  return (
    <section class="card stack" aria-label="Options">
      <h2>Options</h2>
      <div class="fields">
        <div class="field chips">
          Sections
          <div class="chip-group" role="group" aria-label="Sections">
            {[...new Set([...SECTIONS, ...dataProfile.value.sections])].map((section) => (
              <button aria-pressed={sections.includes(section)} onClick={() => toggleSection(section)}>
                {section}
              </button>
            ))}
          </div>
          <p class="hint">Without a choice, the sections in the table of filings, or the whole of raw filings.</p>
        </div>
        <label class="field">
          Windows
          <input
            type="text"
            placeholder="0:3"
            value={windows}
            onInput={(event) => (panelOptions.value = { ...options, windows: event.currentTarget.value })}
          />
          <span class="hint">Trading days around the filing date, such as 0:3, -1:1. They need daily returns.</span>
        </label>
        {studyData.value && <Field name="text.wordLists" />}
      </div>
      {!!dailyFactorPaths.value?.length && (
        <p class="soft">Abnormal returns use the daily factors in {dailyFactorPaths.value.join(", ")}.</p>
      )}
    </section>
  );
}

function PanelCard({ result: { dictionary, preview, files } }: { result: PanelResult }): JSX.Element {
  const { rowCount, columns, warnings } = dictionary;
  const items: DownloadItem[] = [
    ...Object.entries(files),
    [
      "panel.dictionary.json",
      new Blob([`${JSON.stringify(dictionary, undefined, 2)}\n`]),
      "Describes each column and input",
    ],
  ];
  return (
    <section class="card stack" aria-label="Panel">
      <DownloadList
        title={`${formatCount(rowCount, "row")} and ${formatCount(columns.length, "column")}`}
        items={items}
      />
      {warnings.length > 0 && <Notice kind="warning" text={toFormMessage(warnings.join("\n"))} />}
      <DataTable table={preview} />
    </section>
  );
}

function BuildPanel(): JSX.Element {
  const { progress, errorMessage } = panelState.value;
  return (
    <aside class="card stack side" aria-label="Build">
      {errorMessage && <Notice kind="error" text={toFormMessage(errorMessage)} />}
      {progress && (
        <Busy text={progress.total > 1 ? `${progress.stage}: ${progress.done} of ${progress.total}` : progress.stage} />
      )}
      {progress ? (
        <button onClick={clearPanel}>Cancel</button>
      ) : (
        <button class="primary large" disabled={scanState.value.isBusy} onClick={() => void buildPanel()}>
          <Icon name="play" />
          Build the panel
        </button>
      )}
      <ResourceFields />
    </aside>
  );
}

export function MeasurePage(): JSX.Element {
  const { result } = panelState.value;
  return (
    <div class={study.value ? "page" : "page narrow"}>
      <header>
        <h1>Measure filings</h1>
        <p class="soft">
          Build a panel of tone, readability and change, with a row for each filing and section. Only filings are
          required; daily returns and factors add the returns around each filing date.
        </p>
      </header>
      <ReplacedStudyNotice />
      <div class={study.value ? "with-side" : "stack"}>
        <div class="stack">
          {result && <PanelCard result={result} />}
          <FilesCard optionalRoles={["returns"]} />
          {study.value && <PanelOptions />}
        </div>
        {study.value && <BuildPanel />}
      </div>
    </div>
  );
}
