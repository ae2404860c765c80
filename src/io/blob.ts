// Serialises plain data as a JSON header followed by the typed arrays that it refers to, each aligned to 8 bytes.
import type { NumberArray } from "../wasm/wasm-array.ts";

const ARRAY_TYPES = {
  Uint8Array,
  Int8Array,
  Uint16Array,
  Int16Array,
  Uint32Array,
  Int32Array,
  Float32Array,
  Float64Array,
};
type ArrayTypeName = keyof typeof ARRAY_TYPES;

/** Replaces a typed array or a non-finite number in the JSON header. */
interface Placeholder {
  $array?: [type: ArrayTypeName, offset: number, length: number];
  $number?: string;
}

const LENGTH_BYTES = 4;
const alignByteCount = (bytes: number): number => Math.ceil(bytes / 8) * 8;

/**
 * @param prefixBytes The number of zero bytes to reserve at the start, for the caller's header. It must be a multiple
 * of 8.
 */
export function packBlob(data: object, prefixBytes = 0): Uint8Array {
  const arrays: [offset: number, bytes: Uint8Array][] = [];
  let bodyBytes = 0;
  const json = JSON.stringify(data, (_, value: unknown) => {
    if (typeof value === "number" && !Number.isFinite(value)) return { $number: String(value) };
    if (!ArrayBuffer.isView(value)) return value;
    const array = value as NumberArray;
    const offset = bodyBytes;
    arrays.push([offset, new Uint8Array(array.buffer, array.byteOffset, array.byteLength)]);
    bodyBytes += alignByteCount(array.byteLength);
    return { $array: [array[Symbol.toStringTag], offset, array.length] };
  });
  const header = new TextEncoder().encode(json);
  const bodyOffset = prefixBytes + alignByteCount(LENGTH_BYTES + header.length);
  const blob = new Uint8Array(bodyOffset + bodyBytes);
  new DataView(blob.buffer).setUint32(prefixBytes, header.length, true);
  blob.set(header, prefixBytes + LENGTH_BYTES);
  for (const [offset, bytes] of arrays) blob.set(bytes, bodyOffset + offset);
  return blob;
}

/** The typed arrays of the result are views of `bytes` if it is aligned to 8 bytes, and otherwise views of a copy. */
export function unpackBlob<T>(bytes: Uint8Array): T {
  const blob = bytes.byteOffset % 8 === 0 ? bytes : new Uint8Array(bytes);
  const headerBytes = new DataView(blob.buffer, blob.byteOffset).getUint32(0, true);
  const bodyOffset = blob.byteOffset + alignByteCount(LENGTH_BYTES + headerBytes);
  const json = new TextDecoder().decode(blob.subarray(LENGTH_BYTES, LENGTH_BYTES + headerBytes));
  // A reviver passed to JSON.parse would be called for every word of a vocabulary, which is slow.
  const restoreValues = (value: object): unknown => {
    const { $number, $array } = value as Placeholder;
    if ($number) return Number($number);
    if ($array) return new ARRAY_TYPES[$array[0]](blob.buffer as ArrayBuffer, bodyOffset + $array[1], $array[2]);
    const members = value as Record<string | number, unknown>;
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      const member = members[key];
      if (typeof member === "object" && member) members[key] = restoreValues(member);
    }
    return value;
  };
  return restoreValues(JSON.parse(json) as object) as T;
}
