// Run-time checks of the library's arguments. JavaScript callers are not bound by the types, and a typed array would
// silently convert null to 0 and "7" to 7.
import { TenkayError } from "../util/errors.ts";
import { suggestChoices } from "../util/suggest.ts";

const encoder = new TextEncoder();

/** Formats any value for an error message. */
export function formatArgument(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (isList(value)) return "a list";
  return value instanceof Object ? `a value of type ${value.constructor.name}` : String(value);
}

/** Whether `value` is an array or a typed array. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function requireList(value: unknown, name: string): asserts value is ArrayLike<unknown> {
  if (!isList(value)) throw new TenkayError(`${name} must be an array or a typed array, not ${formatArgument(value)}.`);
}

/** NaN is accepted. A typed array has one element type, so only its first element is checked. */
export function requireNumbers(list: unknown, name: string): asserts list is ArrayLike<number> {
  requireList(list, name);
  const checkedCount = Array.isArray(list) ? list.length : Math.min(1, list.length);
  for (let index = 0; index < checkedCount; index++) {
    if (typeof list[index] === "number") continue;
    throw new TenkayError(`${name} must hold numbers, and item ${index + 1} is ${formatArgument(list[index])}.`);
  }
}

/**
 * Copies `list` to a Float64Array.
 * @throws TenkayError if an element is not a finite number.
 */
export function toFiniteNumbers(list: unknown, name: string): Float64Array {
  requireNumbers(list, name);
  const numbers = new Float64Array(list);
  const index = numbers.findIndex((value) => !Number.isFinite(value));
  if (index >= 0)
    throw new TenkayError(`Item ${index + 1} of ${name} is ${numbers[index]}. Replace the value, or remove the row.`);
  return numbers;
}

export function requireLength({ length }: ArrayLike<unknown>, rowCount: number, name: string): void {
  if (length !== rowCount)
    throw new TenkayError(`The number of ${name} (${length}) must equal the row count (${rowCount}).`);
}

/** Rejects unknown keys, because a misspelt option would otherwise silently keep its default. */
export function requireKnownKeys(options: object, validKeys: readonly string[], ownerName: string): void {
  if (typeof options !== "object" || options === null || isList(options)) {
    throw new TenkayError(
      `The options of ${ownerName} must be an object, such as { ${validKeys[0]}: … }, not ${formatArgument(options)}.`,
    );
  }
  const [key] = Object.entries(options).find(([name, value]) => value !== undefined && !validKeys.includes(name)) ?? [];
  if (key === undefined) return;
  throw new TenkayError(`${ownerName} has no option "${key}". ${suggestChoices(key, validKeys)}`);
}

/** Rejects an argument such as `{ sampleWeight }` that the function has no parameter for. `map`'s index is accepted. */
export function requireNoOptions([argument]: unknown[], ownerName: string): void {
  if (!(argument instanceof Object)) return;
  const [key] = isList(argument) ? [formatArgument(argument)] : Object.keys(argument).map((name) => `"${name}"`);
  if (key) throw new TenkayError(`${ownerName} takes no options, but was given ${key}. Remove that argument.`);
}

export function requireChoice(value: unknown, choices: readonly string[], name: string): void {
  if (choices.includes(value as string)) return;
  throw new TenkayError(`${name} is ${formatArgument(value)}. Choose from ${choices.join(", ")}.`);
}

/** A string is encoded as UTF-8. Bytes are not copied. */
export function toBytes(content: string | Uint8Array | ArrayBuffer, name: string): Uint8Array {
  if (typeof content === "string") return encoder.encode(content);
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  if (content instanceof ArrayBuffer) return new Uint8Array(content);
  throw new TenkayError(`${name} must be a string or bytes, not ${formatArgument(content)}.`);
}

export function throwNotFitted(objectName: string): never {
  throw new TenkayError(`This ${objectName} has not been fitted. Call fit, or load a saved one.`);
}
