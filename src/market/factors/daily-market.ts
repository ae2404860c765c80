// Reads the market's daily returns, from an index or from daily factors.
import { DiagnosticError } from "../../io/diagnostic.ts";
import type { InputFile } from "../../io/input-file.ts";
import { readSequentially, type TableSource } from "../../io/source.ts";
import { buildDailyReturns, type DailySeries, findDayIndex } from "../returns/daily-returns.ts";
import type { LongPanel } from "../returns/panel.ts";
import { readReturnSeries, readSeries } from "../returns/series.ts";
import { FACTOR_SERIES_SPEC, type FactorName } from "./factors.ts";

export interface DailyMarket {
  /** Undefined if no file has daily market returns. */
  series?: DailySeries;
  inputs: InputFile[];
}

const splitPanel = (panel: LongPanel): DailySeries[] =>
  buildDailyReturns([panel], panel.keys, (name) => `"${name}"`).series;

/** Returns the pairs of a day and Mkt-RF plus RF. */
function listMarketReturns(panel: LongPanel): [day: number, ret: number][] {
  const series = splitPanel(panel);
  const names: FactorName[] = ["Mkt-RF", "RF"];
  const [excess, riskFree] = names.map((name) => series[panel.keys.indexOf(name)] as DailySeries | undefined);
  if (!excess || !riskFree) return [];
  return Array.from(excess.days, (day, index): [number, number] => {
    const rateIndex = findDayIndex(riskFree.days, day);
    return [day, riskFree.days[rateIndex] === day ? excess.values[index] + riskFree.values[rateIndex] : NaN];
  }).filter(([, ret]) => !Number.isNaN(ret));
}

/** If two files have the same day, the earlier file's return is used. */
export async function readDailyFactorMarket(sources: TableSource[]): Promise<DailyMarket> {
  const files = await readSequentially(sources, (source) => readSeries(source, FACTOR_SERIES_SPEC));
  const returnByDay = new Map(
    files.toReversed().flatMap(({ dailyPanel }) => (dailyPanel ? listMarketReturns(dailyPanel) : [])),
  );
  const days = Int32Array.from(returnByDay.keys()).sort();
  return {
    series: days.length > 0 ? { days, values: Float64Array.from(days, (day) => returnByDay.get(day)!) } : undefined,
    inputs: files.map(({ record }) => record),
  };
}

/** @throws If `source` has several series. */
export async function readDailyIndex(source: TableSource): Promise<DailyMarket> {
  const { dailyPanel, inputs } = await readReturnSeries(source, { role: "market", closeIsAdjusted: true });
  if (dailyPanel && dailyPanel.keys.length > 1) {
    throw new DiagnosticError("several-series", `It has several series: ${dailyPanel.keys.slice(0, 12).join(", ")}.`, {
      file: inputs[0].path,
      hint: "Keep only the market's column.",
    });
  }
  return { series: dailyPanel && splitPanel(dailyPanel)[0], inputs };
}
