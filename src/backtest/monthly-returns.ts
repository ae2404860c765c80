import type { Month } from "../util/calendar.ts";
import { getStartOffset, type Panel, type Position } from "./panel.ts";

export interface MonthlyReturn {
  month: Month;
  /** Net of trading costs. */
  ret: number;
  /** The returns of the stocks in each leg, before trading costs. `shortReturn` is 0 without a short leg. */
  longReturn: number;
  shortReturn: number;
  positionCount: number;
  /** Half of the purchases and sales at the start of the month, per dollar of one leg. */
  turnover: number;
}

/** Simulates one leg of a portfolio, month by month. */
class LegSimulator {
  private readonly positions: Position[];
  private readonly startOffsets: number[];
  /** Positions with an index in [openStart, openEnd) started within the last `holdMonths` months. */
  private openStart = 0;
  private openEnd = 0;
  /** By firm: its weight in the leg at the close of the last month in which it was held, and that month's offset. */
  private readonly closingWeights: Float64Array;
  private readonly closingMonths: Int32Array;
  private lastActiveMonth = -1;
  private readonly panel: Panel;

  constructor(panel: Panel, positions: readonly Position[], isShort: boolean) {
    this.panel = panel;
    this.positions = positions.filter((position) => position.short === isShort);
    this.startOffsets = this.positions.map(({ row }) => getStartOffset(panel, row));
    this.closingWeights = new Float64Array(panel.firmCount);
    this.closingMonths = new Int32Array(panel.firmCount).fill(-2);
  }

  /**
   * Returns undefined if no open position has a return. `tradedFraction` is purchases plus sales per dollar invested.
   */
  simulateMonth(monthOffset: number): { ret: number; positionCount: number; tradedFraction: number } | undefined {
    const { positions, startOffsets, closingWeights, closingMonths } = this;
    const { returns, weights, firmIndices, holdMonths } = this.panel;
    while (this.openEnd < startOffsets.length && startOffsets[this.openEnd] <= monthOffset) this.openEnd++;
    while (this.openStart < this.openEnd && startOffsets[this.openStart] + holdMonths <= monthOffset) this.openStart++;
    const findCellIndex = (positionIndex: number): number => {
      const monthsHeld = monthOffset - startOffsets[positionIndex];
      const cellIndex = positions[positionIndex].row * holdMonths + monthsHeld;
      return monthsHeld < positions[positionIndex].held && weights[cellIndex] > 0 ? cellIndex : -1;
    };

    let [totalWeight, weightedReturnSum, positionCount] = [0, 0, 0];
    for (let positionIndex = this.openStart; positionIndex < this.openEnd; positionIndex++) {
      const cellIndex = findCellIndex(positionIndex);
      if (cellIndex < 0) continue;
      totalWeight += weights[cellIndex];
      weightedReturnSum += weights[cellIndex] * returns[cellIndex];
      positionCount++;
    }
    if (positionCount === 0) return undefined;

    const ret = weightedReturnSum / totalWeight;
    let retainedFraction = 0;
    for (let positionIndex = this.openStart; positionIndex < this.openEnd; positionIndex++) {
      const cellIndex = findCellIndex(positionIndex);
      if (cellIndex < 0) continue;
      const firmIndex = firmIndices[positions[positionIndex].row];
      const weight = weights[cellIndex] / totalWeight;
      if (closingMonths[firmIndex] === monthOffset - 1) retainedFraction += Math.min(weight, closingWeights[firmIndex]);
      closingWeights[firmIndex] = ret > -1 ? (weight * (1 + returns[cellIndex])) / (1 + ret) : 0;
      closingMonths[firmIndex] = monthOffset;
    }
    // The fraction that is not retained is bought and an equal amount is sold. The first month has no sales.
    const tradedFraction = this.lastActiveMonth < 0 ? 1 : 2 * Math.max(0, 1 - retainedFraction);
    this.lastActiveMonth = monthOffset;
    return { ret, positionCount, tradedFraction };
  }
}

/**
 * Computes the weighted mean return of the open positions, long minus short. Skips a month unless every leg has a
 * position with a return.
 * @param positions In order of entry within each leg.
 * @param cost The cost per dollar traded, as a decimal.
 */
export function computeMonthlyReturns(
  panel: Panel,
  positions: readonly Position[],
  isLongShort: boolean,
  cost: number,
): MonthlyReturn[] {
  const [longLeg, shortLeg] = [new LegSimulator(panel, positions, false), new LegSimulator(panel, positions, true)];
  const monthly: MonthlyReturn[] = [];
  for (let monthOffset = 0; monthOffset < panel.monthCount; monthOffset++) {
    const long = longLeg.simulateMonth(monthOffset);
    const short = isLongShort ? shortLeg.simulateMonth(monthOffset) : { ret: 0, positionCount: 0, tradedFraction: 0 };
    if (!long || !short) continue;
    const tradedFraction = long.tradedFraction + short.tradedFraction;
    monthly.push({
      month: panel.firstMonth + monthOffset,
      ret: long.ret - short.ret - cost * tradedFraction,
      longReturn: long.ret,
      shortReturn: short.ret,
      positionCount: long.positionCount + short.positionCount,
      turnover: tradedFraction / 2,
    });
  }
  return monthly;
}
