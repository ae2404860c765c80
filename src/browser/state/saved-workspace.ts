// Keeps the study and the files across a reload. They have a database of their own, so that the saved runs' never needs
// an upgrade, which a tab of an earlier release would block.
import { batch, computed, effect, signal } from "@preact/signals";
import { type IDBPDatabase, openDB } from "idb";
import { type DroppedFiles, toBlob } from "../files/dropped-files.ts";
import { replacedStudy, study } from "./design.ts";
import { archives, files, getTopLevelName } from "./files.ts";
import type { StudyDesign } from "./suggestions.ts";

const STORAGE_KEY = "tenkay-workspace";
const STORE_NAME = "files";
const MAX_STORED_BYTES = 512 << 20;
/** The rest of the free quota is left for runs. */
const MAX_QUOTA_SHARE = 0.25;

interface StoredDesign {
  study?: StudyDesign;
  replacedStudy?: StudyDesign;
  /** The key of the files that the study was written for. Only the files of the latest tab are stored. */
  filesId: string;
  entryNames: string[];
}

/** One blob is written much faster than thousands. */
interface PackedFiles {
  content: Blob;
  sizes: [path: string, byteCount: number][];
}

const filesId = signal("");
const storedFilesId = signal("");
const isDesignStored = signal(true);

/** The top-level files and directories of the previous visit that could not be restored. */
const lostEntryNames = signal<string[]>([]);
export const missingEntryNames = computed(() => {
  const presentNames = new Set([...files.value.keys()].map(getTopLevelName));
  return study.value ? lostEntryNames.value.filter((name) => !presentNames.has(name)) : [];
});
/** The files as they were restored. They are copies, which do not follow changes on disk. */
export const restoredFiles = signal<DroppedFiles | undefined>(undefined);

export const areFilesStored = computed(() => files.value.size === 0 || storedFilesId.value === filesId.value);
export const isWorkspaceStored = computed(
  () => areFilesStored.value && (isDesignStored.value || !study.value?.isEdited),
);

let connection: Promise<IDBPDatabase> | undefined;
const openFileDatabase = (): Promise<IDBPDatabase> =>
  (connection ??= openDB(STORAGE_KEY, 1, { upgrade: (database) => database.createObjectStore(STORE_NAME) }));

function packFiles(group: DroppedFiles): PackedFiles {
  const blobs = [...group.values()].map(toBlob);
  return { content: new Blob(blobs), sizes: [...group.keys()].map((path, index) => [path, blobs[index].size]) };
}

function unpackFiles({ content, sizes }: PackedFiles): DroppedFiles {
  let offset = 0;
  return new Map(sizes.map(([path, byteCount]) => [path, content.slice(offset, (offset += byteCount))]));
}

async function storeFiles(id: string, groups: DroppedFiles[]): Promise<void> {
  const database = await openFileDatabase();
  const { quota = 0, usage = 0 } = await navigator.storage.estimate();
  const byteCount = groups
    .flatMap((group) => [...group.values()])
    .reduce((total, content) => total + (content instanceof Blob ? content.size : content.length), 0);
  const fits = byteCount <= Math.min(MAX_STORED_BYTES, MAX_QUOTA_SHARE * (quota - usage));
  if (id !== filesId.peek()) return;
  const { store, done } = database.transaction(STORE_NAME, "readwrite");
  await Promise.all([store.clear(), fits && byteCount > 0 && store.put(groups.map(packFiles), id), done]);
  if (fits) storedFilesId.value = id;
}

/** A tab's own design takes precedence over that of the latest tab. */
async function restoreWorkspace(): Promise<void> {
  const json = sessionStorage.getItem(STORAGE_KEY) ?? localStorage.getItem(STORAGE_KEY);
  if (!json) return;
  const stored = JSON.parse(json) as StoredDesign;
  const groups = (await openFileDatabase()
    .then((database) => database.get(STORE_NAME, stored.filesId))
    .catch(() => undefined)) as PackedFiles[] | undefined;
  batch(() => {
    // Without its files, an unedited draft would be discarded.
    study.value = stored.study && { ...stored.study, isEdited: stored.study.isEdited || !groups };
    replacedStudy.value = stored.replacedStudy;
    if (!groups) return void (lostEntryNames.value = stored.entryNames);
    [files.value, archives.value] = groups.map(unpackFiles);
    restoredFiles.value = files.value;
    filesId.value = storedFilesId.value = stored.filesId;
  });
}

/** Restores the previous visit's workspace, then stores every change. A failure clears `isWorkspaceStored`. */
export async function persistWorkspace(): Promise<void> {
  await restoreWorkspace().catch(() => {});
  let previousFiles = files.value;
  effect(() => {
    if (files.value === previousFiles) return;
    previousFiles = files.value;
    filesId.value = crypto.randomUUID();
    storeFiles(filesId.peek(), [files.value, archives.peek()]).catch(() => {});
  });
  const entryNames = computed(() => [
    ...new Set([...files.value.keys()].map(getTopLevelName)),
    ...missingEntryNames.value,
  ]);
  effect(() => {
    const stored: StoredDesign = {
      study: study.value,
      replacedStudy: replacedStudy.value,
      filesId: filesId.value,
      entryNames: entryNames.value,
    };
    try {
      for (const storage of [sessionStorage, localStorage]) storage.setItem(STORAGE_KEY, JSON.stringify(stored));
      isDesignStored.value = true;
    } catch {
      isDesignStored.value = false;
    }
  });
}
