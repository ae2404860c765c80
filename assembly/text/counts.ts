// A document's term counts are packed into 32-bit entries: the term id in the high 24 bits and its count in the low 8.
// A count of 255 or more is stored in the following entry. Terms are in order of first occurrence, so a row, and every
// floating-point sum over it, is independent of other documents.
import { Simd32x4 } from "../simd32x4";
import { Span } from "../span";

const COUNT_BITS = 8;
const COUNT_ESCAPE: u32 = 255;

/**
 * Counts `count` term ids into `entries`, and returns the number of entries, which is at most `count`.
 * @param counters One i32 per term, which is zero on entry and on return.
 * @param order Scratch space for count + 1 ids.
 */
export function countTerms(ids: usize, count: i32, counters: usize, order: usize, entries: usize): i32 {
  const countByTerm = Span.wrap<i32>(counters);
  const distinctTerms = Span.wrap<i32>(order);
  const out = Span.wrap<u32>(entries);
  const distinctCount = accumulateTermCounts(Span.wrap<i32>(ids), count, countByTerm, distinctTerms);
  let writtenCount = 0;
  for (let index = 0; index < distinctCount;) {
    if (index + 4 <= distinctCount) {
      const terms = distinctTerms.loadVector(index);
      const addresses = Simd32x4.computeAddresses<i32>(countByTerm, terms);
      const totals = Simd32x4.gather(addresses);
      if (PackedCounts.fitInline(totals)) {
        Simd32x4.scatter(addresses, i32x4.splat(0));
        out.storeVector(writtenCount, v128.or(i32x4.shl(terms, COUNT_BITS), totals));
        writtenCount += 4;
        index += 4;
        continue;
      }
    }
    const term = distinctTerms[index++];
    const total = <u32>countByTerm[term];
    countByTerm[term] = 0;
    out[writtenCount++] = ((<u32>term) << COUNT_BITS) | min(total, COUNT_ESCAPE);
    if (total >= COUNT_ESCAPE) out[writtenCount++] = total;
  }
  return writtenCount;
}

/** Counts each id, lists the distinct ids in `distinctTerms`, and returns their number. */
export function accumulateTermCounts(
  ids: Span<i32>,
  count: i32,
  countByTerm: Span<i32>,
  distinctTerms: Span<i32>,
): i32 {
  let distinctCount = 0;
  let index = 0;
  for (; index + 4 <= count; index += 4) {
    const terms = ids.loadVector(index);
    const newTermMask = i32x4.bitmask(i32x4.eq(Simd32x4.incrementAt(countByTerm, terms), i32x4.splat(0)));
    distinctTerms.storeVector(distinctCount, i8x16.swizzle(terms, Simd32x4.getCompressSwizzle(newTermMask)));
    distinctCount += popcnt(newTermMask);
  }
  for (; index < count; index++) {
    const term = ids[index];
    if (countByTerm[term] == 0) distinctTerms[distinctCount++] = term;
    countByTerm[term] += 1;
  }
  return distinctCount;
}

class PackedCounts {
  @inline static extract(entries: v128): v128 {
    return v128.and(entries, i32x4.splat(COUNT_ESCAPE));
  }

  /** Whether all four counts fit in the low 8 bits of their entries. */
  @inline static fitInline(counts: v128): bool {
    return i32x4.bitmask(i32x4.gt_s(counts, i32x4.splat(COUNT_ESCAPE - 1))) == 0;
  }
}

/** Increments the document frequency of each term in a document's entries. */
export function addFrequencies(entries: usize, length: i32, frequencies: usize): void {
  const entrySpan = Span.wrap<u32>(entries);
  const frequencyByTerm = Span.wrap<i32>(frequencies);
  for (let index = 0; index < length;) {
    const entryVector = entrySpan.loadVector(index);
    if (index + 4 <= length && PackedCounts.fitInline(PackedCounts.extract(entryVector))) {
      Simd32x4.incrementAt(frequencyByTerm, i32x4.shr_u(entryVector, COUNT_BITS));
      index += 4;
    } else {
      const entry = entrySpan[index++];
      frequencyByTerm[<i32>(entry >> COUNT_BITS)] += 1;
      if ((entry & COUNT_ESCAPE) == COUNT_ESCAPE) index++;
    }
  }
}

/** Writes the column and count of each term that `columns` does not map to -1, and returns the number written. */
export function selectTerms(entries: usize, length: i32, columns: usize, indices: usize, values: usize): i32 {
  const entrySpan = Span.wrap<u32>(entries);
  const columnByTerm = Span.wrap<i32>(columns);
  const indexSpan = Span.wrap<i32>(indices);
  const valueSpan = Span.wrap<f32>(values);
  let writtenCount = 0;
  for (let index = 0; index < length;) {
    const entryVector = entrySpan.loadVector(index);
    if (index + 4 <= length && PackedCounts.fitInline(PackedCounts.extract(entryVector))) {
      const columnVector = Simd32x4.gatherAt<i32>(columnByTerm, i32x4.shr_u(entryVector, COUNT_BITS));
      const keptMask = i32x4.bitmask(columnVector) ^ 15;
      const swizzle = Simd32x4.getCompressSwizzle(keptMask);
      indexSpan.storeVector(writtenCount, i8x16.swizzle(columnVector, swizzle));
      valueSpan.storeVector(
        writtenCount,
        f32x4.convert_i32x4_s(i8x16.swizzle(PackedCounts.extract(entryVector), swizzle)),
      );
      writtenCount += popcnt(keptMask);
      index += 4;
    } else {
      const entry = entrySpan[index++];
      const count = (entry & COUNT_ESCAPE) == COUNT_ESCAPE ? entrySpan[index++] : entry & COUNT_ESCAPE;
      const column = columnByTerm[<i32>(entry >> COUNT_BITS)];
      indexSpan[writtenCount] = column;
      valueSpan[writtenCount] = <f32>(<i32>count);
      writtenCount += <i32>(column >= 0);
    }
  }
  return writtenCount;
}

/** Maps `tokens` through `ids`, writes the results other than -1 to `out`, and returns the number written. */
export function selectTokens(tokens: usize, count: i32, ids: usize, out: usize): i32 {
  let writtenCount = 0;
  for (let index = 0; index < count; index++) {
    const id = Span.wrap<i32>(ids)[Span.wrap<i32>(tokens)[index]];
    Span.wrap<i32>(out)[writtenCount] = id;
    writtenCount += <i32>(id >= 0);
  }
  return writtenCount;
}

/** Hashes a token sequence. The hash serves as a per-document random seed. */
export function hashTokens(tokens: usize, count: i32): u32 {
  let hash: u32 = 0x811c9dc5;
  for (let index = 0; index < count; index++) hash = rotl<u32>(hash ^ Span.wrap<u32>(tokens)[index], 13) * 0x9e3779b1;
  return hash;
}
