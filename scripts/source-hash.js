// Content hashes that tell whether a build output is up to date. Paths are relative to the repository root.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "..");
export const STAMP_PATH = join(ROOT, "build/source-hash");

export function listFiles(directory, pattern) {
  return readdirSync(join(ROOT, directory), { recursive: true })
    .filter((name) => pattern.test(name))
    .sort()
    .map((name) => join(directory, name));
}

export function hashFiles(paths) {
  return paths.reduce((hash, path) => hash.update(readFileSync(join(ROOT, path))), createHash("sha256")).digest("hex");
}

/** Hashes everything that dist/ is built from. */
export function hashSources() {
  const sources = ["assembly", "src", "scripts"].flatMap((directory) => listFiles(directory, /\.\w+$/));
  return hashFiles(["asconfig.json", "package.json", "package-lock.json", ...sources]);
}

export function isBuildCurrent() {
  return [STAMP_PATH, join(ROOT, "dist")].every(existsSync) && readFileSync(STAMP_PATH, "utf8") === hashSources();
}
