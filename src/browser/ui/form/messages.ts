// Finds the study keys that a message names, since the command's messages speak of the YAML file.
import { listSchemaKeys } from "../../../study/file/issues.ts";
import { formatKeyLabel } from "./labels.ts";

/** A dotted or camel-case name, or any name that opens a quoted setting such as `units: percent`. */
const KEY_PATTERN = /(?<![\w./-])[a-z]\w*(?:\.[a-z]\w*|[A-Z]\w*)+(?![\w/-]|\.\w)|(?<=["`])[a-z]\w*(?=:)/g;

/** The keys of every table under `data`. */
const listTableOptions = (): string[] => listSchemaKeys(["data"]).flatMap((role) => listSchemaKeys(["data", role]));

/** Returns the full name of the key that `name` refers to, or the bare name of a table option. */
function resolveKeyName(name: string): string | undefined {
  const path = name.split(".");
  const parents = [
    [],
    ...listSchemaKeys([])
      .map((key) => [key])
      .filter(([key]) => key !== "data"),
  ];
  const isKey = (fullPath: string[]): boolean => listSchemaKeys(fullPath.slice(0, -1)).includes(fullPath.at(-1) ?? "");
  const fullPath = parents.map((parent) => [...parent, ...path]).find(isKey);
  return fullPath?.join(".") ?? listTableOptions().find((option) => option === name);
}

export function findMentionedKeys(message: string): string[] {
  return [...new Set((message.match(KEY_PATTERN) ?? []).flatMap((name) => resolveKeyName(name) ?? []))];
}

/** Replaces each key by its field's label. */
export function toFormMessage(message: string): string {
  return message
    .replace(KEY_PATTERN, (name, offset: number) => {
      const key = resolveKeyName(name)?.split(".").at(-1);
      if (!key) return name;
      return /["`]/.test(message[offset - 1] ?? "") ? formatKeyLabel(key) : `"${formatKeyLabel(key)}"`;
    })
    .replaceAll("`", '"');
}
