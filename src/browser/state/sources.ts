// Reads and writes the entries of a study's `data` block, one for each path.
import { normalizePath } from "../../util/files.ts";
import { findSchemaNodes, listSchemaBranches } from "../../study/file/issues.ts";

export interface Source {
  role: string;
  /** Relative to the study file. */
  path: string;
  options: Record<string, unknown>;
}

/** Omits malformed entries, which validation reports. */
export function listSources(dataBlock: unknown): Source[] {
  return Object.entries(dataBlock ?? {}).flatMap(([role, setting]: [string, unknown]) =>
    [setting].flat().flatMap((entry) => {
      const { path, ...options } = (entry instanceof Object ? entry : { path: entry }) as Record<string, unknown>;
      return [path].flat().flatMap((name) => (typeof name === "string" ? { role, path: name, options } : []));
    }),
  );
}

/** Returns the value of `data.<role>` that names those of `sources` that have this role. */
export function buildSourceSetting(role: string, sources: Source[]): unknown {
  const branches = findSchemaNodes(["data", role]).flatMap(listSchemaBranches);
  const accepts = (expectedType: string): boolean => branches.some(({ type }) => type === expectedType);
  const entries = sources
    .filter((source) => source.role === role)
    .map(({ path, options }) => (Object.keys(options).length === 0 && accepts("string") ? path : { path, ...options }));
  return entries.length > 1 && accepts("array") ? entries : entries.at(-1);
}

/** Returns `targetPath` relative to the directory of `baseFile`. */
export function toRelativePath(baseFile: string, targetPath: string): string {
  const [base, target] = [baseFile, targetPath].map((path) => normalizePath(path).split("/"));
  const sharedCount = base.findIndex((segment, index) => index === base.length - 1 || segment !== target[index]);
  return [...base.slice(sharedCount + 1).map(() => ".."), ...target.slice(sharedCount)].join("/") || ".";
}
