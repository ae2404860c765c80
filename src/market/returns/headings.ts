// Rejects a column whose heading says that it does not hold the simple total return of its row's period.
import { DiagnosticError } from "../../io/diagnostic.ts";
import type { SourceOptions } from "../../io/source.ts";

interface HeadingQualifier {
  /** Matches the heading's lower-case words, separated by spaces. */
  pattern: RegExp;
  description: string;
  remedy: string;
  /** Whether `tenkay alpha` may regress such a series, or such a word may be part of a fund's name. */
  isValidForSeries?: boolean;
}

const QUALIFIERS: HeadingQualifier[] = [
  {
    pattern: /\b(log|ln|logarithmic|continuous(ly)?|(log|ln)ret(urns?)?|lret)\b/,
    description: "logarithms",
    remedy: "If they are log returns, set `values: log-returns`.",
  },
  {
    pattern: /\b(annuali[sz]ed|ann|p a|ytd|cum|cumul|cumulative|ttm|(3|6|12) ?m(onths?)?)\b/,
    description: "returns over another period than the row's",
    remedy: "Export the return of each month or day.",
  },
  {
    pattern: /\b(bps?|basis points?)\b/,
    description: "basis points",
    remedy: "Write a gain of 5% as 0.05.",
  },
  {
    pattern: /\b(next|fwd|forward|lead|lag|lagged|prev|previous|t \d+)\b/,
    description: "the returns of another period than the row's",
    remedy: "Give each return the date of the period in which it was earned.",
    isValidForSeries: true,
  },
  {
    pattern: /\b(excess|exc|exret|abnormal|market adjusted)\b/,
    description: "returns less a benchmark",
    remedy: "Export total returns.",
    isValidForSeries: true,
  },
  {
    pattern: /\b(retx|(mth|dly)retx|(ex|excl|excluding|without) div(idends?|s)?)\b/,
    description: "returns without dividends",
    remedy: "Export total returns.",
    isValidForSeries: true,
  },
];

const splitIntoWords = (heading: string): string =>
  heading
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase()
    .replace(/[^a-z\d]+/g, " ");

/**
 * An explicit `values` setting skips the check, unless it declares prices.
 * @param isSeries Whether the column is a fund's or a strategy's series, whose heading may be any name.
 */
export function validateValueHeading(
  file: string,
  heading: string,
  { values }: SourceOptions,
  { isSeries, arePrices }: { isSeries?: boolean; arePrices?: boolean },
): void {
  const words = splitIntoWords(heading);
  // A series may be named by a ticker such as LOG, or after an instrument such as "3M T-bill".
  const isName = isSeries && !/ret|perf|close|price|[([]/i.test(heading) && !/\blog\b/.test(heading);
  if (isName || (values && !arePrices)) return;
  const qualifier = (arePrices ? QUALIFIERS.slice(0, 1) : QUALIFIERS).find(
    ({ pattern, isValidForSeries }) => pattern.test(words) && !(isSeries && isValidForSeries),
  );
  if (!qualifier) return;
  throw new DiagnosticError(
    "qualified-heading",
    `the heading "${heading}" says that its values are ${qualifier.description}.`,
    {
      file,
      hint: arePrices
        ? "Export the adjusted prices themselves."
        : `${qualifier.remedy} If they are simple total returns, set \`values: returns\`.`,
    },
  );
}
