import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { getErrorMessage, TenkayError } from "../../util/errors.ts";
import { writeAtomically } from "../write-atomically.ts";

const NEWLINE = 0x0a;

const formatEntry = (entry: [string, unknown]): string => `${JSON.stringify(entry)}\n`;

/**
 * A persistent map that survives a kill at any time. Each `set` appends one line of JSON. On loading, the last line for
 * a key takes precedence and a truncated line is dropped.
 */
export class Journal<Value> {
  private readonly entries = new Map<string, Value>();
  private readonly path: string;

  constructor(path: string) {
    this.path = path;
    if (!existsSync(path)) return;
    const bytes = readFileSync(path);
    let [start, lineCount] = [0, 0];
    for (let end; (end = bytes.indexOf(NEWLINE, start)) >= 0; start = end + 1, lineCount++) {
      try {
        this.entries.set(...(JSON.parse(bytes.toString("utf8", start, end)) as [string, Value]));
      } catch {
        // A corrupt line is skipped, so its data are downloaded again.
      }
    }
    // Compacts the file. Otherwise each monthly refresh would append another copy of all prices.
    if (start < bytes.length || lineCount >= 2 * this.entries.size) {
      writeAtomically([[path, [...this.entries].map(formatEntry).join("")]]);
    }
  }

  get(key: string | number): Value | undefined {
    return this.entries.get(String(key));
  }

  values(): Value[] {
    return [...this.entries.values()];
  }

  set(key: string | number, value: Value): Value {
    if (JSON.stringify(this.get(key)) === JSON.stringify(value)) return value;
    try {
      appendFileSync(this.path, formatEntry([String(key), value]));
    } catch (cause) {
      throw new TenkayError(`Cannot write ${this.path}: ${getErrorMessage(cause)}`, { cause });
    }
    this.entries.set(String(key), value);
    return value;
  }
}
