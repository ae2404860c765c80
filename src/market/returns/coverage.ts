// Finds months that an export lacks. A missing return looks like a delisting, so its outcome would count as known.
import { formatMonth, type Month } from "../../util/calendar.ts";
import { range, sum } from "../../util/collections.ts";
import { TenkayError } from "../../util/errors.ts";
import { createWarning, type Diagnostic, DiagnosticError } from "../../io/diagnostic.ts";
import type { MonthlyPanel } from "./monthly-panel.ts";
import type { ReturnSummary } from "./return-summary.ts";

/** Fewer securities than this can be suspended or delisted together by chance. */
const MIN_SECURITY_COUNT = 5;
/** The rows of a truncated export can stop over this many months. */
const STAGGER_MONTHS = 3;
/** Delistings end a far smaller share of the securities in one month. */
const MAX_EXIT_SHARE = 0.15;

export interface Coverage {
  firstMonth: Month;
  /** The last month that the returns cover for most securities. */
  lastMonth: Month;
  warnings: Diagnostic[];
}

/** Returns the largest count after each month. */
function computeLaterMaxima(counts: Int32Array): Int32Array {
  const maxima = new Int32Array(counts.length);
  for (let month = counts.length - 2; month >= 0; month--)
    maxima[month] = Math.max(maxima[month + 1], counts[month + 1]);
  return maxima;
}

function rejectMissingMonths(
  file: string,
  months: Month[],
  { counts, gapCounts }: ReturnSummary,
  laterMaxima: Int32Array,
): void {
  let earlierMaximum = 0;
  const missingMonths = months.filter((month) => {
    const expectedCount = Math.min(earlierMaximum, laterMaxima[month]);
    earlierMaximum = Math.max(earlierMaximum, counts[month]);
    return (
      (expectedCount >= MIN_SECURITY_COUNT && counts[month] === 0) ||
      (gapCounts[month] >= MIN_SECURITY_COUNT && gapCounts[month] > counts[month])
    );
  });
  if (missingMonths.length === 0) return;
  const [first, last] = [missingMonths[0], missingMonths.at(-1)!].map(formatMonth);
  const period = first === last ? first : `${missingMonths.length} months from ${first} to ${last}`;
  throw new DiagnosticError(
    "missing-months",
    `the returns of most securities are missing in ${period}, though earlier and later months have them.`,
    {
      file,
      hint: "Add the missing rows to data.returns, or remove the rows on one side of the gap.",
    },
  );
}

function describeGaps<Key extends string>(
  file: string,
  panel: MonthlyPanel<Key>,
  { securities }: ReturnSummary,
): Diagnostic[] {
  const incomplete = securities.filter(({ gapCount }) => gapCount > 0);
  return incomplete
    .slice(0, 1)
    .map(({ keyIndex, firstGapMonth }) =>
      createWarning(
        "return-gaps",
        `${incomplete.length} of the ${securities.length} securities have gaps in their returns, such as ${panel.formatKey(keyIndex)} in ${formatMonth(firstGapMonth)}. ` +
          `Outcomes and portfolios skip the missing returns: ${sum(incomplete.map(({ gapCount }) => gapCount))} in all.`,
        { file },
      ),
    );
}

function clearReturnsAfter<Key extends string>(panel: MonthlyPanel<Key>, lastMonth: Month): void {
  for (const keyIndex of panel.keys.keys()) {
    const [firstCell, lastCell] = panel.getCellRange(keyIndex);
    panel.columns.ret.fill(NaN, firstCell + Math.max(0, lastMonth + 1 - panel.firstMonths[keyIndex]), lastCell + 2);
  }
}

/**
 * Returns the months that the returns cover. If most securities end together, the later returns of the others become
 * NaN in `panel`.
 * @throws If there are no returns, or if most securities lack a month inside the covered period.
 */
export function auditCoverage<Key extends string>(
  file: string,
  panel: MonthlyPanel<Key>,
  summary: ReturnSummary,
): Coverage {
  const { counts } = summary;
  const [firstMonth, finalMonth] = [counts.findIndex(Boolean), counts.findLastIndex(Boolean)];
  if (firstMonth < 0) throw new TenkayError(`${file} holds no returns. Export it again.`);
  const laterMaxima = computeLaterMaxima(counts);
  const months = range(firstMonth, finalMonth);
  const getExitCount = (month: Month): number => counts[month] - laterMaxima[month];
  const isTruncated = (month: Month): boolean =>
    getExitCount(month) > Math.max(1, MAX_EXIT_SHARE * counts[month]) &&
    2 * laterMaxima[Math.min(month + STAGGER_MONTHS, finalMonth) - 1] < counts[month] &&
    // In a small sample, only a simultaneous end is unlike a series of delistings.
    (getExitCount(month) >= MIN_SECURITY_COUNT || 2 * laterMaxima[month] < counts[month]);
  const lastMonth = months.find(isTruncated) ?? finalMonth;
  const coveredMonths = months.filter((month) => month < lastMonth);
  rejectMissingMonths(file, coveredMonths, summary, laterMaxima);

  const warnings = describeGaps(file, panel, summary);
  const describeExits = (month: Month): string =>
    `${counts[month]} securities have a return in ${formatMonth(month)}, and only ${counts[month + 1]} in the next month.`;
  const details = { file, hint: "Export all securities through the same month." };
  const exitMonth = coveredMonths.find(
    (month) => counts[month] - counts[month + 1] >= Math.max(MIN_SECURITY_COUNT, MAX_EXIT_SHARE * counts[month]),
  );
  if (exitMonth !== undefined)
    warnings.push(
      createWarning("simultaneous-exits", `${describeExits(exitMonth)} Those that end count as delisted.`, details),
    );
  if (lastMonth < finalMonth) {
    clearReturnsAfter(panel, lastMonth);
    const effect = `The returns after ${formatMonth(lastMonth)} are not used, and outcomes that need them are unknown.`;
    warnings.push(createWarning("truncated-returns", `${describeExits(lastMonth)} ${effect}`, details));
  }
  return { firstMonth, lastMonth, warnings };
}
