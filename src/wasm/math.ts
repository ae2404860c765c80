// JavaScript engines round Math.exp, Math.log and ** differently, so every value that reaches an output table uses
// these.
import { getDefaultRuntime } from "./runtime.ts";

export function exp(x: number): number {
  return getDefaultRuntime().abi.exp(x);
}

export function log(x: number): number {
  return getDefaultRuntime().abi.log(x);
}
