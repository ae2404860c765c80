import { deriveSeed } from "../util/random.ts";
import { computeLegSize } from "../metrics/leg-size.ts";
import { sortIndicesDescending } from "../metrics/ranks.ts";
import type { FoldScores } from "./model-run.ts";

/** A fold's selected firms, as indices into `Fold.scored`: longs by descending score, shorts by ascending score. */
export interface LegSelection {
  long: number[];
  short: number[];
  tieCount: number;
}

export interface CohortRanking {
  /** The cohort's pool by descending score, without the firms that have no score. */
  pool: Int32Array;
  isCandidate: Uint8Array;
}

function buildMask(indices: number[], length: number): Uint8Array {
  const mask = new Uint8Array(length);
  for (let index = 0; index < indices.length; index++) mask[indices[index]] = 1;
  return mask;
}

function filterByMask(order: Int32Array, mask: Uint8Array): Int32Array {
  const filtered = new Int32Array(order.length + 1);
  let count = 0;
  for (let rank = 0; rank < order.length; rank++) {
    filtered[count] = order[rank];
    count += mask[order[rank]];
  }
  return filtered.subarray(0, count);
}

/** Breaks ties by a seeded hash of the CIK, so that the order depends on neither row order nor other firms. */
export function rankCohorts({ fold, scores, failure }: FoldScores, seed: number): CohortRanking[] {
  if (failure !== undefined) return [];
  const { scored } = fold;
  const tieSeed = deriveSeed(seed, "ties");
  const hashFirm = (index: number): number => deriveSeed(tieSeed, scored[index].filing.cik);
  const order = sortIndicesDescending(scores, (a, b) => hashFirm(a) - hashFirm(b) || scored[a].entry - scored[b].entry);
  return fold.cohorts.map(({ pool, candidates }) => ({
    pool: filterByMask(order, buildMask(pool, scored.length)),
    isCandidate: buildMask(candidates, scored.length),
  }));
}

/** Selects the candidates in the top (and, if `isLongShort`, bottom) fraction `cut` of their cohort's pool. */
export function selectByCut(
  rankings: CohortRanking[],
  scores: Float64Array,
  cut: number,
  isLongShort: boolean,
): LegSelection {
  const selection: LegSelection = { long: [], short: [], tieCount: 0 };
  for (const { pool, isCandidate } of rankings) {
    const positionCount = Math.min(pool.length, computeLegSize(cut, pool.length));
    const fillLeg = (order: Int32Array, leg: number[]): void => {
      for (let rank = 0; rank < positionCount; rank++) if (isCandidate[order[rank]]) leg.push(order[rank]);
      const cutoffScore = scores[order[positionCount - 1]];
      if (positionCount < order.length && scores[order[positionCount]] === cutoffScore) {
        selection.tieCount += filterByMask(order, isCandidate).filter((index) => scores[index] === cutoffScore).length;
      }
    };
    fillLeg(pool, selection.long);
    if (isLongShort) fillLeg(pool.toReversed(), selection.short);
  }
  return selection;
}

/** Selects the candidates in the predicted top (and, if `isLongShort`, bottom) class. */
export function selectByClass(rankings: CohortRanking[], classes: Int8Array, isLongShort: boolean): LegSelection {
  const ranked = rankings.flatMap(({ pool, isCandidate }) => [...filterByMask(pool, isCandidate)]);
  const short = isLongShort ? ranked.filter((index) => classes[index] < 0).reverse() : [];
  return { long: ranked.filter((index) => classes[index] > 0), short, tieCount: 0 };
}
