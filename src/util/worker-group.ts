import { ResourcePool } from "./pool.ts";

/** A pool of workers on any platform, each running one job at a time. The owner must call `close`. */
export class WorkerGroup<Service> {
  private readonly pool: ResourcePool<Service>;
  /** Rejects the running jobs on failure, because Comlink calls to a terminated worker never settle. */
  private readonly pendingRejections = new Set<(error: Error) => void>();
  private failure?: Error;
  private readonly terminate: () => unknown;

  constructor(services: Service[], terminate: () => unknown) {
    this.terminate = terminate;
    this.pool = new ResourcePool(services);
  }

  use<T>(job: (service: Service) => Promise<T>): Promise<T> {
    return this.pool.use(
      (service) =>
        new Promise<T>((resolve, reject) => {
          if (this.failure) return reject(this.failure);
          this.pendingRejections.add(reject);
          void job(service)
            .then(resolve, reject)
            .finally(() => this.pendingRejections.delete(reject));
        }),
    );
  }

  /** Rejects all running and future jobs with `error`. */
  fail(error: Error): void {
    this.failure ??= error;
    for (const reject of this.pendingRejections) reject(error);
  }

  async close(): Promise<void> {
    this.fail(new Error("The workers were stopped."));
    await this.terminate();
  }
}
