/** A file on disk stays there until it is read. The demo's files and a zip's members are in memory. */
export type FileContent = Blob | Uint8Array;

/** The user's files, by their paths within what was dropped. */
export type DroppedFiles = ReadonlyMap<string, FileContent>;

export const getBaseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export function toBlob(content: FileContent): Blob {
  return content instanceof Blob ? content : new Blob([content as BlobPart]);
}

export async function toBytes(content: FileContent): Promise<Uint8Array> {
  return content instanceof Blob ? new Uint8Array(await content.arrayBuffer()) : content;
}

/**
 * A file that is added without its directory replaces the existing file of that name, in any directory, since it is
 * most likely a corrected copy. Among several, it replaces the only one in `usedPaths`, or else none.
 */
export function mergeFiles(
  existing: DroppedFiles,
  added: DroppedFiles,
  usedPaths: ReadonlySet<string | undefined> = new Set(),
): { files: DroppedFiles; addedPaths: string[]; replacedPaths: string[] } {
  const pathsByName = Map.groupBy(existing.keys(), getBaseName);
  const addedPaths = [...added.keys()].map((path) => {
    const sameNamePaths = (pathsByName.get(path) ?? []).filter((other) => other === path || !added.has(other));
    const candidates = sameNamePaths.length > 1 ? sameNamePaths.filter((other) => usedPaths.has(other)) : sameNamePaths;
    return candidates.length === 1 ? candidates[0] : path;
  });
  const files = new Map(existing);
  [...added.values()].forEach((content, index) => files.set(addedPaths[index], content));
  return { files, addedPaths, replacedPaths: addedPaths.filter((path) => existing.has(path)) };
}
