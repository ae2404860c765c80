import { hash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Day } from "../../util/calendar.ts";
import { range } from "../../util/collections.ts";
import { formatCsvRows } from "../format-csv-rows.ts";
import { getErrorMessage, TenkayError } from "../../util/errors.ts";
import type { OnProgress } from "../../util/progress.ts";
import { withProgress } from "../progress.ts";
import { isTemporaryPath, writeAtomically } from "../write-atomically.ts";
import { ServiceClient, type ClientSettings, DownloadError, type Service } from "./client.ts";
import { Journal } from "./journal.ts";
import { lockDirectory } from "./lock.ts";
import { assertReplaceable } from "../output-guard.ts";

export interface DownloadOptions extends ClientSettings {
  out: string;
  userAgent?: string;
}

const STATE_DIRECTORY = ".fetch";
const MANAGED_DIRECTORIES = [STATE_DIRECTORY, "text", "raw"];
const FAILURE_COLUMNS = ["what", "reason"];
const CONCURRENCY = 6;
/** The offset of Eastern Standard Time from UTC. With it, a day has ended in New York in both summer and winter. */
const NEW_YORK_OFFSET_HOURS = 5;

export function getCurrentDay(): Day {
  return Math.floor((Date.now() / 3_600_000 - NEW_YORK_OFFSET_HOURS) / 24);
}

/** One run of a fetch command: its output directory, its service clients and its list of failures. */
export class DownloadSession {
  private readonly abortController = new AbortController();
  private readonly failures: { what: string; reason: string; isExpected: boolean }[] = [];
  /** The SHA-256 digest of every table that a fetch command has written to this directory. */
  private readonly tableDigests: Journal<true>;
  readonly options: DownloadOptions;
  private readonly onProgress: OnProgress;

  private constructor(options: DownloadOptions, onProgress: OnProgress) {
    this.options = options;
    this.onProgress = onProgress;
    this.tableDigests = this.openJournal("tables");
  }

  /**
   * Locks the output directory, calls `callback` and prints the summary that it returns.
   * @throws {TenkayError} If the run was aborted or any download failed unexpectedly.
   */
  static async run(
    command: string,
    options: DownloadOptions,
    callback: (download: DownloadSession) => Promise<string>,
  ): Promise<void> {
    // eslint-disable-next-line @typescript-eslint/no-unused-vars -- the lock is held until this scope ends
    using lock = lockDirectory(join(options.out, STATE_DIRECTORY));
    const failuresPath = join(options.out, `not-fetched-${command}.csv`);
    assertReplaceable(failuresPath, "fetch", (path) => readFileSync(path, "utf8").startsWith(FAILURE_COLUMNS.join()));
    const { download, summary } = await withProgress(async (onProgress) => {
      const download = new DownloadSession(options, onProgress);
      const handleInterrupt = (): void => download.abortController.abort(new TenkayError("Interrupted."));
      process.once("SIGINT", handleInterrupt).once("SIGTERM", handleInterrupt);
      download.deleteTemporaryFiles();
      return { download, summary: await callback(download) };
    });
    if (summary) console.log(summary);
    download.reportFailures(failuresPath);
  }

  resolvePath(...segments: string[]): string {
    return join(this.options.out, ...segments);
  }

  resolveStatePath(...segments: string[]): string {
    return this.resolvePath(STATE_DIRECTORY, ...segments);
  }

  openJournal<Value>(name: string): Journal<Value> {
    return new Journal(this.resolveStatePath(`${name}.jsonl`));
  }

  createClient(service: Service): ServiceClient {
    return new ServiceClient(service, this.options, this.abortController);
  }

  /** Whether the run was aborted, or a download failed that a rerun might complete. */
  get isIncomplete(): boolean {
    return this.abortController.signal.aborted || this.failures.some((failure) => !failure.isExpected);
  }

  /**
   * Adds a row to `not-fetched-<command>.csv`.
   * @param isExpected Whether the data do not exist, as for a firm without a ticker. Such a row does not fail the
   * command.
   */
  recordFailure(what: string, reason: string, isExpected = false): void {
    this.failures.push({ what, reason, isExpected });
  }

  /**
   * Calls `runJob` for each item, `CONCURRENCY` at a time. Items that fail, and items that remain when the run is
   * aborted, are recorded as failures under the name `describeItem(item)`.
   */
  async runJobs<Item>(
    stage: string,
    items: Item[],
    describeItem: (item: Item) => string,
    runJob: (item: Item) => Promise<void>,
  ): Promise<void> {
    const { signal } = this.abortController;
    const remainingItems = items.values();
    let doneCount = 0;
    if (items.length > 0 && !signal.aborted) this.onProgress({ stage, done: doneCount, total: items.length });
    const processItems = async (): Promise<void> => {
      for (const item of remainingItems) {
        try {
          signal.throwIfAborted();
          await runJob(item);
        } catch (error) {
          if (!(error instanceof DownloadError)) this.abortController.abort(error);
          this.recordFailure(
            describeItem(item),
            error instanceof DownloadError ? error.message : "the run stopped first",
          );
        }
        if (!signal.aborted) this.onProgress({ stage, done: ++doneCount, total: items.length });
      }
    };
    await Promise.all(range(0, CONCURRENCY).map(processItems));
  }

  /** @throws {TenkayError} If one of `tables` exists but was created or edited by the user. */
  assertReplaceable(...tables: string[]): void {
    for (const path of tables.map((table) => this.resolvePath(table))) {
      if (existsSync(path) && !this.tableDigests.get(hash("sha256", readFileSync(path)))) {
        throw new TenkayError(
          `${path} was edited, or not made by tenkay fetch, and would be overwritten. Rename it, or pass a different --out directory.`,
        );
      }
    }
  }

  writeTable(table: string, content: string | Uint8Array): void {
    this.assertReplaceable(table);
    this.tableDigests.set(hash("sha256", content), true);
    writeAtomically([[this.resolvePath(table), content]]);
  }

  /**
   * Deletes the temporary files left by a killed run. Other subdirectories are skipped, because a running study may be
   * writing to them.
   */
  private deleteTemporaryFiles(): void {
    for (const directory of ["", ...MANAGED_DIRECTORIES].filter((name) => existsSync(this.resolvePath(name)))) {
      for (const name of readdirSync(this.resolvePath(directory), { recursive: directory !== "", encoding: "utf8" })) {
        if (isTemporaryPath(name)) rmSync(this.resolvePath(directory, name));
      }
    }
  }

  private reportFailures(path: string): void {
    const rows = this.failures.sort((a, b) => Number(a.what > b.what) - Number(a.what < b.what));
    if (rows.length === 0) rmSync(path, { force: true });
    else writeAtomically([[path, formatCsvRows(FAILURE_COLUMNS, rows)]]);

    const listMessage = `${path} lists what was not fetched (${rows.length}).`;
    const resumeMessage = `${listMessage} Run the same command again to resume.`;
    const { signal } = this.abortController;
    if (signal.aborted) {
      throw signal.reason instanceof TenkayError || (signal.reason as NodeJS.ErrnoException).syscall
        ? new TenkayError(`${getErrorMessage(signal.reason)}\n${resumeMessage}`)
        : signal.reason;
    }
    const failure = rows.find(({ isExpected }) => !isExpected);
    if (failure) throw new TenkayError(`Could not fetch ${failure.what}: ${failure.reason}.\n${resumeMessage}`);
    if (rows.length > 0) console.error(listMessage);
  }
}
