import { type Day, formatDay, formatMonth } from "../../util/calendar.ts";
import { formatCsv } from "../../util/csv.ts";
import type { Cell } from "../../util/table.ts";
import { getLastTradingDay } from "../../util/last-trading-day.ts";
import { RISK_FREE, type SimulatedMarket, simulateMarket, type SimulationOptions } from "./market.ts";
import { INDUSTRIES } from "./phrases.ts";
import { generateQuarterlyReports } from "./quarterly-reports.ts";
import { getCompanyName, generateReportText } from "./report-text.ts";

const DEFAULT_SIMULATION: SimulationOptions = { firms: 240, firstYear: 2012, years: 11, seed: 1, signal: 1 };

const formatDataBlock = (
  filings = "filings.csv # cik, filed, path",
): string => `simulated: true # remove this line once the data are your own

# Paths are relative to this file.
data:
  filings: ${filings}
  returns: returns.csv # cik, date, ret; optional price, mcap, exchange, sic
  factors: factors.csv # or Kenneth French's files, as published`;

export const DEMO_STUDIES = {
  "returns.yaml": `title: Do annual reports rank next year's returns?
preset: return-ranking
${formatDataBlock()}

# Any value of the preset can be changed.
portfolio: { cuts: [0.02, 0.05, 0.1, 0.25] }
`,
  "takeovers.yaml": `title: Do annual reports point to takeover targets?
preset: takeover-targets
${formatDataBlock()}
  deals: deals.csv # cik, announced; optional completed, withdrawn

schedule: { firstTestYear: 2016 }

# Remove the next line to run all 52 models of the preset.
vectors: [tfidf-1, tfidf-12]
`,
  "lazy-prices.yaml": `title: Do firms that rewrite their reports earn less?
preset: lazy-prices
${formatDataBlock("quarterly-reports.csv # cik, filed, form, section, text")}
`,
};

function buildCsv(header: string, rows: Cell[][]): string {
  const columns = header.split(",").map((name) => ({ name }));
  return formatCsv({
    columns,
    rows: rows.map((row) => Object.fromEntries(columns.map(({ name }, index) => [name, row[index]]))),
  });
}

const roundToDigits = (value: number, digits: number): number => Number(value.toFixed(digits));
const formatOptionalDay = (day?: Day): Cell => (day === undefined ? undefined : formatDay(day));
const getReportPath = ({ firm, year }: SimulatedMarket["reports"][number]): string => `filings/${year}/${firm.cik}.txt`;

function buildQuarterlyTable(market: SimulatedMarket, seed: number): string {
  const rows = generateQuarterlyReports(market, seed).map(({ firm, filed, form, text }) => [
    firm.cik,
    formatDay(filed),
    form,
    INDUSTRIES[firm.industry].sic,
    "whole",
    text,
  ]);
  return buildCsv("cik,filed,form,sic,section,text", rows);
}

/**
 * Returns the text of each file of a simulated market and its studies, keyed by path.
 * @param options.hasQuarterlyReports Set it to false to omit the table that only lazy-prices.yaml reads.
 */
export function generateDemoFiles({
  hasQuarterlyReports = true,
  ...options
}: Partial<SimulationOptions> & { hasQuarterlyReports?: boolean } = {}): Record<string, string> {
  const simulation = { ...DEFAULT_SIMULATION, ...options };
  const simulatedMarket = simulateMarket(simulation);
  const { reports, returns, deals, factors } = simulatedMarket;
  const factorRows = factors.map(({ month, market, size, value, momentum }) => [
    formatMonth(month).replace("-", ""),
    ...[market, size, value, momentum, RISK_FREE].map((factorReturn) => roundToDigits(100 * factorReturn, 4)),
  ]);
  return {
    ...DEMO_STUDIES,
    "filings.csv": buildCsv(
      "cik,company,filed,form,sic,fiscal_year_end,path",
      reports.map((report) => {
        const { firm, filed } = report;
        return [
          firm.cik,
          getCompanyName(firm),
          formatOptionalDay(filed),
          "10-K",
          INDUSTRIES[firm.industry].sic,
          12,
          getReportPath(report),
        ];
      }),
    ),
    ...(hasQuarterlyReports && { "quarterly-reports.csv": buildQuarterlyTable(simulatedMarket, simulation.seed) }),
    "returns.csv": buildCsv(
      "cik,date,ret,price,mcap,exchange",
      returns.map(({ firm, month, ret, price, mcap }) => [
        firm.cik,
        formatOptionalDay(getLastTradingDay(month)),
        roundToDigits(ret, 6),
        roundToDigits(price, 2),
        Math.round(mcap),
        firm.exchange,
      ]),
    ),
    "deals.csv": buildCsv(
      "cik,announced,completed,withdrawn",
      deals.map(({ cik, announced, completed, withdrawn }) => [
        cik,
        ...[announced, completed, withdrawn].map(formatOptionalDay),
      ]),
    ),
    "factors.csv": `Simulated factors in percent\n\n${buildCsv(",Mkt-RF,SMB,HML,Mom,RF", factorRows)}`,
    ...Object.fromEntries(
      reports.map((report) => [getReportPath(report), generateReportText(report, simulation.seed)]),
    ),
  };
}
