import type { WasmRuntime } from "../runtime.ts";
import type { LoadedText } from "./raw-tokens.ts";

/** Whether `text` contains "begin " and a digit, as the header of a uuencoded file does. */
export function hasUuencodeHeader(runtime: WasmRuntime, text: LoadedText): boolean {
  return runtime.abi.findUuencodeHeader(text.pointer, text.length) >= 0;
}
