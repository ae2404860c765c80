import type { Month } from "../util/calendar.ts";
import { type Market, getReturn } from "../market/market.ts";
import type { Observation, Sample } from "../sample/observation.ts";
import type { PortfolioSettings } from "./settings.ts";
import { buildMatchingStrata, splitIntoSizeGroups, type Stock } from "./strata.ts";

/** One section's test-year observations, one per row, with the data that all of its models share. */
export interface Panel {
  observations: Observation[];
  /** A fold's test observations occupy consecutive rows from this index. */
  firstRowByYear: Map<number, number>;
  /** The zero-based firm index of each row. */
  firmIndices: Int32Array;
  firmCount: number;
  /** The first month in which any row can be held, and the number of months from there to the last. */
  firstMonth: Month;
  monthCount: number;
  holdMonths: number;
  /** `holdMonths` values per row. Both are zero in a month without a return. */
  returns: Float64Array;
  weights: Float64Array;
  /**
   * Groups of rows that are interchangeable in a placebo portfolio. Rows beyond `observations` are additional control
   * stocks.
   */
  strata: number[][];
  stratumIndices: Int32Array;
  /** The index of each row's size group. Groups are formed within a year. */
  sizeGroupIndices: Int32Array;
}

/** A position in a row's stock, starting in the month after its entry month. */
export interface Position {
  row: number;
  short: boolean;
  /** The holding period in months. Less than `holdMonths` if the firm is selected again. */
  held: number;
}

type Weighting = PortfolioSettings["weights"];

function buildHoldingReturns(
  stocks: Stock[],
  market: Market,
  weighting: Weighting,
  holdMonths: number,
): Pick<Panel, "returns" | "weights"> {
  const returns = new Float64Array(stocks.length * holdMonths);
  const weights = new Float64Array(returns.length);
  stocks.forEach(({ security, entry, mcap }, row) => {
    let positionValue = weighting !== "value" ? 1 : mcap > 0 ? mcap : 0;
    for (let monthsHeld = 0; monthsHeld < holdMonths; monthsHeld++) {
      const ret = getReturn(market, security, entry + 1 + monthsHeld);
      if (Number.isNaN(ret)) continue;
      returns[row * holdMonths + monthsHeld] = ret;
      weights[row * holdMonths + monthsHeld] = positionValue;
      if (weighting !== "equal") positionValue *= 1 + ret;
    }
  });
  return { returns, weights };
}

/** Returns the index of `key`, assigning the next unused index to a new key. */
function getOrAssignIndex<Key>(indices: Map<Key, number>, key: Key): number {
  if (!indices.has(key)) indices.set(key, indices.size);
  return indices.get(key)!;
}

export function buildPanel(sample: Sample, market: Market, weighting: Weighting, holdMonths: number): Panel {
  const observationsByYear = sample.folds.map(({ scored, testCount }) => scored.slice(0, testCount));
  const observations = observationsByYear.flat();
  const rowByStock = new Map<Stock, number>(observations.map((observation, row) => [observation, row]));
  const toRowGroups = (groups: Stock[][]): number[][] =>
    groups.map((group) => group.map((stock) => getOrAssignIndex(rowByStock, stock)));
  const buildGroupIndices = (groups: number[][]): Int32Array => {
    const groupIndices = new Int32Array(rowByStock.size);
    groups.forEach((members, groupIndex) => members.forEach((row) => (groupIndices[row] = groupIndex)));
    return groupIndices;
  };
  const strata = toRowGroups(buildMatchingStrata(observations, sample.observations, market));
  const firmIndexByCik = new Map<number, number>();
  const firmIndices = Int32Array.from(observations, ({ filing }) => getOrAssignIndex(firmIndexByCik, filing.cik));
  const entryMonths = [...new Set(observations.map(({ entry }) => entry))];
  return {
    observations,
    firstRowByYear: new Map(
      sample.folds.map(({ year }, foldIndex) => [year, rowByStock.get(observationsByYear[foldIndex][0]) ?? 0]),
    ),
    firmIndices,
    firmCount: firmIndexByCik.size,
    firstMonth: Math.min(...entryMonths) + 1,
    monthCount: Math.max(0, Math.max(...entryMonths) - Math.min(...entryMonths) + holdMonths),
    holdMonths,
    ...buildHoldingReturns([...rowByStock.keys()], market, weighting, holdMonths),
    strata,
    stratumIndices: buildGroupIndices(strata),
    sizeGroupIndices: buildGroupIndices(toRowGroups(observationsByYear.flatMap(splitIntoSizeGroups))),
  };
}

/** The first month in which `row` is held, as an offset from `panel.firstMonth`. */
export function getStartOffset(panel: Panel, row: number): number {
  return panel.observations[row].entry + 1 - panel.firstMonth;
}

/** Returns positions in order of entry. Selecting a firm again, on either side, closes its previous position. */
export function buildPositions(panel: Panel, picks: readonly { row: number; short: boolean }[]): Position[] {
  const positions = picks.map(({ row, short }) => ({ row, short, held: panel.holdMonths }));
  positions.sort((a, b) => getStartOffset(panel, a.row) - getStartOffset(panel, b.row));
  const nextPositionByFirm = new Array<Position | undefined>(panel.firmCount);
  for (const position of positions.toReversed()) {
    const firmIndex = panel.firmIndices[position.row];
    const next = nextPositionByFirm[firmIndex];
    // Overlapping legs can hold a firm on both sides from the same month. Those two positions close together.
    if (next)
      position.held =
        Math.min(panel.holdMonths, getStartOffset(panel, next.row) - getStartOffset(panel, position.row)) || next.held;
    nextPositionByFirm[firmIndex] = position;
  }
  return positions;
}
