import type { JSX } from "preact";
import { getValueAtPath, listSchemaKeys } from "../../../study/file/issues.ts";
import { type FileUse, setSourceOptions } from "../../state/file-rows.ts";
import type { Source } from "../../state/sources.ts";
import { SchemaField } from "../form/field.tsx";
import { Group } from "../form/group.tsx";
import { filterIssuesByKey, studyIssues } from "../form/issues.ts";
import { findMentionedKeys, toFormMessage } from "../form/messages.ts";

/** An undefined `value` removes the key, and any block that this leaves empty. */
function withOption(options: Source["options"], [key, ...subpath]: string[], value: unknown): Source["options"] {
  const block = subpath.length > 0 ? withOption({ ...(options[key] as object) }, subpath, value) : undefined;
  const next = block ? (Object.keys(block).length > 0 ? block : undefined) : value;
  return Object.fromEntries(Object.entries({ ...options, [key]: next }).filter(([, item]) => item !== undefined));
}

/** @param errorMessage The check's error, if it concerns the files of `row`. */
export function TableOptions({ row, errorMessage }: { row: FileUse[]; errorMessage: string }): JSX.Element {
  const { role, options } = row[0].source as Source;
  const mentionedKeys = findMentionedKeys(errorMessage);
  const listErrorMessages = (path: string[]): string[] =>
    mentionedKeys.includes(path.join("."))
      ? [toFormMessage(errorMessage)]
      : filterIssuesByKey(studyIssues.value, ["data", role, ...path].join(".")).map(({ message }) => message);
  const renderGroup = (title: string, paths: string[][], isMentioned = false): JSX.Element | false =>
    paths.length > 0 && (
      <Group
        title={title}
        setCount={paths.filter((path) => getValueAtPath(options, path) !== undefined).length}
        hasIssue={isMentioned || paths.some((path) => listErrorMessages(path).length > 0)}
      >
        {paths.map((path) => {
          const value = getValueAtPath(options, path);
          const setValue = (next: unknown): void => setSourceOptions(row, withOption(options, path, next));
          return (
            <SchemaField
              key={path.join()}
              name={["data", role, ...path].join(".")}
              value={value}
              errorMessages={listErrorMessages(path)}
              onValue={setValue}
              onReset={value === undefined ? undefined : () => setValue(undefined)}
            />
          );
        })}
      </Group>
    );
  const columnPaths = listSchemaKeys(["data", role, "columns"]).map((field) => ["columns", field]);
  const optionKeys = [...new Set(listSchemaKeys(["data", role]))].filter((key) => key !== "path" && key !== "columns");
  return (
    <div class="table-options">
      {renderGroup("Column headings", columnPaths, mentionedKeys.includes("columns"))}
      {renderGroup(
        "Units and format",
        optionKeys.map((key) => [key]),
      )}
    </div>
  );
}
