// Scans a directory for files that a study can use, reading only the start of each.
import { isTenkayError, TenkayError } from "../../util/errors.ts";
import { type FileSource, listParentDirectories } from "../../util/files.ts";
import { type Section, SECTIONS } from "../../filings/section.ts";
import { CORPUS_FORMATS, readCrawlerMetadata, readSubmissionFiling, TEN_X_FILE_NAME } from "../corpus/filing-files.ts";
import { isDataFile } from "../../io/source.ts";
import { readTableHeads } from "../../io/table/read-table.ts";
import { ALL_FIELDS, type TableDetection, detectTableRole, isOutputTable } from "./table-role.ts";

export interface DetectedFile extends TableDetection {
  /** A file or directory, relative to the scanned directory. */
  path: string;
  sheet?: string;
}

export interface DirectoryScan {
  detected: DetectedFile[];
  skipped: { path: string; reason: string }[];
  studyFiles: string[];
  /** The sections available in the detected filings. */
  sections: Section[];
}

type DetectedTable = Omit<DetectedFile, "path">;

/** The tables detected in a file, or the reason for skipping it. */
type DetectionResult = DetectedTable[] | string;

/**
 * If a subdirectory has more files than this with one extension, three are sampled, and a unanimous result applies to
 * all.
 */
const MAX_UNSAMPLED_FILE_COUNT = 24;
const HEADERLESS_DOCUMENTS_REASON = "Documents without EDGAR's header. List them in a table of cik, filed, path.";
const NON_TABLE_EXTENSION = /\.(html?|nc|sgml|png|jpe?g|svg|tenkay)(\.gz)?$/i;

async function detectFile(files: FileSource, path: string): Promise<DetectionResult> {
  const createCorpusResult = (readAs: string): DetectionResult => [
    { role: "filings", readAs, sections: [...SECTIONS] },
  ];
  try {
    if (TEN_X_FILE_NAME.test(path)) return createCorpusResult(CORPUS_FORMATS.tenX);
    if (await readSubmissionFiling(files, path)) return createCorpusResult(CORPUS_FORMATS.submissions);
    if (NON_TABLE_EXTENSION.test(path))
      return /\.(html?|nc|sgml)/i.test(path) ? HEADERLESS_DOCUMENTS_REASON : "It is not a table.";
    if (await readCrawlerMetadata(files, path)) return createCorpusResult(CORPUS_FORMATS.crawler);
    const parts = await readTableHeads({ files, path }, ALL_FIELDS);
    if (parts.some(({ rawTable }) => isOutputTable(rawTable))) return "It is an output of tenkay.";
    const detected = parts.flatMap(({ partName, rawTable }) => {
      const detection = detectTableRole(rawTable);
      return detection ? { ...detection, sheet: parts.length > 1 ? partName : undefined } : [];
    });
    if (detected.length > 0) return detected;
    return /\.txt(\.gz)?$/i.test(path) ? HEADERLESS_DOCUMENTS_REASON : "Its headings do not match any supported table.";
  } catch (error) {
    if (!isTenkayError(error)) throw error;
    return /\.txt(\.gz)?$/i.test(path) ? HEADERLESS_DOCUMENTS_REASON : error.message.replace(path, "It");
  }
}

const getResultKey = (result: DetectionResult): string =>
  typeof result === "string" ? result : result.map(({ role, readAs }) => `${role} ${readAs}`).join();

async function detectFiles(
  paths: string[],
  detect: (path: string) => Promise<DetectionResult>,
): Promise<Map<string, DetectionResult>> {
  const results = new Map<string, DetectionResult>();
  const getBatchKey = (path: string): string =>
    `${path.slice(0, path.indexOf("/") + 1)} ${/\.\w+(\.gz)?$/.exec(path)?.[0]}`;
  for (const batch of Map.groupBy(paths, getBatchKey).values()) {
    const isLarge = batch.length > MAX_UNSAMPLED_FILE_COUNT && batch[0].includes("/");
    const sample = isLarge
      ? await Promise.all([0, batch.length >> 1, batch.length - 1].map((index) => detect(batch[index])))
      : [];
    const isUniform = new Set(sample.map(getResultKey)).size === 1;
    for (const path of batch) results.set(path, isUniform ? sample[0] : await detect(path));
  }
  return results;
}

/** Replaces files with their outermost directory that has several files, all with the same result. */
function collapseDirectories(results: Map<string, DetectionResult>): Map<string, DetectionResult> {
  const directories = new Map<string, { fileCount: number; kinds: Set<string> }>();
  for (const [path, result] of results) {
    for (const directory of listParentDirectories(path)) {
      const { fileCount, kinds } = directories.get(directory) ?? { fileCount: 0, kinds: new Set() };
      directories.set(directory, { fileCount: fileCount + 1, kinds: kinds.add(getResultKey(result)) });
    }
  }
  const isHomogeneous = (directory: string): boolean =>
    directories.get(directory)!.fileCount > 1 && directories.get(directory)!.kinds.size === 1;
  return new Map(
    [...results].map(([path, result]) => {
      const directory = listParentDirectories(path).find(isHomogeneous);
      if (!directory) return [path, result];
      return [
        directory,
        typeof result === "string"
          ? result
          : result.map((detection): DetectedTable => ({ ...detection, isSingleSecurity: false })),
      ];
    }),
  );
}

/** Returns the files that a run wrote, or none if `recordPath` is not a run's run.json. */
async function readOutputPaths(files: FileSource, recordPath: string): Promise<string[]> {
  try {
    const { outputs } = JSON.parse(new TextDecoder().decode(await files.read(recordPath))) as { outputs: string[] };
    return ["run.json", ...outputs];
  } catch {
    return [];
  }
}

/**
 * Detects the role of each data file under `directory`. Skips hidden files and the outputs of earlier runs.
 */
export async function scanDirectory(files: FileSource, directory: string): Promise<DirectoryScan> {
  const listedPaths = await files.list(directory);
  if (!listedPaths) throw new TenkayError(`${directory} is a file. Pass the directory that contains the data files.`);
  const prefix = directory && listedPaths[0]?.startsWith(directory) ? directory.replace(/\/?$/, "/") : "";
  const relativePaths = listedPaths
    .map((path) => path.slice(prefix.length))
    .filter((path) => !/(^|\/)(\.|node_modules\/)/.test(path));
  const outputDirectories = new Set(relativePaths.flatMap((path) => /^(.+)\/run\.json$/.exec(path)?.[1] ?? []));
  const outputPaths = relativePaths.includes("run.json") ? await readOutputPaths(files, `${prefix}run.json`) : [];
  const paths = relativePaths.filter(
    (path) =>
      isDataFile(path) &&
      !outputPaths.includes(path) &&
      !listParentDirectories(path).some((parent) => outputDirectories.has(parent)),
  );
  const results = [...collapseDirectories(await detectFiles(paths, (path) => detectFile(files, prefix + path)))];

  const detected = results.flatMap(([path, result]) =>
    typeof result === "string" ? [] : result.map((file) => ({ ...file, path })),
  );
  // A single price series beside a multi-security table is taken to be a market index.
  const hasPanel = detected.some(({ role, isSingleSecurity }) => role === "returns" && !isSingleSecurity);
  for (const file of detected) if (file.isSingleSecurity && hasPanel) file.role = "market";
  const sections = detected.flatMap((file) => file.sections ?? []);
  const hasPathTable = detected.some(({ role, fields }) => role === "filings" && fields?.includes("path"));
  return {
    detected: detected.filter(({ readAs }) => !(readAs === CORPUS_FORMATS.submissions && hasPathTable)),
    skipped: results.flatMap(([path, reason]) =>
      typeof reason === "string" && !(reason === HEADERLESS_DOCUMENTS_REASON && hasPathTable) ? { path, reason } : [],
    ),
    studyFiles: relativePaths.filter((path) => /\.ya?ml$/i.test(path)),
    sections: [...new Set<Section>([...SECTIONS, ...sections])].filter((section) => sections.includes(section)),
  };
}
