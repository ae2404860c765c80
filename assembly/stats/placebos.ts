// Placebo portfolios, which replace each position with a firm drawn without replacement from the position's stratum.
// `candidates` concatenates the firm indices of all strata. A partial Fisher-Yates shuffle fills each position's slot
// within its stratum's range.
import { Random } from "../random";
import { Span } from "../span";

const BLOCK_MONTHS = 12;
/** A block holds a firm's 12 weighted returns, then its 12 weights. Both are zero in a month without a return. */
const BLOCK_STRIDE = 2 * BLOCK_MONTHS;

/** The i32 fields of a position group: the positions of one leg (0 long, 1 short) that open and close together. */
const enum GroupField {
  Leg,
  StartMonth,
  HeldMonths,
  FirstSlot,
  EndSlot,
  FieldCount,
}

/** Knuth's linear congruential generator, which costs one multiplication per step. Only its high bits are used. */
const MULTIPLIER: u64 = 6364136223846793005;
const INCREMENT: u64 = 1442695040888963407;

/**
 * Runs Fisher-Yates steps. Each draw is a slot index and the number of candidates to choose from, starting at that
 * slot.
 */
function shuffleCandidates(candidates: Span<i32>, draws: Span<i32>, first: i32, end: i32, state: u64): void {
  for (let draw = first; draw < end; draw++) {
    state = state * MULTIPLIER + INCREMENT;
    const slotIndex = draws[2 * draw];
    const swapIndex = slotIndex + <i32>(((state >> 32) * <u64>draws[2 * draw + 1]) >> 32);
    const drawn = candidates[swapIndex];
    candidates[swapIndex] = candidates[slotIndex];
    candidates[slotIndex] = drawn;
  }
}

/** Adds the first `heldMonths` of 12 monthly values to `totals`. */
function addHeldMonths(totals: Span<f32>, early: v128, middle: v128, late: v128, heldMonths: i32): void {
  const end = i32x4.splat(heldMonths);
  totals.storeVector(0, f32x4.add(totals.loadVector(0), v128.and(early, i32x4.lt_s(i32x4(0, 1, 2, 3), end))));
  totals.storeVector(4, f32x4.add(totals.loadVector(4), v128.and(middle, i32x4.lt_s(i32x4(4, 5, 6, 7), end))));
  totals.storeVector(8, f32x4.add(totals.loadVector(8), v128.and(late, i32x4.lt_s(i32x4(8, 9, 10, 11), end))));
}

/** Adds one block of months of the firms in a position group's slots to that group's leg of a portfolio. */
function addPositionGroup(
  totals: Span<f32>,
  monthCount: i32,
  firms: Span<f32>,
  firmStride: i32,
  block: i32,
  candidates: Span<i32>,
  slots: Span<i32>,
  group: Span<i32>,
): void {
  let earlySum = f32x4.splat(0);
  let middleSum = earlySum;
  let lateSum = earlySum;
  let earlyWeight = earlySum;
  let middleWeight = earlySum;
  let lateWeight = earlySum;
  for (let index = group[GroupField.FirstSlot], end = group[GroupField.EndSlot]; index < end; index++) {
    const firm = firms.from(candidates[slots[index]] * firmStride + block * BLOCK_STRIDE);
    earlySum = f32x4.add(earlySum, firm.loadVector(0));
    middleSum = f32x4.add(middleSum, firm.loadVector(4));
    lateSum = f32x4.add(lateSum, firm.loadVector(8));
    earlyWeight = f32x4.add(earlyWeight, firm.loadVector(BLOCK_MONTHS));
    middleWeight = f32x4.add(middleWeight, firm.loadVector(BLOCK_MONTHS + 4));
    lateWeight = f32x4.add(lateWeight, firm.loadVector(BLOCK_MONTHS + 8));
  }
  const startMonth = group[GroupField.StartMonth] + block * BLOCK_MONTHS;
  const heldMonths = group[GroupField.HeldMonths] - block * BLOCK_MONTHS;
  const sums = totals.from(2 * group[GroupField.Leg] * monthCount + startMonth);
  inline.always(addHeldMonths(sums, earlySum, middleSum, lateSum, heldMonths));
  inline.always(addHeldMonths(sums.from(monthCount), earlyWeight, middleWeight, lateWeight, heldMonths));
}

/**
 * Writes `monthCount` returns for each portfolio of this chunk, with NaN where a leg is empty. All blocks of every
 * position group must lie within `monthCount`.
 * @param cohortsPointer For each entry month, its first draw and its first group, followed by the two end indices.
 * @param scratchPointer For each thread, 4 · monthCount · portfoliosPerChunk + candidateCount 32-bit elements.
 */
export function drawPlacebos(
  chunk: i32,
  thread: i32,
  portfoliosPerChunk: i32,
  firmsPointer: usize,
  blocksPerFirm: i32,
  candidatesPointer: usize,
  candidateCount: i32,
  drawsPointer: usize,
  slotsPointer: usize,
  groupsPointer: usize,
  cohortsPointer: usize,
  cohortCount: i32,
  monthCount: i32,
  legCount: i32,
  seed: u32,
  scratchPointer: usize,
  returnsPointer: usize,
): void {
  const cohorts = Span.wrap<i32>(cohortsPointer);
  // For each portfolio and leg: the sums of weighted returns by month, then the sums of weights.
  const totalsLength = 4 * monthCount * portfoliosPerChunk;
  const totals = Span.wrap<f32>(scratchPointer).from(thread * (totalsLength + candidateCount));
  const candidates = Span.wrap<i32>(totals.address(totalsLength));
  totals.clear(totalsLength);
  candidates.copy(Span.wrap<i32>(candidatesPointer), candidateCount);

  // The outer loop is over entry months, so that a month's firms stay in cache for all portfolios of the chunk.
  for (let cohort = 0; cohort < cohortCount; cohort++) {
    for (let portfolio = 0; portfolio < portfoliosPerChunk; portfolio++) {
      const state = Random.drawBits(seed, ((<u64>(chunk * portfoliosPerChunk + portfolio)) << 32) | (<u64>cohort));
      shuffleCandidates(candidates, Span.wrap<i32>(drawsPointer), cohorts[2 * cohort], cohorts[2 * cohort + 2], state);
      const portfolioTotals = totals.from(4 * portfolio * monthCount);
      for (let index = cohorts[2 * cohort + 1]; index < cohorts[2 * cohort + 3]; index++) {
        const group = Span.wrap<i32>(groupsPointer).from(index * GroupField.FieldCount);
        for (let block = 0; block * BLOCK_MONTHS < group[GroupField.HeldMonths]; block++)
          addPositionGroup(
            portfolioTotals,
            monthCount,
            Span.wrap<f32>(firmsPointer),
            blocksPerFirm * BLOCK_STRIDE,
            block,
            candidates,
            Span.wrap<i32>(slotsPointer),
            group,
          );
      }
    }
  }

  for (let portfolio = 0; portfolio < portfoliosPerChunk; portfolio++) {
    const long = totals.from(4 * portfolio * monthCount);
    const short = long.from(2 * monthCount);
    const returns = Span.wrap<f32>(returnsPointer).from((chunk * portfoliosPerChunk + portfolio) * monthCount);
    for (let month = 0; month < monthCount; month++) {
      returns[month] =
        long[month] / long[monthCount + month] - (legCount == 2 ? short[month] / short[monthCount + month] : 0);
    }
  }
}

/**
 * Writes each month's mean return over the portfolios, and each portfolio's Σ weight · return. If the weights are a row
 * of the pseudoinverse, that sum is a regression coefficient. A missing return is replaced with the month's mean.
 */
export function summarisePlacebos(
  returnsPointer: usize,
  portfolioCount: i32,
  monthCount: i32,
  weightsPointer: usize,
  meansPointer: usize,
  sumsPointer: usize,
): void {
  const sums = Span.wrap<f64>(sumsPointer);
  sums.clear(portfolioCount);
  for (let month = 0; month < monthCount; month++) {
    const returns = Span.wrap<f32>(returnsPointer).from(month);
    let total: f64 = 0;
    let count = 0;
    for (let portfolio = 0; portfolio < portfolioCount; portfolio++) {
      const ret = returns[portfolio * monthCount];
      if (isNaN(ret)) continue;
      total += ret;
      count++;
    }
    const mean = total / <f64>count;
    Span.wrap<f64>(meansPointer).set(month, mean);
    if (count == 0) continue;
    const weight = Span.wrap<f64>(weightsPointer).get(month);
    for (let portfolio = 0; portfolio < portfolioCount; portfolio++) {
      const ret = returns[portfolio * monthCount];
      sums[portfolio] += weight * (isNaN(ret) ? mean : <f64>ret);
    }
  }
}
