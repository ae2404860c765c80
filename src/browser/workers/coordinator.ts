// The worker that runs one job for the page. Each method imports its code lazily.
import { expose, type Remote, transfer, wrap } from "comlink";
import type { OnProgress } from "../../util/progress.ts";
import type { Study } from "../../study/pipeline.ts";
import type { StudyResult } from "../../study/result.ts";
import type { MeasureRequest } from "../../study/measure/settings.ts";
import type { CovariateValues } from "../../study/scoring/covariates.ts";
import type { PageHost } from "../engine/page-host.ts";
import { createBlobFileSource } from "../files/blob-files.ts";
import type { FileContent } from "../files/dropped-files.ts";
import type { StoredFiling, StoredFilings } from "../state/database.ts";
import type { CheckResult } from "./check.ts";
import { type Resources, createWorkerExecutor } from "./executor.ts";
import type { PanelResult } from "./panel.ts";
import type { RunResults } from "./results.ts";
import { createPageStore } from "./page-store.ts";
import type { AnalyzedFiling, HoldingText } from "./scoring.ts";
import type { ScanResult } from "./scan.ts";

/** The part of a study that can be posted to a worker. */
export type StudyRequest = Omit<Study, "files">;

export class Coordinator {
  private host!: Remote<PageHost>;
  private result?: StudyResult;

  connect(hostPort: MessagePort): void {
    this.host = wrap(hostPort);
  }

  async createDemoFiles(): Promise<Map<string, Uint8Array>> {
    const texts = (await import("../../study/demo/index.ts")).generateDemoFiles();
    return transferFiles(new Map(Object.entries(texts).map(([path, text]) => [path, new TextEncoder().encode(text)])));
  }

  async unzip(archive: File): Promise<Map<string, Uint8Array>> {
    return transferFiles(await (await import("./archives.ts")).extractArchive(archive));
  }

  async zip(files: Record<string, FileContent>): Promise<Blob> {
    return (await import("./archives.ts")).createArchive(files);
  }

  async scanFiles(): Promise<ScanResult> {
    return (await import("./scan.ts")).scanFiles(createBlobFileSource(this.host));
  }

  async check(request: StudyRequest, resources: Resources): Promise<CheckResult> {
    return (await import("./check.ts")).checkStudy({ ...request, files: createBlobFileSource(this.host) }, resources);
  }

  async run(request: StudyRequest, resources: Resources, onProgress: OnProgress): Promise<RunResults> {
    // The workers start while this thread imports the pipeline.
    const executor = createWorkerExecutor(this.host, resources);
    const [{ executeStudy }, { collectResults }] = await Promise.all([
      import("../../study/pipeline.ts"),
      import("./results.ts"),
    ]);
    this.result = await executeStudy({ ...request, files: createBlobFileSource(this.host) }, executor, { onProgress });
    await executor.close();
    return collectResults(this.result, this.host);
  }

  async measure(
    request: Omit<MeasureRequest, "files">,
    resources: Resources,
    onProgress: OnProgress,
  ): Promise<PanelResult> {
    const executor = createWorkerExecutor(this.host, resources);
    const [{ executeMeasure }, { encodePanel }] = await Promise.all([
      import("../../study/measure/pipeline.ts"),
      import("./panel.ts"),
    ]);
    return encodePanel(
      await executeMeasure({ ...request, files: createBlobFileSource(this.host) }, executor, { onProgress }),
    );
  }

  /** Call this after `run`. */
  async packFilings(): Promise<StoredFilings> {
    const sources = { files: createBlobFileSource(this.host), store: createPageStore(this.host) };
    return (await import("./stored-filings.ts")).packFilings(this.result as StudyResult, sources);
  }

  async explainHolding(filing: StoredFiling, model?: File): Promise<HoldingText> {
    return (await import("./scoring.ts")).explainHolding(filing, model);
  }

  async analyzeFiling(path: string, model?: File, covariates?: CovariateValues): Promise<AnalyzedFiling> {
    return (await import("./scoring.ts")).analyzeFiling(createBlobFileSource(this.host), path, model, covariates);
  }
}

function transferFiles(files: Map<string, Uint8Array>): Map<string, Uint8Array> {
  return transfer(files, [...new Set([...files.values()].map(({ buffer }) => buffer))]);
}

expose(new Coordinator());
