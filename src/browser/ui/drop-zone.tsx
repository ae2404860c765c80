import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { readDroppedFiles } from "../files/file-input.ts";
import { Icon } from "./icon.tsx";

interface Props {
  title: string;
  hint: string;
  isCompact?: boolean;
  onFiles: (files: Promise<Map<string, File>>) => void;
  /** Buttons that offer the same action to keyboard users. */
  children: ComponentChildren;
}

/** Accepts a drop anywhere on the page, so a page must have only one. */
export function DropZone({ title, hint, isCompact, onFiles, children }: Props): JSX.Element {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const controller = new AbortController();
    const listen = (type: "dragover" | "dragleave" | "drop", listener: (transfer: DataTransfer) => void): void =>
      addEventListener(
        type,
        ({ dataTransfer }) => dataTransfer?.types.includes("Files") && listener(dataTransfer),
        controller,
      );
    listen("dragover", () => setOver(true));
    listen("dragleave", () => setOver(false));
    listen("drop", (transfer) => (setOver(false), onFiles(readDroppedFiles(transfer))));
    return () => controller.abort();
  }, [onFiles]);
  return (
    <div class={`drop-zone ${isCompact ? "compact" : ""} ${isOver ? "over" : ""}`}>
      <Icon name="add" />
      <div>
        <strong>{title}</strong>
        <p class="soft">{hint}</p>
      </div>
      <div class="actions">{children}</div>
    </div>
  );
}
