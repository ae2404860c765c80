/** Any other key is split into words: "completedOnly" becomes "Completed only". */
const LABELS: Record<string, string> = {
  form: "Schedule",
  month: "Formation month",
  holdMonths: "Months held",
  trainYears: "Years of training",
  tune: "Tuning",
  cost: "Trading cost",
  simulated: "Simulated data",
  firstPerYear: "First report of each year",
  minDaysSinceLast: "Days since the last report",
  sic: "SIC codes",
  excludeSic: "Excluded SIC codes",
  fiscalYearEnd: "Fiscal year-end",
  minPrice: "Lowest price",
  minCap: "Lowest market cap",
  minWords: "Fewest words",
  minDf: "Rarest term kept",
  idf: "Inverse document frequency",
  lookAhead: "Measure look-ahead",
  baseline: "Numeric baseline",
  placebos: "Random portfolios",
  market: "Market index",
  indexes: "EDGAR indexes",
  c: "C",
  capUnits: "Market cap units",
  use: "Columns to use",
  ret: "Return",
  mcap: "Market cap",
  known: "Date known",
  ...Object.fromEntries(["cik", "permno", "gvkey", "cusip"].map((key) => [key, key.toUpperCase()])),
};

export function formatKeyLabel(key: string): string {
  return (
    LABELS[key] ??
    key.charAt(0).toUpperCase() + key.slice(1).replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
  );
}
