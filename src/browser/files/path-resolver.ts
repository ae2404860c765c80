import { listParentDirectories, normalizePath } from "../../util/files.ts";
import { TenkayError } from "../../util/errors.ts";

/** For "a/b/c", returns "a/b/c", "b/c" and "c". */
function listSuffixes(path: string): string[] {
  return path.split("/").map((_, index, segments) => segments.slice(index).join("/"));
}

/** A page has no access to the parents of what was dropped. */
const removeLeadingParents = (path: string): string => normalizePath(path).replace(/^(\.\.(\/|$))+/, "");

/**
 * Resolves a study's path to a dropped file. Browsers do not reveal where a dropped directory was, so
 * "../data/sp500/filings.csv" also matches "sp500/filings.csv": a path may match by suffix if the match is unique.
 */
export class PathResolver {
  private readonly files: Set<string>;
  private readonly entries: Set<string>;
  private entriesBySuffix?: Map<string, { entry: string }[]>;
  /** The path that each entry was resolved from, so that two paths never resolve to one entry. */
  private readonly requestedPaths = new Map<string, string>();

  constructor(paths: Iterable<string>) {
    this.files = new Set(paths);
    this.entries = new Set(["", ...this.files, ...[...this.files].flatMap(listParentDirectories)]);
  }

  resolveFile(path: string): string {
    const entry = this.resolveEntry(path);
    if (this.files.has(entry)) return entry;
    throw new TenkayError(`Cannot read ${path}: it is a directory, and a file is needed.`);
  }

  /** Returns the file or directory that `path` matches, or undefined if there is none or more than one. */
  findEntry(path: string): string | undefined {
    const candidates = this.findCandidates(removeLeadingParents(path));
    return candidates.length === 1 ? candidates[0] : undefined;
  }

  /** As `FileSource.list`. */
  list(path: string): string[] | undefined {
    const entry = this.resolveEntry(path);
    if (this.files.has(entry)) return undefined;
    const [directory, requestedDirectory] = [entry, path].map((name) => name && name.replace(/\/?$/, "/"));
    return [...this.files]
      .flatMap((file) => (file.startsWith(directory) ? requestedDirectory + file.slice(directory.length) : []))
      .sort();
  }

  private resolveEntry(path: string): string {
    const requested = removeLeadingParents(path);
    const [entry, other] = this.findCandidates(requested);
    const createError = (reason: string): TenkayError => new TenkayError(`Cannot read ${path}: ${reason}`);
    if (entry === undefined)
      throw createError("it is not among your files. Add it, or the directory that contains it.");
    if (other) throw createError(`it could be ${entry} or ${other}. Remove one, or give the full path.`);
    const earlierRequest = this.requestedPaths.get(entry) ?? requested;
    if (earlierRequest !== requested)
      throw createError(`${entry} could be this or ${earlierRequest}. Add the directory that contains both.`);
    this.requestedPaths.set(entry, requested);
    return entry;
  }

  private findCandidates(requested: string): string[] {
    if (this.entries.has(requested)) return [requested];
    this.entriesBySuffix ??= Map.groupBy(
      [...this.entries].flatMap((entry) => listSuffixes(entry).map((suffix) => ({ entry, suffix }))),
      ({ suffix }) => suffix,
    );
    const longerPaths = this.entriesBySuffix.get(requested)?.map(({ entry }) => entry);
    return (
      longerPaths ??
      listSuffixes(requested)
        .filter((suffix) => this.entries.has(suffix))
        .slice(0, 1)
    );
  }
}
