import type { JSX } from "preact";
import { replacedStudy, study } from "../state/design.ts";
import { files } from "../state/files.ts";
import { resetWorkspace } from "../state/workspace.ts";
import { DesignCard } from "../ui/study/design-card.tsx";
import { FilesCard } from "../ui/study/files-card.tsx";
import { RunPanel } from "../ui/study/run-panel.tsx";
import { SampleCard } from "../ui/study/sample-card.tsx";

function startOver(): void {
  resetWorkspace();
  replacedStudy.value = undefined;
}

export function StudyPage(): JSX.Element {
  const hasContent = files.value.size > 0 || study.value !== undefined;
  return (
    <div class={hasContent ? "page" : "page narrow"}>
      <header class="spread">
        <h1>Set up a study</h1>
        {hasContent && (
          <button
            onClick={() => (!study.value?.isEdited || confirm("Discard your changes to the study?")) && startOver()}
          >
            Start over
          </button>
        )}
      </header>
      <div class={study.value ? "with-side" : "stack"}>
        <div class="stack">
          <FilesCard />
          {study.value && <DesignCard />}
          <SampleCard />
        </div>
        {study.value && <RunPanel />}
      </div>
    </div>
  );
}
