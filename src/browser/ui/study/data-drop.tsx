import type { JSX } from "preact";
import type { DroppedFiles } from "../../files/dropped-files.ts";
import { navigate, route } from "../../state/route.ts";
import { addFiles } from "../../state/workspace.ts";
import { DropZone } from "../drop-zone.tsx";
import { FileButton } from "../file-button.tsx";

function importFiles(selection: DroppedFiles | Promise<DroppedFiles>): void {
  if (route.value[0] !== "measure") navigate("study");
  void addFiles(selection);
}

export function DataDrop({ isCompact }: { isCompact?: boolean }): JSX.Element {
  return (
    <DropZone
      title={isCompact ? "Drop more files" : "Drop your files, a folder or a zip"}
      hint={
        isCompact
          ? "A corrected file replaces the file of the same name."
          : "Filings and returns, with any factors, deals or study file."
      }
      isCompact={isCompact}
      onFiles={importFiles}
    >
      <FileButton mode="folder" onFiles={importFiles}>
        Choose a folder
      </FileButton>
      <FileButton mode="files" onFiles={importFiles}>
        Choose files
      </FileButton>
    </DropZone>
  );
}
