import type { JSX } from "preact";
import { formatCount } from "../../../report/labels.ts";
import { files, getTopLevelName } from "../../state/files.ts";
import { removeEntry } from "../../state/workspace.ts";
import { Icon } from "../icon.tsx";

const MAX_ENTRIES = 16;

/** Lists the top-level files and directories. */
export function Entries(): JSX.Element {
  const entries = [...Map.groupBy(files.value.keys(), getTopLevelName)];
  // Rare extensions come first, so that a few tables stay visible among many filings.
  const byExtension = Map.groupBy(entries, ([name]) => /(\.\w+)?(\.gz)?$/.exec(name)?.[0]);
  const visibleEntries = [...byExtension.values()]
    .sort((a, b) => a.length - b.length)
    .flat()
    .slice(0, MAX_ENTRIES);
  return (
    <ul class="entries" aria-label="Added">
      {visibleEntries.map(([name, paths]) => (
        <li key={name}>
          <Icon name={paths[0] === name ? "file" : "folder"} />
          <span>{name}</span>
          {paths[0] !== name && <span class="soft">{formatCount(paths.length, "file")}</span>}
          <button class="quiet" aria-label={`Remove ${name}`} onClick={() => removeEntry(name)}>
            <Icon name="close" />
          </button>
        </li>
      ))}
      {entries.length > visibleEntries.length && (
        <li class="soft more">and {entries.length - visibleEntries.length} more</li>
      )}
    </ul>
  );
}
