import { instantiateSync } from "@assemblyscript/loader";
import type * as Exports from "#abi";
import { plain, shared } from "#binaries";

export type Abi = typeof Exports;

export const PAGE_BYTES = 65_536;
export const MAX_PAGES = 65_536;
const INITIAL_PAGES = 2;

/** Web pages without cross-origin isolation have no SharedArrayBuffer, and therefore no worker threads. */
export const HAS_SHARED_MEMORY = typeof SharedArrayBuffer !== "undefined";

const BINARIES = { plain, shared };

/** Copying to and from unshared memory is faster, so only a runtime with worker threads uses shared memory. */
export type MemoryKind = keyof typeof BINARIES;

const compiledModules: Partial<Record<MemoryKind, WebAssembly.Module>> = {};

export function getCompiledModule(kind: MemoryKind = "plain"): WebAssembly.Module {
  return (compiledModules[kind] ??= new WebAssembly.Module(Uint8Array.fromBase64(BINARIES[kind])));
}

/** Reuses the plain module that another thread compiled, so that both threads share its optimised code. */
export function setCompiledModule(module: WebAssembly.Module): void {
  compiledModules.plain = module;
}

export function createMemory(kind: MemoryKind): WebAssembly.Memory {
  return new WebAssembly.Memory({ initial: INITIAL_PAGES, maximum: MAX_PAGES, shared: kind === "shared" });
}

export function instantiateModule(module: WebAssembly.Module, memory: WebAssembly.Memory): Abi {
  return instantiateSync(module, { env: { memory } }).instance.exports as unknown as Abi;
}
