// Detects returns that cover only the firms that survived, as prices from Yahoo and similar sources do.
import { dayToMonth, type Month } from "../util/calendar.ts";
import { createWarning } from "../io/diagnostic.ts";
import { getReturn, type Market } from "../market/market.ts";
import type { Filing } from "./filing.ts";
import type { StudyData } from "./study-data.ts";

/** Real markets lose 3% to 8% of their firms a year, to mergers and failures. */
const MIN_ANNUAL_EXIT_RATE = 0.01;
/** With fewer firm-years, an exit rate of 3% gives no exit in more than 5% of samples. */
const MIN_FIRM_YEARS = 100;
/** A firm has stopped filing if its last filing precedes the table's last by more than this. */
const MAX_FILING_GAP_MONTHS = 18;
const MIN_UNPRICED_FIRMS = 5;
/**
 * Former filers are more often shells or private issuers, so complete returns cover them somewhat less often than other
 * filers. Survivorship requires both a large odds ratio and a material difference in coverage.
 */
const [MIN_COVERAGE_ODDS_RATIO, MAX_COVERAGE_RATIO] = [8, 0.8];

interface Filer {
  lastFilingMonth: Month;
  isPriced: boolean;
}

/** Describes the coverage of the firms that stopped filing, if it is far below that of the others. */
function describeCoverageGap(filers: Filer[], lastFilingMonth: Month): string | undefined {
  const { stopped = [], others = [] } = Object.groupBy(filers, (filer) =>
    filer.lastFilingMonth < lastFilingMonth - MAX_FILING_GAP_MONTHS ? "stopped" : "others",
  );
  const countPriced = (group: Filer[]): number => group.filter(({ isPriced }) => isPriced).length;
  // Half a firm is added to each count, so that complete coverage has finite odds.
  const computeOdds = (group: Filer[]): number =>
    (countPriced(group) + 0.5) / (group.length - countPriced(group) + 0.5);
  const hasGap =
    stopped.length - countPriced(stopped) >= MIN_UNPRICED_FIRMS &&
    computeOdds(others) >= MIN_COVERAGE_ODDS_RATIO * computeOdds(stopped) &&
    countPriced(stopped) / stopped.length < (MAX_COVERAGE_RATIO * countPriced(others)) / others.length;
  if (!hasGap) return undefined;
  return (
    `Returns cover ${countPriced(stopped)} of the ${stopped.length} firms that stopped filing, ` +
    `but ${countPriced(others)} of the ${others.length} others.`
  );
}

/** Describes how few series end before `endMonth`, if they are too few for a real market. */
function describeExitRate(market: Market, firstMonths: Map<number, Month>, endMonth: Month): string | undefined {
  let [seriesCount, exitCount, firmYears] = [0, 0, 0];
  for (const [security, firstMonth] of firstMonths) {
    if (firstMonth >= endMonth) continue;
    let lastMonth = market.lastMonth;
    while (Number.isNaN(getReturn(market, security, lastMonth))) lastMonth--;
    seriesCount++;
    if (lastMonth < endMonth) exitCount++;
    firmYears += (Math.min(lastMonth, endMonth) - firstMonth) / 12;
  }
  if (firmYears < MIN_FIRM_YEARS || exitCount >= MIN_ANNUAL_EXIT_RATE * firmYears) return undefined;
  return (
    `Of the filers' ${seriesCount} return series, ${exitCount} ${exitCount === 1 ? "ends" : "end"} early ` +
    `(${((100 * exitCount) / firmYears).toFixed(1)}% a year), whereas real markets lose several percent of their firms a year.`
  );
}

/** Returns the evidence, in sentences, that the filers' returns omit the firms that were delisted, or undefined. */
export function findSurvivorshipEvidence(filings: readonly Filing[], market: Market): string | undefined {
  const filers = new Map<number, Filer>();
  const firstMonthBySecurity = new Map<number, Month>();
  let lastFilingMonth = -Infinity;
  for (const { cik, filed } of filings) {
    const month = dayToMonth(filed);
    if (month < market.firstMonth || month > market.lastMonth) continue;
    const security = market.findSecurity(cik, month);
    const isPriced = security >= 0 && !Number.isNaN(getReturn(market, security, month));
    const filer = filers.get(cik) ?? { lastFilingMonth: month, isPriced };
    filers.set(cik, { lastFilingMonth: Math.max(month, filer.lastFilingMonth), isPriced: isPriced || filer.isPriced });
    if (isPriced) firstMonthBySecurity.set(security, Math.min(month, firstMonthBySecurity.get(security) ?? month));
    lastFilingMonth = Math.max(lastFilingMonth, month);
  }
  // Series that were downloaded on different days end in different months, so the last year is not evidence of exits.
  const endMonth = Math.min(market.lastMonth - 12, lastFilingMonth + 12);
  const sentences = [
    describeCoverageGap([...filers.values()], lastFilingMonth),
    describeExitRate(market, firstMonthBySecurity, endMonth),
  ];
  return sentences.filter(Boolean).join(" ") || undefined;
}

/** If the returns appear to cover only survivors, adds a warning to their file and returns `data` with the evidence. */
export function checkSurvivorship(data: StudyData): StudyData {
  const survivorshipEvidence = findSurvivorshipEvidence(data.filings, data.market);
  if (!survivorshipEvidence) return data;
  const warning = createWarning(
    "survivor-only-returns",
    `The returns appear to cover only survivors. ${survivorshipEvidence} Survivorship bias can create an alpha, so a ` +
      "significant result about returns gets the finding unknown.",
    { hint: "Use returns that include delisted firms, such as CRSP's." },
  );
  data.inputs.find(({ role }) => role === "returns")!.warnings.push(warning);
  return { ...data, survivorshipEvidence };
}
