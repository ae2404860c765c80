import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { sum } from "../../util/collections.ts";
import { BUILD } from "#build-info";
import { formatTextTable } from "../text-table.ts";
import { BUILD_DIRECTORY_PATTERN, resolveCacheRoot } from "./location.ts";

export interface CacheOptions {
  cache?: string;
  clear?: boolean;
}

function measureDirectory(directory: string): { entries: number; megabytes: number } {
  const files = readdirSync(directory, { recursive: true, encoding: "utf8" })
    .map((name) => statSync(join(directory, name), { throwIfNoEntry: false }))
    .filter((stats) => stats?.isFile());
  return { entries: files.length, megabytes: sum(files.map((stats) => stats?.size ?? 0)) / 1e6 };
}

export function runCacheCommand({ cache, clear }: CacheOptions): void {
  const root = resolveCacheRoot(cache);
  const buildDirectories = existsSync(root)
    ? readdirSync(root).filter((name) => BUILD_DIRECTORY_PATTERN.test(name))
    : [];
  const rows = buildDirectories.flatMap((build) =>
    build === `build-${BUILD}`
      ? readdirSync(join(root, build)).map((kind) => ({ kind, ...measureDirectory(join(root, build, kind)) }))
      : { kind: `another version (${build})`, ...measureDirectory(join(root, build)) },
  );
  const totalSize = `${sum(rows.map(({ megabytes }) => megabytes)).toFixed(1)} MB`;
  if (clear) {
    for (const build of buildDirectories) rmSync(join(root, build), { recursive: true, force: true });
    return console.log(`Removed ${totalSize} from ${root}.`);
  }
  const columns = [
    { name: "kind", label: "Kind" },
    { name: "entries", label: "Entries", format: "integer" as const },
    { name: "megabytes", label: "MB", format: "decimal" as const },
  ];
  console.log(`${root} holds ${totalSize}.${rows.length > 0 ? `\n\n${formatTextTable({ columns, rows })}` : ""}`);
}
