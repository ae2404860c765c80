// Converts a drop event or a file dialog's selection to files by path.
import { isUserFile } from "../../io/zip.ts";

type FileEntry = [path: string, file: File];

async function readDirectoryEntries(directory: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = directory.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const page = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (page.length === 0) return entries;
    entries.push(...page);
  }
}

async function listFilesRecursively(entry: FileSystemEntry): Promise<FileEntry[]> {
  if (entry.name.startsWith(".")) return [];
  if (entry.isDirectory)
    return (
      await Promise.all((await readDirectoryEntries(entry as FileSystemDirectoryEntry)).map(listFilesRecursively))
    ).flat();
  const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
  return [[entry.fullPath.slice(1), file]];
}

const toUserFiles = (entries: FileEntry[]): Map<string, File> => new Map(entries.filter(([path]) => isUserFile(path)));

export function readSelectedFiles(list: Iterable<File>): Map<string, File> {
  return toUserFiles([...list].map((file) => [file.webkitRelativePath || file.name, file]));
}

/** Must be called during the drop event, after which the browser empties `transfer`. */
export async function readDroppedFiles(transfer: DataTransfer): Promise<Map<string, File>> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return readSelectedFiles(transfer.files);
  return toUserFiles((await Promise.all(entries.map(listFilesRecursively))).flat());
}
