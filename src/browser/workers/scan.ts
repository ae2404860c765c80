import type { FileSource } from "../../util/files.ts";
import { type DirectoryScan, scanDirectory } from "../../dataset/detect/scan-directory.ts";

/** What `tenkay init` detects among the user's files, with paths relative to `root`. */
export type ScanResult = DirectoryScan & { root: string };

/** If there is one top-level directory, it is the root, so that the exported study runs from there. */
export async function scanFiles(files: FileSource): Promise<ScanResult> {
  const topDirectories = new Set((await files.list(""))?.map((path) => path.slice(0, path.indexOf("/") + 1)));
  const [root] = topDirectories.size === 1 ? topDirectories : [""];
  return { ...(await scanDirectory(files, root)), root };
}
