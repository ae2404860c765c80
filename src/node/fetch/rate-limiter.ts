import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";

/** Timers have a resolution of 1 ms and can fire that much early. */
const TIMER_MARGIN_MS = 1;

/** Spaces the requests to one service evenly. A pause delays all requests, including those already queued. */
export class RateLimiter {
  private readonly queue: PQueue;
  private readonly signal: AbortSignal;
  private activePauseCount = 0;

  /** @param signal Aborting it rejects every pending and future `acquire` call and cancels all pauses. */
  constructor(requestsPerSecond: number, signal: AbortSignal) {
    this.queue = new PQueue({ intervalCap: 1, interval: 1000 / requestsPerSecond, strict: true });
    this.signal = signal;
  }

  /** Resolves when the next request may be sent. */
  acquire(): Promise<void> {
    return this.queue.add(() => {}, { signal: this.signal });
  }

  /** Pauses may overlap: the queue resumes when the last one ends. */
  pause(seconds: number): void {
    this.activePauseCount++;
    this.queue.pause();
    sleep(seconds * 1000 + TIMER_MARGIN_MS, undefined, { signal: this.signal }).then(
      () => --this.activePauseCount === 0 && this.queue.start(),
      // After an abort, the queue has nothing left to resume.
      () => {},
    );
  }
}
