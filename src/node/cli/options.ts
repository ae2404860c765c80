import { InvalidArgumentError, Option } from "commander";
import { availableParallelism } from "node:os";

const MAX_THREADS = 256;

export function createIntegerParser(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (Number.isInteger(value) && value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Expected an integer from ${min} to ${max}.`);
  };
}

/** Creates a case-insensitive parser that returns the matching element of `choices`. */
export function createChoiceParser<T extends string>(choices: readonly T[]): (text: string) => T {
  return (text) => {
    const choice = choices.find((candidate) => candidate.toLowerCase() === text.toLowerCase());
    if (!choice) throw new InvalidArgumentError(`Unknown value "${text}". Choose from ${choices.join(", ")}.`);
    return choice;
  };
}

/**
 * Creates the parser of a comma-separated list option. It trims the items, removes duplicates, and appends them to
 * `previous`, in which Commander passes the option's default or the value of its previous occurrence.
 */
export function createListParser<T>(parseItem: (item: string) => T | T[]): (text: string, previous?: T[]) => T[] {
  return (text, previous = []) => {
    const items = text.split(",").flatMap((item) => item.trim() || []);
    if (items.length === 0) throw new InvalidArgumentError("Expected a comma-separated list of at least one value.");
    return [...new Set([...previous, ...items.flatMap(parseItem)])];
  };
}

/** Creates the parser of a list of `choices` that replaces the option's default or previous value. */
export function createChoiceListParser<T extends string>(choices: readonly T[]): (text: string) => T[] {
  const parseList = createListParser(createChoiceParser(choices));
  return (text) => parseList(text);
}

export function createThreadsOption(): Option {
  return new Option("--threads <n>", "number of threads")
    .argParser(createIntegerParser(1, MAX_THREADS))
    .default(availableParallelism(), "all cores");
}

const BYTES_PER_UNIT: Record<string, number> = { m: 1e6, g: 1e9, t: 1e12 };

export function createMemoryOption(): Option {
  return new Option("--memory <size>", "memory budget, such as 6GB or 800MB").argParser((text) => {
    const [, amount, unit] = /^(\d+(?:\.\d+)?) ?([mgt])i?b?$/i.exec(text) ?? [];
    if (Number(amount) > 0) return Number(amount) * BYTES_PER_UNIT[unit.toLowerCase()];
    throw new InvalidArgumentError("Expected a size with a unit, such as 6GB or 800MB.");
  });
}

export function createCacheOption(): Option {
  return new Option("--cache <dir>", "cache directory (default: $TENKAY_CACHE, or ~/.cache/tenkay)");
}
