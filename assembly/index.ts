// The complete ABI. Exports take pointers and scalars, and the host owns all memory from `heapBase()` upwards.
export * from "./text";
export * from "./markup";
export * from "./tables";
export * from "./linalg";
export * from "./models";
export * from "./embeddings";
export * from "./meta";
export * from "./stats";
export * from "./svmlight";

/** Incremented whenever a stable export changes its signature or meaning. */
export function abiVersion(): i32 {
  return 1;
}

/** The address of the first byte after the module's static data. */
export function heapBase(): usize {
  return __heap_base;
}

/** Zeroes a range of memory. JavaScript's `fill` is slow on shared memory, where it writes one element at a time. */
export function clearBytes(start: usize, byteCount: usize): void {
  memory.fill(start, 0, byteCount);
}

// JavaScript engines round Math.exp and Math.log differently, so the host calls these for reproducible results.
export function exp(x: f64): f64 {
  return Math.exp(x);
}

export function log(x: f64): f64 {
  return Math.log(x);
}
