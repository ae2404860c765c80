// Loops over a vocabulary's terms. They are here because every worker would have to JIT-compile JavaScript versions.
import { Simd32x4 } from "../simd32x4";
import { Span } from "../span";

/** out[i] = table[indices[i]], for 32-bit elements. `out` may be `indices`. */
export function gather(table: usize, indices: usize, count: i32, out: usize): void {
  const tableSpan = Span.wrap<i32>(table);
  const indexSpan = Span.wrap<i32>(indices);
  let i = 0;
  for (; i + 4 <= count; i += 4)
    Span.wrap<i32>(out).storeVector(i, Simd32x4.gatherAt<i32>(tableSpan, indexSpan.loadVector(i)));
  for (; i < count; i++) Span.wrap<i32>(out)[i] = tableSpan[indexSpan[i]];
}

/**
 * Computes the permutation of a stable counting sort of keys in [0, keyCount).
 * @param starts Receives the start offset of each key, and `count` at index `keyCount`.
 * @param positions Receives the sorted position of each item.
 */
export function planCountingSort(keys: usize, count: i32, keyCount: i32, starts: usize, positions: usize): void {
  const keySpan = Span.wrap<i32>(keys);
  const startByKey = Span.wrap<i32>(starts);
  const countByKey = startByKey.from(1);
  const positionSpan = Span.wrap<i32>(positions);
  const vectorEnd = count & ~3;
  startByKey.clear(keyCount + 1);
  for (let i = 0; i < vectorEnd; i += 4)
    positionSpan.storeVector(i, Simd32x4.incrementAt(countByKey, keySpan.loadVector(i)));
  for (let i = vectorEnd; i < count; i++) {
    positionSpan[i] = countByKey[keySpan[i]];
    countByKey[keySpan[i]] += 1;
  }
  for (let key = 0; key < keyCount; key++) countByKey[key] += startByKey[key];
  for (let i = 0; i < vectorEnd; i += 4) {
    positionSpan.storeVector(
      i,
      i32x4.add(positionSpan.loadVector(i), Simd32x4.gatherAt<i32>(startByKey, keySpan.loadVector(i))),
    );
  }
  for (let i = vectorEnd; i < count; i++) positionSpan[i] += startByKey[keySpan[i]];
}

/** out[indices[i]] = values[i], for 32-bit elements. */
export function scatter(indices: usize, values: usize, count: i32, out: usize): void {
  const indexSpan = Span.wrap<i32>(indices);
  const valueSpan = Span.wrap<i32>(values);
  const target = Span.wrap<i32>(out);
  let i = 0;
  for (; i + 4 <= count; i += 4) {
    Simd32x4.scatter(Simd32x4.computeAddresses<i32>(target, indexSpan.loadVector(i)), valueSpan.loadVector(i));
  }
  for (; i < count; i++) target[indexSpan[i]] = valueSpan[i];
}

/** totals[indices[i]] += weights[i] */
export function scatterAdd(indices: usize, weights: usize, count: i32, totals: usize): void {
  for (let i = 0; i < count; i++) Span.wrap<i32>(totals)[Span.wrap<i32>(indices)[i]] += Span.wrap<i32>(weights)[i];
}

/** out[i] = first + i · step */
export function fillSequence(out: usize, count: i32, first: i32, step: i32): void {
  for (let i = 0; i < count; i++) Span.wrap<i32>(out)[i] = first + i * step;
}
