import type { JSX } from "preact";
import type { FileContent } from "../../files/dropped-files.ts";
import type { StudyText } from "../../state/database.ts";
import { editorView, editStudyText, openStudyFile, study, studyData } from "../../state/design.ts";
import { files, isStudyFile } from "../../state/files.ts";
import { download } from "../download.ts";
import { FileButton } from "../file-button.tsx";
import { StudyForm } from "../form/study-form.tsx";
import { Notice } from "../notice.tsx";
import { ReplacedStudyNotice } from "./workspace-notices.tsx";

function StudyChoice({ path }: { path: string }): JSX.Element | null {
  const paths = [...files.value.keys()].filter(isStudyFile).sort();
  if (paths.every((other) => other === path)) return null;
  const open = (selectedPath: string): void =>
    void openStudyFile(selectedPath, files.value.get(selectedPath) as FileContent);
  return (
    <select aria-label="Study file" value={path} onChange={(event) => open(event.currentTarget.value)}>
      {[...new Set([...paths, path])].map((name) => (
        <option disabled={!paths.includes(name)}>{name}</option>
      ))}
    </select>
  );
}

export function DesignCard(): JSX.Element {
  const view = editorView.value;
  const { yaml, path } = study.value as StudyText;
  const data = studyData.value;
  return (
    <section class="card stack" aria-label="Design">
      <header class="spread">
        <h2>Design</h2>
        <div class="actions">
          <StudyChoice path={path} />
          <div class="switch" role="group" aria-label="View">
            {(["Form", "YAML"] as const).map((name) => (
              <button aria-pressed={view === name} onClick={() => (editorView.value = name)}>
                {name}
              </button>
            ))}
          </div>
          <FileButton mode="file" accept=".yaml,.yml" onFiles={([[name, file]]) => void openStudyFile(name, file)}>
            Import
          </FileButton>
          <button onClick={() => download(path, new Blob([yaml]))}>Export</button>
        </div>
      </header>
      <ReplacedStudyNotice />
      {view === "Form" && !data && <Notice kind="warning" text="The form needs valid YAML. Correct it here first." />}
      {view === "Form" && data ? (
        <StudyForm data={data} />
      ) : (
        <textarea
          class="yaml"
          aria-label="The study as YAML"
          spellcheck={false}
          value={yaml}
          onInput={(event) => ((editorView.value = "YAML"), editStudyText(event.currentTarget.value))}
        />
      )}
      <p class="hint">
        Its paths are relative to the study file, so save the export as <code>{path}</code> among your files.
      </p>
    </section>
  );
}
