import type { JSX } from "preact";
import { replacedStudy, restoreReplacedStudy } from "../../state/design.ts";
import { files } from "../../state/files.ts";
import { missingEntryNames, restoredFiles } from "../../state/saved-workspace.ts";
import { Notice } from "../notice.tsx";

const MAX_LISTED_NAMES = 5;

export function ReplacedStudyNotice(): JSX.Element | null {
  if (!replacedStudy.value) return null;
  return (
    <Notice kind="note" text={`Your edited ${replacedStudy.value.path} was replaced.`}>
      <div class="actions">
        <button onClick={restoreReplacedStudy}>Undo</button>
        <button onClick={() => (replacedStudy.value = undefined)}>Discard my edits</button>
      </div>
    </Notice>
  );
}

export function RestoredFilesNotice(): JSX.Element | null {
  const names = missingEntryNames.value;
  if (names.length > 0) {
    const list = names.slice(0, MAX_LISTED_NAMES).join(", ");
    const others = names.length > MAX_LISTED_NAMES ? ` and ${names.length - MAX_LISTED_NAMES} more` : "";
    const text = `Your design was kept, but the browser did not keep ${list}${others}.`;
    return <Notice kind="warning" title="Add your files again" text={text} />;
  }
  if (restoredFiles.value !== files.value) return null;
  return (
    <Notice kind="note" text="These are copies from your last visit. If a file has changed since, drop it again." />
  );
}
