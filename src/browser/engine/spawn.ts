import { TenkayError } from "../../util/errors.ts";

const loaderUrls = new Map<string, string>();

/**
 * A browser fires no event when a worker is closed or killed, but it does release the worker's locks. Each worker
 * therefore holds a lock for its lifetime, and posts the lock's name.
 */
const HOLD_LOCK = `const lockName = crypto.randomUUID();
navigator.locks.request(lockName, () => new Promise(() => postMessage({ lockName }))).catch(() => {});`;

/**
 * A worker that is loaded from a URL gets its content security policy from that URL's headers, which a static host
 * does not send. One that is loaded from a blob inherits the page's.
 */
export function spawnWorker(name: "coordinator" | "task" | "helper"): Worker {
  const script = `import ${JSON.stringify(new URL(`${name}.js`, import.meta.url))};\n${HOLD_LOCK}`;
  const loaderUrl = loaderUrls.get(name) ?? URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  loaderUrls.set(name, loaderUrl);
  return new Worker(loaderUrl, { type: "module", name });
}

/** Calls `listener` if `worker` throws, fails to load or stops. That includes its deliberate termination. */
export function onWorkerError(worker: Worker, listener: (error: Error) => void): void {
  worker.addEventListener("message", ({ data: { lockName } }: MessageEvent<{ lockName?: string }>) => {
    const hint = "Close other tabs or lower the memory budget, and try again.";
    if (lockName)
      void navigator.locks.request(lockName, () => listener(new TenkayError(`The browser stopped a worker. ${hint}`)));
  });
  worker.addEventListener("error", ({ message }) =>
    listener(
      message
        ? new Error(message)
        : new TenkayError("Part of the app did not load. Check that its server is still running, and reload the page."),
    ),
  );
}
