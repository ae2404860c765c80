import type { ComponentChildren, JSX } from "preact";
import { readSelectedFiles } from "../files/file-input.ts";

interface Props {
  mode: "file" | "files" | "folder";
  accept?: string;
  onFiles: (files: Map<string, File>) => void;
  children: ComponentChildren;
}

export function FileButton({ mode, accept, onFiles, children }: Props): JSX.Element {
  const handleChange = (input: HTMLInputElement): void => {
    if (input.files?.length) onFiles(readSelectedFiles(input.files));
    // Resetting the value lets the user select the same file again after correcting it.
    input.value = "";
  };
  return (
    <label class="button">
      <input
        class="unseen"
        type="file"
        accept={accept}
        multiple={mode === "files"}
        {...(mode === "folder" && { webkitdirectory: true })}
        onChange={(event) => handleChange(event.currentTarget)}
      />
      {children}
    </label>
  );
}
