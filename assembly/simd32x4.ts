// Gather, scatter and compress for four 32-bit lanes. A load may stall until the addresses of all earlier stores are
// known, so loading four elements before storing any lets their cache misses overlap.
import { Span } from "./span";

/** Indexed by a 4-bit lane mask: the byte offsets of the selected lanes, packed one per byte. */
const SELECTED_LANE_OFFSETS = memory.data<u32>([
  0x0, 0x0, 0x4, 0x400, 0x8, 0x800, 0x804, 0x80400, 0xc, 0xc00, 0xc04, 0xc0400, 0xc08, 0xc0800, 0xc0804, 0xc080400,
]);

export class Simd32x4 {
  @inline static computeAddresses<T>(span: Span<T>, indices: v128): v128 {
    return i32x4.add(i32x4.splat(changetype<i32>(span)), i32x4.shl(indices, alignof<T>()));
  }

  @inline static gather(addresses: v128): v128 {
    let vector = v128.load32_zero(i32x4.extract_lane(addresses, 0));
    vector = v128.load32_lane(i32x4.extract_lane(addresses, 1), vector, 1);
    vector = v128.load32_lane(i32x4.extract_lane(addresses, 2), vector, 2);
    return v128.load32_lane(i32x4.extract_lane(addresses, 3), vector, 3);
  }

  @inline static scatter(addresses: v128, vector: v128): void {
    v128.store32_lane(i32x4.extract_lane(addresses, 0), vector, 0);
    v128.store32_lane(i32x4.extract_lane(addresses, 1), vector, 1);
    v128.store32_lane(i32x4.extract_lane(addresses, 2), vector, 2);
    v128.store32_lane(i32x4.extract_lane(addresses, 3), vector, 3);
  }

  @inline static gatherAt<T>(span: Span<T>, indices: v128): v128 {
    return Simd32x4.gather(Simd32x4.computeAddresses<T>(span, indices));
  }

  /** Increments the elements at four indices, which may repeat, and returns their previous values. */
  @inline static incrementAt(counts: Span<i32>, indices: v128): v128 {
    const addresses = Simd32x4.computeAddresses<i32>(counts, indices);
    return i32x4(
      Simd32x4.increment(i32x4.extract_lane(addresses, 0)),
      Simd32x4.increment(i32x4.extract_lane(addresses, 1)),
      Simd32x4.increment(i32x4.extract_lane(addresses, 2)),
      Simd32x4.increment(i32x4.extract_lane(addresses, 3)),
    );
  }

  /** Returns the swizzle indices that move the lanes selected by `laneMask` to the front. */
  @inline static getCompressSwizzle(laneMask: i32): v128 {
    const offsets = v128.load32_zero(SELECTED_LANE_OFFSETS + 4 * laneMask);
    const broadcast = i8x16.shuffle(offsets, offsets, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3);
    return v128.or(broadcast, i32x4.splat(0x03020100));
  }

  @inline private static increment(address: usize): i32 {
    const previous = load<i32>(address);
    store<i32>(address, previous + 1);
    return previous;
  }
}
