import type { JSX } from "preact";
import { formatCount } from "../../../report/labels.ts";
import { openDemo } from "../../state/demo.ts";
import { files } from "../../state/files.ts";
import { scanState } from "../../state/scan.ts";
import { importState } from "../../state/workspace.ts";
import { Busy } from "../busy.tsx";
import { formatKeyLabel } from "../form/labels.ts";
import { Notice } from "../notice.tsx";
import { DataDrop } from "./data-drop.tsx";
import { Entries } from "./entries.tsx";
import { ROLE_DESCRIPTIONS } from "./role-descriptions.tsx";
import { FileList } from "./file-list.tsx";
import { RestoredFilesNotice } from "./workspace-notices.tsx";

const MAX_LISTED_PATHS = 5;

function RequiredFiles(): JSX.Element {
  return (
    <>
      <dl class="needs">
        {Object.entries(ROLE_DESCRIPTIONS).map(([role, text]) => (
          <>
            <dt>{formatKeyLabel(role)}</dt>
            <dd>{text}</dd>
          </>
        ))}
      </dl>
      <p class="soft">
        No data at hand?{" "}
        <button class="link" onClick={() => void openDemo()}>
          Start from the demo's simulated files
        </button>
      </p>
    </>
  );
}

export function FilesCard({ optionalRoles }: { optionalRoles?: string[] }): JSX.Element {
  const { isBusy, errorMessages = [], replacedPaths = [] } = importState.value;
  const isEmpty = files.value.size === 0;
  return (
    <section class="card stack" aria-label="Files">
      <h2>Files</h2>
      <RestoredFilesNotice />
      <DataDrop isCompact={!isEmpty} />
      {(isBusy || scanState.value.isBusy) && <Busy text="Looking through your files" />}
      {scanState.value.errorMessage && <Notice kind="error" text={scanState.value.errorMessage} />}
      {errorMessages.length > 0 && <Notice kind="error" text={errorMessages.join("\n")} />}
      {replacedPaths.length > 0 && (
        <Notice
          kind="note"
          text={`Replaced ${replacedPaths.length <= MAX_LISTED_PATHS ? replacedPaths.join(", ") : `${formatCount(replacedPaths.length, "file")} of the same names`}.`}
        />
      )}
      {isEmpty ? <RequiredFiles /> : <Entries />}
      <FileList optionalRoles={optionalRoles} />
    </section>
  );
}
