// Signal handling for commands. The library never calls it, because signals belong to the application.
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { abortWrites } from "./write-atomically.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const cleanupCallbacks = new Set<() => void>();
let activeScopeCount = 0;

function cleanUp(): void {
  abortWrites();
  for (const callback of cleanupCallbacks) callback();
}

function setListeners(method: "on" | "off"): void {
  for (const signal of SIGNALS) process[method](signal, handleSignal);
  process[method]("exit", cleanUp);
}

function handleSignal(signal: NodeJS.Signals): void {
  cleanUp();
  setListeners("off");
  process.kill(process.pid, signal);
}

/** Handles a signal that arrived during synchronous work. A poll phase always lies between two check phases. */
export async function handlePendingSignals(): Promise<void> {
  await yieldToEventLoop();
  await yieldToEventLoop();
}

/**
 * If the process is interrupted or exits during `callback`, deletes its temporary files and calls `onInterrupt` first.
 * A signal then waits for the event loop, so long synchronous work in `callback` must call `handlePendingSignals`.
 */
export async function withInterruptCleanup<T>(callback: () => Promise<T> | T, onInterrupt?: () => void): Promise<T> {
  if (activeScopeCount++ === 0) setListeners("on");
  if (onInterrupt) cleanupCallbacks.add(onInterrupt);
  try {
    return await callback();
  } finally {
    if (activeScopeCount === 1) await handlePendingSignals();
    if (onInterrupt) cleanupCallbacks.delete(onInterrupt);
    if (--activeScopeCount === 0) setListeners("off");
  }
}
