import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { withEngine } from "../../engine/engine.ts";
import { getBaseName } from "../../files/dropped-files.ts";
import type { StoredRun } from "../../state/database.ts";
import { describeError } from "../../state/describe-error.ts";
import { loadRunPart } from "../../state/runs.ts";
import { download } from "../download.ts";
import { Icon } from "../icon.tsx";
import { Notice } from "../notice.tsx";
import { useAsync } from "../use-async.ts";
import { formatByteSize } from "../format.ts";

export type DownloadItem = [name: string, content: Blob, description?: string];

const DESCRIPTIONS: Record<string, string> = {
  "report.html": "The report, in one file that works offline",
  "run.json": "Settings, version, input hashes and timings",
};

/** By file extension. */
const GROUP_TITLES: Partial<Record<string, string>> = {
  ".csv": "Tables",
  ".tex": "LaTeX tables",
  ".md": "Markdown tables",
};

export function DownloadList({ title, items }: { title: string; items: DownloadItem[] }): JSX.Element | null {
  if (items.length === 0) return null;
  return (
    <section class="stack">
      <h2>{title}</h2>
      <ul class="downloads">
        {items.map(([name, content, description]) => (
          <li>
            <button onClick={() => download(name, content)}>
              <Icon name="download" />
              <strong>{getBaseName(name)}</strong>
              <span class="soft">{formatByteSize(content.size)}</span>
              <span class="soft about">{description}</span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

function ZipButton({ name, items }: { name: string; items?: DownloadItem[] }): JSX.Element {
  const [state, setState] = useState<{ isBusy?: boolean; errorMessage?: string }>({});
  const downloadZip = async (): Promise<void> => {
    setState({ isBusy: true });
    const files = Object.fromEntries((items ?? []).map(([path, content]) => [path, content]));
    download(name, await withEngine((engine) => engine.zip(files)));
    setState({});
  };
  return (
    <div class="stack">
      <div>
        <button
          class="primary large"
          disabled={!items || state.isBusy}
          onClick={() => void downloadZip().catch((error) => setState({ errorMessage: describeError(error) }))}
        >
          <Icon name="download" />
          {state.isBusy ? "Packing" : "Download all as a zip"}
        </button>
      </div>
      {state.errorMessage && <Notice kind="error" text={state.errorMessage} />}
    </div>
  );
}

export function Downloads({ run }: { run: StoredRun }): JSX.Element {
  const { value: savedModels } = useAsync(async () => (await loadRunPart(run.id, "models")) ?? [], [run.id]);
  const outputs = Object.entries(run.outputs).map(([name, content]): DownloadItem => [
    name,
    content,
    DESCRIPTIONS[name] ?? run.titles[getBaseName(name).replace(/\.\w+$/, ".csv")],
  ]);
  const tablesByTitle = Map.groupBy(
    outputs.filter(([name]) => !(name in DESCRIPTIONS)),
    ([name]) => GROUP_TITLES[name.slice(name.lastIndexOf("."))] ?? "Other files",
  );
  const study: DownloadItem = [getBaseName(run.path), new Blob([run.yaml]), "The study, for the command line"];
  const records = [...outputs.filter(([name]) => name in DESCRIPTIONS), study];
  const models = (savedModels ?? []).map(({ name, content, year }): DownloadItem => [
    name,
    content,
    `Fitted for ${year}`,
  ]);
  const latestYear = Math.max(...(savedModels ?? []).map(({ year }) => year));
  return (
    <div class="page">
      <ZipButton name={`tenkay-${run.id}.zip`} items={savedModels && [...outputs, study, ...models]} />
      <DownloadList title="Report" items={records} />
      {[...tablesByTitle].map(([title, items]) => (
        <DownloadList title={title} items={items} />
      ))}
      <DownloadList
        title="Latest models"
        items={models.filter((_, index) => savedModels?.[index].year === latestYear)}
      />
      {savedModels?.some(({ year }) => year < latestYear) && (
        <p class="soft">The zip has the models of earlier years too.</p>
      )}
    </div>
  );
}
