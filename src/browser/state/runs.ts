// Finished runs: those in IndexedDB, and those of this visit that are not completely saved.
import { computed, signal } from "@preact/signals";
import { getErrorMessage } from "../../util/errors.ts";
import { openDatabase, PART_NAMES, type RunParts, type StoredRun } from "./database.ts";
import { describeError } from "./describe-error.ts";

type PendingParts = { [Name in keyof RunParts]: RunParts[Name] | Promise<RunParts[Name]> } & { run: StoredRun };

interface UnsavedRun {
  parts: PendingParts;
  /** Set once saving has failed. */
  failure?: { part: keyof RunParts; reason: string; isQuotaExceeded: boolean };
}

const storedRuns = signal<StoredRun[] | undefined>(undefined);
export const unsavedRuns = signal<ReadonlyMap<string, UnsavedRun>>(new Map());
export const storageError = signal<string | undefined>(undefined);
export const storageEstimate = signal<StorageEstimate>({});

/** Newest first; undefined until IndexedDB has responded. */
export const runs = computed(() => {
  const allRuns = [...(storedRuns.value ?? []), ...[...unsavedRuns.value.values()].map(({ parts }) => parts.run)];
  return (
    storedRuns.value &&
    [...new Map(allRuns.map((run) => [run.id, run])).values()].sort((a, b) => b.finished - a.finished)
  );
});

export const getRunName = ({ name, title }: StoredRun): string => name ?? title;

/** Returns `baseName`, followed by a number if another run has that name. */
export function createRunName(baseName: string, runId?: string): string {
  const takenNames = new Set(runs.value?.filter(({ id }) => id !== runId).map(getRunName));
  let name = baseName;
  for (let suffix = 2; takenNames.has(name); suffix++) name = `${baseName} (${suffix})`;
  return name;
}

function setUnsaved(id: string, state?: UnsavedRun): void {
  const next = new Map(unsavedRuns.value);
  if (state) next.set(id, state);
  else next.delete(id);
  unsavedRuns.value = next;
}

export async function refreshRuns(): Promise<void> {
  try {
    storedRuns.value = await (await openDatabase()).getAll("run");
    storageEstimate.value = await navigator.storage.estimate();
  } catch (error) {
    storedRuns.value ??= [];
    storageError.value = `This browser does not let the app store runs (${getErrorMessage(error)}). Download each one before you leave.`;
  }
}

/** Never deletes other runs. A run that exceeds the quota stays in memory, with the failure recorded for display. */
export async function saveRun(parts: PendingParts): Promise<void> {
  const { id } = parts.run;
  setUnsaved(id, { parts });
  // Without this, a browser that is low on disk space may clear the site's storage.
  void navigator.storage.persist().catch(() => {});
  let failure: UnsavedRun["failure"];
  for (const part of PART_NAMES) {
    try {
      const value = await parts[part];
      if (unsavedRuns.value.has(id)) await (await openDatabase()).put(part, value, id);
    } catch (error) {
      const isQuotaExceeded = error instanceof DOMException && error.name === "QuotaExceededError";
      failure = {
        part,
        isQuotaExceeded,
        reason: isQuotaExceeded ? "The browser's storage is full." : describeError(error),
      };
      break;
    }
  }
  await refreshRuns();
  if (unsavedRuns.value.has(id)) setUnsaved(id, failure && { parts, failure });
}

export async function renameRun(run: StoredRun, baseName: string): Promise<void> {
  const renamed = { ...run, name: createRunName(baseName, run.id) };
  const unsaved = unsavedRuns.value.get(run.id);
  if (unsaved) {
    // `saveRun` may still hold these parts.
    unsaved.parts.run = renamed;
    setUnsaved(run.id, unsaved);
  }
  const database = await openDatabase();
  if (await database.getKey("run", run.id)) await database.put("run", renamed, run.id);
  await refreshRuns();
}

export async function deleteRun(id: string): Promise<void> {
  setUnsaved(id);
  const transaction = (await openDatabase()).transaction(PART_NAMES, "readwrite");
  await Promise.all([...PART_NAMES.map((part) => transaction.objectStore(part).delete(id)), transaction.done]);
  await refreshRuns();
}

/** Resolves to undefined if the part was not saved. */
export async function loadRunPart<Name extends keyof RunParts>(
  id: string,
  part: Name,
): Promise<RunParts[Name] | undefined> {
  const value = unsavedRuns.value.get(id)?.parts[part] ?? (await openDatabase()).get(part, id);
  return value as RunParts[Name] | undefined;
}
