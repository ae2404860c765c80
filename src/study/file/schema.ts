// The schema of a study file. Every key except `data` is optional, and is filled in from the preset or the defaults.
import { FACTOR_MODEL_NAMES } from "../../backtest/factor-models.ts";
import * as z from "zod/mini";
import { dataSchema } from "../../dataset/settings.ts";
import { CHANGE_SIGNAL_NAMES } from "../../vectorizers/change-signals.ts";
import { WORD_FORMS } from "../../text/normalizer.ts";
import { VECTOR_NAMES } from "../../vectorizers/vector-names.ts";
import { sectionSchema } from "../../dataset/section-label.ts";
import { FORM_NAMES } from "../../filings/forms/registry.ts";
import { MODEL_NAMES } from "../../estimators/registry.ts";
import { OUTCOME_NAMES } from "../../outcomes/registry.ts";
import { EXCHANGE_NAMES } from "../../sample/design.ts";
import { modelSettingsSchema } from "./model-settings-schema.ts";

export const PRESET_NAMES = ["return-ranking", "takeover-targets", "lazy-prices"] as const;

const createOption = <T extends z.ZodMiniType>(description: string, schema: T): z.ZodMiniOptional<T> =>
  z.optional(schema).check(z.describe(description));
const createIntegerSchema = (min: number, max: number): z.ZodMiniNumber<number> =>
  z.int().check(z.gte(min), z.lte(max));
const createListSchema = <T extends z.ZodMiniType>(item: T): z.ZodMiniArray<T> => z.array(item).check(z.minLength(1));
const positiveNumber = z.number().check(z.gt(0));
const nonNegativeNumber = z.number().check(z.gte(0));
const paths = z.union([z.string(), createListSchema(z.string())]);
const sicRange = z.tuple([createIntegerSchema(0, 9999), createIntegerSchema(0, 9999)]);
const year = createIntegerSchema(1900, 2200);
const yearMonth = z.string().check(z.regex(/^\d{4}-(0[1-9]|1[0-2])$/, "give a month as YYYY-MM, such as 2024-02"));

type FilterSchema<T extends z.ZodMiniType> = z.ZodMiniOptional<z.ZodMiniType<z.output<T> | "none" | false | null>>;
const createFilterOption = <T extends z.ZodMiniType>(description: string, schema: T): FilterSchema<T> =>
  createOption(`${description} "none" disables the filter.`, z.union([schema, z.literal(["none", false, null])]));

const schedule = z.strictObject({
  form: createOption("Form portfolios once a year, or as each filing arrives.", z.enum(["annual", "on-filing"])),
  month: createOption("The month at whose end the annual schedule forms its portfolios.", createIntegerSchema(1, 12)),
  holdMonths: createOption("The holding period, and the window of the outcome, in months.", createIntegerSchema(1, 36)),
  trainYears: createOption("The length of each training window, in years of entries.", createIntegerSchema(1, 50)),
  firstTestYear: createOption("The first year scored.", year),
  lastTestYear: createOption("The last year scored.", year),
});

const sample = z.strictObject({
  forms: createOption(
    "The form types to study, with their variants and without amendments. The default is [10-K].",
    createListSchema(z.union([z.enum(FORM_NAMES), z.string().check(z.regex(/^[A-Za-z\d][A-Za-z\d -]{0,29}$/))])),
  ),
  firstPerYear: createFilterOption("Keep a firm's first filing of each calendar year.", z.literal(true)),
  minDaysSinceLast: createFilterOption(
    "The minimum number of days since the firm's previous filing.",
    createIntegerSchema(0, 3650),
  ),
  sic: createFilterOption("The lowest and highest SIC code.", sicRange),
  excludeSic: createFilterOption(
    "Ranges of SIC codes to exclude, such as [[4900, 4999], [6000, 6999]] for utilities and financial firms.",
    createListSchema(sicRange),
  ),
  fiscalYearEnd: createFilterOption("The month in which the fiscal year must end.", createIntegerSchema(1, 12)),
  exchanges: createFilterOption(
    "The exchanges on which the stock may be listed at entry.",
    createListSchema(z.enum(EXCHANGE_NAMES)),
  ),
  minPrice: createFilterOption("The minimum price at entry, in dollars.", nonNegativeNumber),
  minCap: createFilterOption("The minimum market cap at entry, in dollars.", nonNegativeNumber),
  minWords: createFilterOption("The minimum number of words in the section.", createIntegerSchema(0, 1e6)),
});

const text = z.strictObject({
  words: createOption("Words as written, Porter stems, or lemmas.", z.enum(WORD_FORMS)),
  stopWords: createOption(
    '"none", "default" for tenkay\'s list, your own files or directories, or a list of these.',
    paths,
  ),
  minDf: createOption(
    "An integer keeps terms that occur in at least that many training documents; a fraction, in more than that share.",
    positiveNumber.check(
      z.refine((value) => value < 1 || Number.isInteger(value), "give a fraction below 1, or an integer"),
    ),
  ),
  removeHeadings: createOption("Remove the section's title.", z.boolean()),
  removeTables: createOption("Remove numeric tables.", z.boolean()),
  idf: createOption("ln((1+N)/(1+df))+1, or the thesis's ln(N/(1+df)).", z.enum(["smooth", "thesis"])),
  wordLists: createOption("Your own word lists for the meta features.", paths),
  complexSyllables: createOption(
    "The minimum syllable count of a complex word, in the fog index.",
    createIntegerSchema(2, 3),
  ),
});

const doc2vec = z.strictObject({
  dimensions: createOption("The number of dimensions of a document vector.", createIntegerSchema(1, 4096)),
  epochs: createOption("The number of passes over the documents.", createIntegerSchema(1, 1000)),
  window: createOption("The maximum number of context words on each side of a word.", createIntegerSchema(1, 100)),
  negatives: createOption("The number of negative samples for each target word.", createIntegerSchema(1, 100)),
  rate: createOption("The initial learning rate.", positiveNumber.check(z.lte(1))),
  finalRate: createOption("The final learning rate.", nonNegativeNumber.check(z.lte(1))),
  subsampling: createOption(
    "Words whose relative frequency is far above this threshold are randomly downsampled.",
    nonNegativeNumber.check(z.lte(1)),
  ),
});

const portfolio = z.strictObject({
  side: createOption("Buy the top-ranked firms, or also sell the bottom-ranked firms.", z.enum(["long", "long-short"])),
  buy: createOption(
    "Buy the highest scores, or the lowest. The tests use the same direction.",
    z.enum(["high", "low"]),
  ),
  quantiles: createOption("Also sort all firms by score into this many portfolios.", createIntegerSchema(2, 20)),
  cuts: createOption(
    "The share of firms in each leg.",
    createListSchema(
      z
        .number()
        .check(z.refine((cut) => cut > 0 && cut <= 1, "give a fraction above 0 and up to 1, such as 0.1 for 10%")),
    ),
  ),
  weights: createOption(
    "Buy equal amounts and hold them, rebalance to equal weights every month, or weight by market cap.",
    z.enum(["buy-and-hold", "equal", "value"]),
  ),
  cost: createOption(
    "The transaction cost per dollar traded: 0.001 is ten basis points.",
    nonNegativeNumber.check(z.lte(0.1)),
  ),
});

const checks = z.strictObject({
  placebos: createOption(
    "Matched random portfolios for each model and cut. 0 disables the placebo tests.",
    createIntegerSchema(0, 100_000),
  ),
  factorModel: createOption(
    "The factor model whose alphas are tested. The default is the fullest that the factor files allow.",
    z.enum(FACTOR_MODEL_NAMES),
  ),
  baseline: createOption(
    "Also fit size, past returns, industry and your covariates, with and without the text.",
    z.boolean(),
  ),
  lookAhead: createOption(
    "Also run the other timing, and show how much of the published design's result is due to look-ahead bias.",
    z.boolean(),
  ),
});

export const studySchema = z.strictObject({
  title: createOption("The report's heading.", z.string()),
  simulated: createOption("Marks the data as simulated, in the report.", z.boolean()),
  preset: createOption("Start from one paper's design.", z.enum(PRESET_NAMES)),
  data: dataSchema,
  timing: createOption(
    '"as-published" reproduces the look-ahead bias of the papers.',
    z.enum(["strict", "as-published"]),
  ),
  seed: createOption("Seeds every random choice.", createIntegerSchema(0, 2 ** 32 - 1)),
  outcome: createOption(
    "What to predict, or the filings table's columns for your own outcome and the day it became known.",
    z.union([z.enum(OUTCOME_NAMES), z.strictObject({ column: z.string(), known: z.string() })]),
  ),
  completedOnly: createOption("Count only completed takeovers.", z.boolean()),
  dealsThrough: createOption("The last month for which the deals are complete.", yearMonth),
  eventsThrough: createOption("The last month for which the events are complete.", yearMonth),
  schedule: createOption("When positions open, and what models train on.", schedule),
  sample: createOption("Filters on filings and firms.", sample),
  text: createOption("Text preprocessing and vocabulary settings.", text),
  doc2vec: createOption("Settings of the Doc2Vec vectors.", doc2vec),
  sections: createOption(
    "The parts of the report to study, or labels from the section column of the filings table.",
    createListSchema(sectionSchema),
  ),
  vectors: createOption("The vectorizers that convert documents to vectors.", createListSchema(z.enum(VECTOR_NAMES))),
  models: createOption(
    "The models to fit on each kind of vector. { column: NAME } ranks by a column of data.scores.",
    createListSchema(
      z.union([
        z.enum([...MODEL_NAMES, ...CHANGE_SIGNAL_NAMES]),
        z.strictObject({ column: z.string().check(z.minLength(1)) }),
      ]),
    ),
  ),
  modelSettings: createOption("Fixed hyperparameters, by model.", modelSettingsSchema),
  tune: createOption("Search a grid inside each training window, or keep the defaults.", z.enum(["grid", "none"])),
  portfolio: createOption("How portfolios are formed from the scores.", portfolio),
  checks: createOption("Placebo tests, baselines and the look-ahead comparison.", checks),
  saveModels: createOption(
    "Which test years' models to save, for scoring new filings.",
    z.enum(["latest", "all", "none"]),
  ),
});

export type StudyFile = z.output<typeof studySchema>;

/** Returns the JSON Schema, which editors use and from which validation errors list the valid choices. */
export function buildStudyJsonSchema(): z.core.JSONSchema.JSONSchema {
  return { ...z.toJSONSchema(studySchema, { target: "draft-7" }), title: "tenkay study" };
}
