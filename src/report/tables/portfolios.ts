import { formatMonth } from "../../util/calendar.ts";
import type { Table } from "../../util/table.ts";
import { capitalize } from "../../util/wording.ts";
import { type HitCounts, computeHitRates } from "../../metrics/hit-rate.ts";
import type { BacktestInput } from "../../backtest/context.ts";
import type { Evaluation } from "../../inference/evaluation.ts";
import { formatCount } from "../labels.ts";
import { describeOutcomeUnit, getMeanOutcomeLabel, getPositivesLabel } from "../outcome-wording.ts";
import {
  buildPortfolioRows,
  CIK_COLUMN,
  createDecimalColumn,
  createGeneralColumn,
  createIntegerColumn,
  createOutcomeColumn,
  createPercentColumn,
  IDENTIFIER_COLUMNS,
  PORTFOLIO_COLUMNS,
  type TableRow,
  createTextColumn,
  YEAR_COLUMN,
} from "./columns.ts";

export const HIT_RATE_COLUMNS = [
  createPercentColumn("precision", "Portfolio %"),
  createPercentColumn("recall", "Identified %"),
  createDecimalColumn("lift", "Lift"),
];

export function toHitCells(hits?: HitCounts): TableRow {
  return hits
    ? { positives: hits.positives, hits: hits.hits, firms: hits.firms, picks: hits.picks, ...computeHitRates(hits) }
    : {};
}

export function buildHoldingsTable(input: BacktestInput, { models }: Evaluation): Table {
  return {
    title: "Holdings",
    caption: `Each position opens at the last close of its entry month, and is held for ${formatCount(input.settings.holdMonths, "month")}.`,
    columns: [
      ...PORTFOLIO_COLUMNS,
      YEAR_COLUMN,
      CIK_COLUMN,
      createTextColumn("entry", "Entry"),
      createTextColumn("side", "Side"),
      createTextColumn("company", "Company"),
      createGeneralColumn("score", "Score"),
      ...IDENTIFIER_COLUMNS,
    ],
    rows: models.flatMap(({ section, vectors, model, portfolios }) =>
      portfolios.flatMap(({ cut, holdings }) =>
        holdings.map(({ observation: { year, entry, filing, security }, side, score }) => {
          const { cik, company, accession } = filing;
          return {
            section,
            vectors,
            model,
            cut,
            year,
            cik,
            entry: formatMonth(entry),
            side,
            company,
            score,
            accession,
            security: input.market.securityCodes[security],
          };
        }),
      ),
    ),
  };
}

export function buildMonthlyTable({ settings }: BacktestInput, { models }: Evaluation): Table {
  const legColumns = [createPercentColumn("long_ret", "Long leg"), createPercentColumn("short_ret", "Short leg")];
  return {
    title: "Monthly returns",
    caption:
      "Net of any trading costs. Turnover is half of the purchases and sales at the start of the month, per dollar of one leg.",
    columns: [
      ...PORTFOLIO_COLUMNS,
      createTextColumn("month", "Month"),
      createPercentColumn("ret", "Return"),
      createIntegerColumn("names", "Positions"),
      createPercentColumn("turnover", "Turnover"),
      ...(settings.portfolio.side === "long" ? [] : legColumns),
    ],
    rows: buildPortfolioRows(models, ({ monthly }) =>
      monthly.map((row) => ({
        month: formatMonth(row.month),
        ret: row.ret,
        names: row.positionCount,
        turnover: row.turnover,
        long_ret: row.longReturn,
        short_ret: row.shortReturn,
      })),
    ),
  };
}

export function buildLegsTable({ models }: Evaluation): Table {
  return {
    title: "The long and short legs",
    caption:
      "The annualised return and alpha of the stocks in each leg, before trading costs, with Newey-West t-statistics. " +
      "The portfolio gains when the short leg's return is low.",
    columns: [
      ...PORTFOLIO_COLUMNS,
      createTextColumn("side", "Leg"),
      createIntegerColumn("months", "Months"),
      createPercentColumn("annual_return", "Return"),
      createPercentColumn("annual_volatility", "Volatility"),
      createPercentColumn("alpha_annual", "Alpha"),
      createDecimalColumn("t_nw", "t"),
    ],
    rows: buildPortfolioRows(models, ({ legs }) =>
      legs.flatMap(({ side, performance, alpha }) =>
        performance
          ? {
              side,
              months: performance.monthCount,
              annual_return: performance.annualReturn,
              annual_volatility: performance.annualVolatility,
              alpha_annual: alpha?.annualAlpha,
              t_nw: alpha?.tNeweyWest,
            }
          : [],
      ),
    ),
  };
}

export function buildPortfolioYearsTable(input: BacktestInput, { models }: Evaluation): Table {
  const outcomeLabel = getMeanOutcomeLabel(input.settings);
  return {
    title: "Portfolios by year",
    caption: `Ties counts the firms tied at a leg's cut-off score.${describeOutcomeUnit(input.settings)}`,
    columns: [
      ...PORTFOLIO_COLUMNS,
      YEAR_COLUMN,
      createIntegerColumn("firms", "Firms"),
      createIntegerColumn("long", "Long"),
      createIntegerColumn("short", "Short"),
      createIntegerColumn("ties", "Ties"),
      createOutcomeColumn(input, "long_outcome", `${outcomeLabel}, long`),
      createOutcomeColumn(input, "short_outcome", `${outcomeLabel}, short`),
      createOutcomeColumn(input, "spread", "Spread"),
      ...(input.settings.outcome.binary
        ? [
            createIntegerColumn("positives", capitalize(getPositivesLabel(input.settings))),
            createIntegerColumn("hits", "Hits"),
            ...HIT_RATE_COLUMNS,
            createPercentColumn("base_rate", "Base rate"),
          ]
        : []),
      createTextColumn("failure", "Failure"),
    ],
    rows: buildPortfolioRows(models, ({ years }) =>
      years.map((year) => ({
        ...toHitCells(year.hits),
        year: year.year,
        firms: year.firmCount,
        long: year.longCount,
        short: year.shortCount,
        ties: year.tieCount,
        long_outcome: year.longOutcome,
        short_outcome: year.shortOutcome,
        spread: year.spread,
        base_rate: year.hits?.firms ? year.hits.positives / year.hits.firms : undefined,
        failure: year.failure,
      })),
    ),
  };
}
