import type { WasmRuntime } from "./runtime.ts";

interface PlaceboPosition {
  short: boolean;
  /** The holding period in months, at most `PlaceboPlan.holdMonths`. */
  held: number;
}

export interface PlaceboStratum {
  /** Indices into the plan's `firms`. */
  members: readonly number[];
  /** The first holding month, relative to the plan's first month. */
  start: number;
  positions: readonly PlaceboPosition[];
}

export interface PlaceboPlan {
  /** The result of `packPlaceboReturns`. */
  firms: Float32Array;
  holdMonths: number;
  strata: readonly PlaceboStratum[];
  longShort: boolean;
  /** One weight per month, up to the last month in which a position could be held. */
  monthWeights: Float64Array;
  portfolioCount: number;
  seed: number;
}

export interface Placebos {
  /** The mean return in each month, or NaN if no portfolio has a return in it. */
  meanReturns: Float64Array;
  /** For each portfolio, the dot product of its returns with `monthWeights`. */
  weightedSums: Float64Array;
}

const PORTFOLIOS_PER_CHUNK = 50;
/** The kernel sums this many months at once. */
const BLOCK_MONTHS = 12;

const countBlocks = (holdMonths: number): number => Math.ceil(holdMonths / BLOCK_MONTHS);

/**
 * Converts `holdMonths` returns and weights per firm to the kernel's layout: for each firm and block of 12 months, the
 * weighted returns and then the weights, padded with zeros.
 */
export function packPlaceboReturns({
  returns,
  weights,
  holdMonths,
}: {
  returns: Float64Array;
  weights: Float64Array;
  holdMonths: number;
}): Float32Array {
  const firmStride = 2 * BLOCK_MONTHS * countBlocks(holdMonths);
  const packed = new Float32Array((returns.length / holdMonths) * firmStride);
  for (let cellIndex = 0; cellIndex < returns.length; cellIndex++) {
    const month = cellIndex % holdMonths;
    const offset = Math.floor(cellIndex / holdMonths) * firmStride + 2 * month - (month % BLOCK_MONTHS);
    packed[offset] = weights[cellIndex] * returns[cellIndex];
    packed[offset + BLOCK_MONTHS] = weights[cellIndex];
  }
  return packed;
}

/** The integer arrays that assembly/stats/placebos.ts reads. */
type EncodedStrata = Record<"candidates" | "draws" | "slots" | "groups" | "cohorts", number[]>;

function encodeStrata(strata: readonly PlaceboStratum[]): EncodedStrata {
  const [candidates, draws, slots, groups]: number[][] = [[], [], [], []];
  const cohorts = [0, 0];
  let groupCount = 0;
  for (const [start, cohortStrata] of Map.groupBy(strata, (stratum) => stratum.start)) {
    const assignments: (PlaceboPosition & { slotIndex: number })[] = [];
    for (const stratum of cohortStrata) {
      const size = stratum.members.length;
      // If the legs overlap, the stratum has more positions than slots. The slots within one leg are still distinct.
      const sortedByLeg = stratum.positions.toSorted((a, b) => Number(a.short) - Number(b.short));
      sortedByLeg.forEach((position, index) => {
        const slotIndex = candidates.length + (index % size);
        draws.push(slotIndex, size - (index % size));
        assignments.push({ ...position, slotIndex });
      });
      for (const member of stratum.members) candidates.push(member);
    }
    for (const group of Map.groupBy(assignments, ({ short, held }) => 2 * held + Number(short)).values()) {
      groups.push(Number(group[0].short), start, group[0].held, slots.length, slots.length + group.length);
      for (const { slotIndex } of group) slots.push(slotIndex);
      groupCount++;
    }
    cohorts.push(slots.length, groupCount);
  }
  return { candidates, draws, slots, groups, cohorts };
}

/** Draws placebo portfolios, which replace each position with a random firm from its stratum. */
export function drawPlacebos(runtime: WasmRuntime, plan: PlaceboPlan): Placebos {
  const { portfolioCount } = plan;
  const blockCount = countBlocks(plan.holdMonths);
  // The kernel writes whole blocks, so the months are padded to the end of the last position's last block.
  const monthWeights = new Float64Array(plan.monthWeights.length + blockCount * BLOCK_MONTHS - plan.holdMonths);
  monthWeights.set(plan.monthWeights);
  const monthCount = monthWeights.length;
  const { candidates, draws, slots, groups, cohorts } = encodeStrata(plan.strata);
  return runtime.scope(() => {
    const chunkCount = Math.ceil(portfolioCount / PORTFOLIOS_PER_CHUNK);
    const returns = runtime.allocate(Float32Array, chunkCount * PORTFOLIOS_PER_CHUNK * monthCount);
    runtime.runParallel(
      "drawPlacebos",
      chunkCount,
      PORTFOLIOS_PER_CHUNK,
      runtime.copy(Float32Array, plan.firms).pointer,
      blockCount,
      runtime.copy(Int32Array, candidates).pointer,
      candidates.length,
      runtime.copy(Int32Array, draws).pointer,
      runtime.copy(Int32Array, slots).pointer,
      runtime.copy(Int32Array, groups).pointer,
      runtime.copy(Int32Array, cohorts).pointer,
      cohorts.length / 2 - 1,
      monthCount,
      plan.longShort ? 2 : 1,
      plan.seed,
      runtime.allocate(Float32Array, runtime.threadCount * (4 * monthCount * PORTFOLIOS_PER_CHUNK + candidates.length))
        .pointer,
      returns.pointer,
    );
    const weights = runtime.copy(Float64Array, monthWeights);
    const means = runtime.allocate(Float64Array, monthCount);
    const sums = runtime.allocate(Float64Array, portfolioCount);
    runtime.abi.summarisePlacebos(
      returns.pointer,
      portfolioCount,
      monthCount,
      weights.pointer,
      means.pointer,
      sums.pointer,
    );
    return { meanReturns: means.read().subarray(0, plan.monthWeights.length), weightedSums: sums.read() };
  });
}
