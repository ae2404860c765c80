function mix32(state: number): number {
  state = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
  state = Math.imul(state ^ (state >>> 15), 0x735a2d97);
  return (state ^ (state >>> 15)) >>> 0;
}

const GOLDEN_RATIO_32 = 0x9e3779b9;

/** Returns a 32-bit hash of `seed` and the `keys` that identify its use, such as a firm and a year. */
export function deriveSeed(seed: number, ...keys: (number | string)[]): number {
  let state = mix32(seed + GOLDEN_RATIO_32);
  for (const key of keys) {
    if (typeof key === "number") state = mix32((state ^ key) + GOLDEN_RATIO_32);
    else
      for (let index = 0; index < key.length; index++) state = mix32((state ^ key.charCodeAt(index)) + GOLDEN_RATIO_32);
  }
  return state;
}

/** A seeded pseudorandom number generator. */
export class Random {
  private state: number;

  constructor(state: number) {
    this.state = state;
  }

  /** Returns a number in [0, 1). */
  nextFloat(): number {
    this.state = (this.state + GOLDEN_RATIO_32) | 0;
    return mix32(this.state) / 2 ** 32;
  }

  /** Returns an integer in [0, `bound`). */
  nextInt(bound: number): number {
    return Math.floor(this.nextFloat() * bound);
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.nextInt(choices.length)];
  }

  /**
   * Approximates a standard normal by a sum of 12 uniforms. It uses only addition, so every JavaScript engine gives the
   * same values.
   */
  nextNormal(): number {
    let sum = -6;
    for (let draw = 0; draw < 12; draw++) sum += this.nextFloat();
    return sum;
  }

  toShuffled<T>(items: Iterable<T>): T[] {
    const shuffled = [...items];
    for (let index = shuffled.length - 1; index > 0; index--) {
      const swapIndex = this.nextInt(index + 1);
      [shuffled[index], shuffled[swapIndex]] = [shuffled[swapIndex], shuffled[index]];
    }
    return shuffled;
  }
}
