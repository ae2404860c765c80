// The schema of a study file's `data:` block. Every command loads this module, so it imports no readers.
import * as z from "zod/mini";
import { sectionSchema } from "./section-label.ts";

const withDescription = <T extends z.ZodMiniType>(description: string, schema: T): T =>
  schema.check(z.describe(description));
const defineOption = <T extends z.ZodMiniType>(description: string, schema: T): z.ZodMiniOptional<T> =>
  withDescription(description, z.optional(schema));

const path = z.string().check(z.minLength(1));
const heading = z.union([z.string(), z.number()]);

/** The fields that `columns:` can map to a heading, for each kind of table. */
const ID_KEYS = ["cik", "permno", "gvkey", "cusip", "ticker"] as const;
const FILING_KEYS = [
  "filed",
  "path",
  "text",
  "section",
  "form",
  "company",
  "sic",
  "fiscalYearEnd",
  "accession",
  "year",
] as const;
const RETURN_KEYS = [
  "date",
  "ret",
  "adjustedPrice",
  "price",
  "mcap",
  "shares",
  "exchange",
  "sic",
  "shareCode",
] as const;
const DELISTING_KEYS = ["delistingReturn", "delistingCode"] as const;
const DEAL_KEYS = ["announced", "completed", "withdrawn", "status", "known", "form", "bidder"] as const;
const LINK_KEYS = ["from", "to", "linkType", "primary"] as const;
const FACTOR_KEYS = ["date", "Mkt-RF", "SMB", "HML", "Mom", "RMW", "CMA", "RF"] as const;

const tableOptions = {
  path: withDescription(
    "A file, a directory or a list of them, relative to the study file.",
    z.union([path, z.array(path)]),
  ),
  sheet: defineOption("The sheet of a workbook, or the member of a zip archive.", z.string()),
  dates: defineOption("Which comes first in a date such as 03/04/2019.", z.enum(["day-first", "month-first"])),
  decimal: defineOption(
    "The decimal mark, when a number such as 1,234 could be read both ways.",
    z.enum(["point", "comma"]),
  ),
  encoding: defineOption("The encoding of a text table that is not UTF-8, such as windows-1252.", z.string()),
};

const units = defineOption("Whether a return of 5% is written 5 or 0.05.", z.enum(["percent", "decimal"]));
const values = defineOption(
  "The type of the values, if the headings do not determine it: simple returns, log returns, or prices adjusted for splits and dividends.",
  z.enum(["returns", "log-returns", "adjusted-prices"]),
);
const missingCodes = defineOption("Numbers that mark a missing value, such as 999.", z.array(z.number()));
const outliers = defineOption(
  "Whether returns that look like data errors, such as a price spike that reverses, are kept or read as missing.",
  z.enum(["keep", "drop"]),
);
const returnOptions = { units, missingCodes, outliers };

const defineColumns = <const Field extends readonly [string, ...string[]]>(
  fields: Field,
): z.ZodMiniOptional<z.ZodMiniType<Partial<Record<string, string | number>>>> =>
  defineOption(
    "The file's heading for each field that tenkay does not recognise by name.",
    z.strictObject(Object.fromEntries(fields.map((field) => [field, z.optional(heading)]))),
  );

const filings = z.strictObject({
  ...tableOptions,
  columns: defineColumns([...ID_KEYS, ...FILING_KEYS]),
  section: defineOption("The section of every text, if the table has no section column.", sectionSchema),
  yearType: defineOption(
    "Whether the year column of a table without filing dates is the year in which the fiscal year ended, or the year of filing.",
    z.enum(["fiscal", "filing"]),
  ),
});
const returns = z.strictObject({
  ...tableOptions,
  columns: defineColumns([...ID_KEYS, ...RETURN_KEYS, ...DELISTING_KEYS]),
  ...returnOptions,
  values,
  security: defineOption(
    "The identifier that distinguishes securities, in a column, in the headings or in the file names.",
    z.enum(ID_KEYS),
  ),
  capUnits: defineOption(
    "The unit of the market caps, or of the shares outstanding.",
    z.enum(["dollars", "thousands", "millions", "billions"]),
  ),
  delistingReturns: defineOption(
    "Whether the returns already include delisting returns. CRSP's legacy layout does not, and its CIZ layout does.",
    z.enum(["included", "separate"]),
  ),
  missingDelistingReturn: defineOption(
    "The decimal return to impute for a missing one after a performance delisting. The default is -0.3.",
    z.number().check(z.gte(-1), z.lte(0)),
  ),
});
const delistings = z.strictObject({
  ...tableOptions,
  columns: defineColumns([...ID_KEYS, "date", ...DELISTING_KEYS]),
  ...returnOptions,
});
const links = z.strictObject({ ...tableOptions, columns: defineColumns([...ID_KEYS, ...LINK_KEYS]) });
const deals = z.strictObject({ ...tableOptions, columns: defineColumns([...ID_KEYS, ...DEAL_KEYS]) });
const events = z.strictObject({ ...tableOptions, columns: defineColumns([...ID_KEYS, "date", "known"]) });
const factors = z.strictObject({
  ...tableOptions,
  columns: defineColumns(FACTOR_KEYS),
  units,
  missingCodes,
  riskFreeRate: defineOption(
    "Whether RF is a yearly rate, or the return of its row's month or day.",
    z.enum(["annualized", "per-period"]),
  ),
  riskFreeUnits: defineOption("The unit of RF, if it differs from the factors'.", z.enum(["percent", "decimal"])),
});
const market = z.strictObject({
  ...tableOptions,
  columns: defineColumns(["date", "ret", "adjustedPrice"]),
  ...returnOptions,
  values,
  kind: withDescription("Whether the index includes dividends.", z.enum(["total-return", "price-return"])),
});
const sizePortfolios = z.strictObject({ ...tableOptions, ...returnOptions });
const plainTable = z.strictObject(tableOptions);
const covariates = z.strictObject({
  ...tableOptions,
  columns: defineColumns([...ID_KEYS, "known"]),
  use: defineOption("The columns to use. The default is every numeric one.", z.array(z.string())),
  missingCodes,
  lagMonths: defineOption(
    "The months from a row's period end until its values count as public. Six is the convention for annual reports.",
    z.int().check(z.gte(0), z.lte(36)),
  ),
});
const scores = z.strictObject({
  ...tableOptions,
  columns: defineColumns([...ID_KEYS, ...FILING_KEYS.filter((key) => !["path", "text", "year"].includes(key))]),
});
const vectors = z.extend(scores, {
  use: defineOption("The columns to use. The default is the list column, or every numeric one.", z.array(z.string())),
});

type SourceListSchema<T extends z.ZodMiniType> = z.ZodMiniType<string | z.output<T> | (string | z.output<T>)[]>;
const defineSourceList = <T extends z.ZodMiniType>(table: T): SourceListSchema<T> =>
  z.union([path, table, z.array(z.union([path, table])).check(z.minLength(1))]);

export const dataSchema = z.strictObject({
  filings: defineOption(
    "A table of filings, or edgar-crawler, EDGAR-CORPUS or Loughran-McDonald files. It is optional with scores or vectors.",
    defineSourceList(filings),
  ),
  returns: withDescription("Returns or adjusted prices, monthly or daily, long or wide.", defineSourceList(returns)),
  deals: defineOption(
    "Takeover bids with their announcement dates. Takeover studies require them.",
    defineSourceList(deals),
  ),
  events: defineOption("Dated events, such as bankruptcies, for outcome: event.", defineSourceList(events)),
  factors: defineOption("Kenneth French's factor files, or a table with the same headings.", defineSourceList(factors)),
  links: defineOption(
    "Tables that join CIK, PERMNO, GVKEY, CUSIP and ticker, with or without dates.",
    defineSourceList(links),
  ),
  delistings: defineOption(
    "Delisting returns and codes, when they are not in the returns table.",
    defineSourceList(delistings),
  ),
  market: defineOption("An index to use as the market, instead of French's market factor.", market),
  sizePortfolios: defineOption("Returns of ten size deciles, to use as benchmarks.", defineSourceList(sizePortfolios)),
  breakpoints: defineOption(
    "French's ME breakpoints, which assign firms to those deciles.",
    defineSourceList(plainTable),
  ),
  covariates: defineOption(
    "Numeric columns by firm, with the date on which each row became public.",
    defineSourceList(covariates),
  ),
  scores: defineOption(
    "Your own scores by firm and filing date, for models: [{ column: NAME }].",
    defineSourceList(scores),
  ),
  vectors: defineOption(
    "Your own vectors by firm and filing date, for vectors: [external].",
    defineSourceList(vectors),
  ),
  indexes: defineOption(
    "EDGAR index files, which supply the filing dates for EDGAR-CORPUS.",
    defineSourceList(plainTable),
  ),
});

export type DataSettings = z.output<typeof dataSchema>;
