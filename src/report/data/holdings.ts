import type { Day, Month } from "../../util/calendar.ts";
import { sum } from "../../util/collections.ts";
import type { Observation } from "../../sample/observation.ts";
import type { ModelKey } from "../../backtest/model-run.ts";
import type { Holding, PositionSide } from "../../backtest/portfolio.ts";
import type { BacktestSettings } from "../../backtest/settings.ts";
import type { PortfolioResult } from "../../inference/evaluation.ts";
import { countScoreDecimals, roundToDecimals } from "./rounding.ts";

/** The message that a report in an iframe posts to its parent when the reader selects a holding. */
export interface HoldingMessage extends ModelKey {
  type: "tenkay-holding";
  year: number;
  cik: number;
  /** YYYY-MM-DD */
  filed: string;
  /** YYYY-MM */
  entry: string;
}

/** One leg of a portfolio. It is ordered from the most extreme score. */
export interface PackedLeg {
  /** Undefined for the positions that are still open. */
  year?: number;
  side: PositionSide;
  /** The size of the whole leg. `filingIndices` and `scores` may be truncated. */
  positionCount: number;
  /** Indices into `FilingIndex.filings`. */
  filingIndices: number[];
  /** Rounded to `decimalCount` decimals, as they are displayed. */
  scores: number[];
  decimalCount: number;
}

/** The distinct firms and filings to which the legs refer. */
export interface FilingIndex {
  firms: [cik: number, company: string][];
  filings: [firm: number, filed: Day, year: number, entry: Month, outcome: number | null][];
}

/** The decimals that the "percent" and "decimal" cell formats display. */
const OUTCOME_DECIMALS = { fraction: 4, number: 3 };

/** Limits on the number of listed holdings, which keep the page to a few megabytes. */
const MAX_OPEN_HOLDINGS = 50_000;
const MAX_ANNUAL_HOLDINGS = 110_000;

/** The length to which `lists` must be truncated for their total length to be at most `budget`. */
function computeMaxListLength(budget: number, lists: Holding[][]): number {
  const sizes = lists.map(({ length }) => length).sort((a, b) => a - b);
  if (sum(sizes) <= budget) return Infinity;
  let index = 0;
  while (sizes[index] * (sizes.length - index) <= budget) budget -= sizes[index++];
  return Math.floor(budget / (sizes.length - index));
}

function groupIntoLegs(
  { holdings }: PortfolioResult,
  lastMonth: Month,
  holdMonths: number,
): (Pick<PackedLeg, "year" | "side"> & { holdings: Holding[] })[] {
  const legs = { long: new Map<number | undefined, Holding[]>(), short: new Map<number | undefined, Holding[]>() };
  const addHolding = (holding: Holding, year?: number): unknown =>
    legs[holding.side].get(year)?.push(holding) ?? legs[holding.side].set(year, [holding]);
  for (const holding of holdings) {
    addHolding(holding, holding.observation.year);
    if (holding.observation.entry + holdMonths > lastMonth) addHolding(holding);
  }
  return (["long", "short"] as const).flatMap((side) =>
    [...legs[side]].map(([year, holdings]) => ({ year, side, holdings })),
  );
}

/** @param lastMonth The last month of the returns data. Positions held beyond it are open. */
export function packHoldings(
  portfolios: PortfolioResult[],
  lastMonth: Month,
  { holdMonths, outcome: { unit }, portfolio: { buy } }: BacktestSettings,
): { filingIndex: FilingIndex; legs: Map<PortfolioResult, PackedLeg[]> } {
  const filingIndex: FilingIndex = { firms: [], filings: [] };
  const [firmIndices, filingIndices] = [new Map<string, number>(), new Map<Observation, number>()];
  const registerFiling = (observation: Observation): number => {
    const { filing, year, entry, outcome } = observation;
    const { cik, company = "", filed } = filing;
    const firmKey = `${cik} ${company}`;
    if (!firmIndices.has(firmKey)) firmIndices.set(firmKey, filingIndex.firms.push([cik, company]) - 1);
    filingIndices.set(observation, filingIndex.filings.length);
    return (
      filingIndex.filings.push([
        firmIndices.get(firmKey)!,
        filed,
        year,
        entry,
        Number.isNaN(outcome) ? null : roundToDecimals(outcome, OUTCOME_DECIMALS[unit]),
      ]) - 1
    );
  };

  const completeLegs = portfolios.map((portfolio) => groupIntoLegs(portfolio, lastMonth, holdMonths));
  const getHoldingLists = (isOpen: boolean): Holding[][] =>
    completeLegs.flat().flatMap(({ year, holdings }) => ((year === undefined) === isOpen ? [holdings] : []));
  const [maxOpenLength, maxAnnualLength] = [
    computeMaxListLength(MAX_OPEN_HOLDINGS, getHoldingLists(true)),
    computeMaxListLength(MAX_ANNUAL_HOLDINGS, getHoldingLists(false)),
  ];
  const packedLegs = completeLegs.map((legs) =>
    legs.map(({ year, side, holdings }): PackedLeg => {
      holdings.sort((a, b) => ((side === "long") === (buy === "high") ? b.score - a.score : a.score - b.score));
      const listedHoldings = holdings.slice(0, year === undefined ? maxOpenLength : maxAnnualLength);
      const decimalCount = countScoreDecimals(listedHoldings.map(({ score }) => score));
      return {
        year,
        side,
        positionCount: holdings.length,
        filingIndices: listedHoldings.map(
          ({ observation }) => filingIndices.get(observation) ?? registerFiling(observation),
        ),
        scores: listedHoldings.map(({ score }) => roundToDecimals(score, decimalCount)),
        decimalCount,
      };
    }),
  );
  return { filingIndex, legs: new Map(portfolios.map((portfolio, index) => [portfolio, packedLegs[index]])) };
}
