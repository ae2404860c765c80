import { TenkayError } from "../util/errors.ts";
import { Exchange, type Market } from "../market/market.ts";
import type { SampleDesign, SampleFilters } from "./design.ts";
import type { Funnel } from "./funnel.ts";
import { type Candidate, getValueAtEntry } from "../outcomes/candidate.ts";

const EXCHANGES = {
  nyse: { code: Exchange.Nyse, label: "NYSE" },
  amex: { code: Exchange.Amex, label: "AMEX" },
  nasdaq: { code: Exchange.Nasdaq, label: "Nasdaq" },
};

/** Returns the filing's SIC code or, failing that, the security's at entry. Returns NaN if both are missing. */
export function getSicCode(market: Market, candidate: Candidate): number {
  return candidate.filing.sic || getValueAtEntry(market, market.sic, candidate) || NaN;
}

interface ColumnFilter {
  step: string;
  /** Names the missing column and its table. Undefined if the column exists. */
  missingColumnReason?: string;
  getValue: (candidate: Candidate) => number;
  isAccepted: (value: number) => boolean;
}

function buildColumnFilters(
  market: Market,
  candidates: Candidate[],
  filters: SampleFilters,
): Partial<Record<keyof SampleFilters, ColumnFilter>> {
  const { exchanges, minPrice, minCap, sic, excludeSic, fiscalYearEnd } = filters;
  const describeMissingColumn = (isPresent: unknown, column: string, table: string): string | undefined =>
    isPresent ? undefined : `the ${table} table has no "${column}" column`;
  const formatDollars = (amount: number): string => (amount >= 1e6 ? `$${amount / 1e6}m` : `$${amount}`);
  const isInRange = (code: number, [low, high]: [number, number]): boolean => code >= low && code <= high;
  const createSicFilter = (step: string, isAccepted: ColumnFilter["isAccepted"]): ColumnFilter => ({
    step,
    missingColumnReason: describeMissingColumn(
      market.sic ?? candidates.some(({ filing }) => filing.sic),
      "sic",
      "filings or returns",
    ),
    getValue: (candidate) => getSicCode(market, candidate),
    isAccepted,
  });
  return {
    ...(exchanges && {
      exchanges: {
        step: `Listed on ${exchanges.map((name) => EXCHANGES[name].label).join(", ")}`,
        missingColumnReason: describeMissingColumn(market.exchange, "exchange", "returns"),
        getValue: (candidate) => getValueAtEntry(market, market.exchange, candidate) || NaN,
        isAccepted: (value) => exchanges.some((name) => Number(EXCHANGES[name].code) === value),
      },
    }),
    ...(minPrice && {
      minPrice: {
        step: `Price of at least ${formatDollars(minPrice)}`,
        missingColumnReason: describeMissingColumn(market.price, "price", "returns"),
        getValue: (candidate) => getValueAtEntry(market, market.price, candidate),
        isAccepted: (value) => value >= minPrice,
      },
    }),
    ...(minCap && {
      minCap: {
        step: `Market cap of at least ${formatDollars(minCap)}`,
        missingColumnReason: describeMissingColumn(market.mcap, "mcap", "returns"),
        getValue: (candidate) => getValueAtEntry(market, market.mcap, candidate),
        isAccepted: (value) => value >= minCap,
      },
    }),
    ...(sic && { sic: createSicFilter(`SIC ${sic.join(" to ")}`, (code) => isInRange(code, sic)) }),
    ...(excludeSic && {
      excludeSic: createSicFilter(
        `Not SIC ${excludeSic.map((codes) => codes.join(" to ")).join(", ")}`,
        (code) => !excludeSic.some((codes) => isInRange(code, codes)),
      ),
    }),
    ...(fiscalYearEnd && {
      fiscalYearEnd: {
        step: `Fiscal year ends in month ${fiscalYearEnd}`,
        missingColumnReason: describeMissingColumn(
          candidates.some(({ filing }) => filing.fiscalYearEnd),
          "fiscal_year_end",
          "filings",
        ),
        getValue: ({ filing }) => filing.fiscalYearEnd ?? NaN,
        isAccepted: (value) => value === fiscalYearEnd,
      },
    }),
  };
}

/**
 * Applies the filters on a firm's attributes at entry.
 * @param note Attached to the funnel row of the join with the returns table.
 * @throws TenkayError if the column for one of `design.requiredFilters` is missing.
 */
export function applyMarketFilters(
  funnel: Funnel<Candidate>,
  market: Market,
  design: SampleDesign,
  note?: string,
): void {
  if (design.sample.minCap && market.marketCapUnitError) throw new TenkayError(market.marketCapUnitError);
  funnel.applyFilter(
    "Has a return in the entry month",
    (candidate) => !Number.isNaN(getValueAtEntry(market, market.ret, candidate)),
    note,
  );
  if (market.isCommonStock)
    funnel.applyFilter("Common stock", (candidate) => getValueAtEntry(market, market.isCommonStock, candidate) === 1);

  for (const [key, { step, missingColumnReason, getValue, isAccepted }] of Object.entries(
    buildColumnFilters(market, funnel.items, design.sample),
  )) {
    if (!missingColumnReason)
      funnel.applyFilter(step, (candidate) =>
        Number.isNaN(getValue(candidate)) ? undefined : isAccepted(getValue(candidate)),
      );
    else if (!design.requiredFilters.includes(key as keyof SampleFilters))
      funnel.skipFilter(step, `Not applied: ${missingColumnReason}.`);
    else
      throw new TenkayError(
        `sample.${key} cannot be applied: ${missingColumnReason}. Add the column, or remove the filter.`,
      );
  }
}
