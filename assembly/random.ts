/** A counter-based random number generator: the SplitMix64 output function applied to a seed and a counter. */
export class Random {
  @inline static drawBits(seed: u64, counter: u64): u64 {
    let z = seed + (counter + 1) * 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  /** Returns an integer in [0, bound). */
  @inline static drawInteger(seed: u64, counter: u64, bound: i32): i32 {
    return <i32>(((Random.drawBits(seed, counter) >> 32) * <u64>bound) >> 32);
  }

  /** Returns a float in [0, 1). */
  @inline static drawFloat(seed: u64, counter: u64): f64 {
    return <f64>(Random.drawBits(seed, counter) >> 11) / 9007199254740992.0;
  }
}
