// Simulated markets whose text reveals one persistent firm trait, as the files of a study. The kind of market says what
// the trait does to returns.
import { createMonth, formatMonth } from "#src/util/calendar.ts";
import { range, sum } from "#src/util/collections.ts";
import { deriveSeed, Random } from "#src/util/random.ts";

const FIRST_YEAR = 2005;
const MONTHLY_EXIT_RATE = 0.003;
const WORDS = [..."bcdfghjklmnp"].flatMap((a) => [..."aeiou"].flatMap((b) => [`${a}${b}lk`, `${a}${b}mp`]));
/** The monthly mean and standard deviation. */
const FACTOR_MOMENTS = {
  "Mkt-RF": [0.006, 0.045],
  SMB: [0, 0.025],
  HML: [0, 0.03],
  Mom: [0, 0.04],
  RMW: [0.008, 0.02],
  CMA: [0.008, 0.02],
  RF: [0, 0],
};

/** The model learns the trait itself, so that the portfolio holds the exposed firms in every market. */
const TRAIT_OUTCOME = { outcome: { column: "trait", known: "known" } };
/** Maps a standard normal trait to one of 10 industries of about equal size. */
const getIndustryIndex = (trait) => Math.floor(10 / (1 + Math.exp(-1.7 * trait)));
const addPlantedReturn = (ret, { trait }) => ret + 0.005 * trait;

/**
 * `adjustReturn(ret, firm, shocks, random)` changes one monthly return. It may set `firm.hasFailed`, which delists the
 * firm. `study` overrides keys of the study file.
 */
export const MARKET_KINDS = {
  // The trait is volatility. Every stock has the same expected return.
  volatility: { getVolatility: (trait) => 0.11 * Math.exp(0.4 * trait) },
  // The trait is the loading on RMW, which earns a premium and is among the factors.
  rmw: { adjustReturn: (ret, { trait }, { RMW }) => ret + 0.5 * trait * RMW, study: TRAIT_OUTCOME },
  // The trait is fairly priced distress. Only the firms that survive to the end have prices.
  survivors: {
    adjustReturn(ret, firm, _, random) {
      if (firm.trait <= 0.5) return ret;
      firm.hasFailed = random.nextFloat() < 0.01;
      return (1 + ret) * (firm.hasFailed ? 0.1 : 0.999 / 0.99) - 1;
    },
    isSurvivorOnly: true,
    study: TRAIT_OUTCOME,
  },
  // The trait is bid-ask noise in prices.
  bounce: {
    adjustReturn(ret, firm, _, random) {
      const previousNoise = firm.noise;
      firm.noise = firm.trait > 0.8 ? random.pick([0.93, 1.07]) : 1;
      return ((1 + ret) * firm.noise) / (previousNoise ?? firm.noise) - 1;
    },
    study: { ...TRAIT_OUTCOME, portfolio: { side: "long" } },
  },
  // The trait predicts returns, and is also a covariate.
  covariate: { adjustReturn: addPlantedReturn, hasCovariate: true },
  // The trait predicts returns, and only the text reveals it.
  planted: { adjustReturn: addPlantedReturn },
  // The trait is skewness: a fairly priced 2% chance each month of a jump of up to 200%.
  lottery: {
    adjustReturn(ret, { trait }, _, random) {
      const jump = 2 / (1 + Math.exp(-2 * trait));
      return ((1 + ret) * (random.nextFloat() < 0.02 ? 1 + jump : 1)) / (1 + 0.02 * jump) - 1;
    },
  },
  // The trait is the loading on a style that has no premium and is not among the factors.
  style: { adjustReturn: (ret, { trait }, { style }) => ret + trait * style },
  // The same, but the style gains steadily and loses it all in a crash, on average once in five years.
  crash: { adjustReturn: (ret, { trait }, { crashingStyle }) => ret + trait * crashingStyle, study: TRAIT_OUTCOME },
  // The trait is the industry, which the returns table gives. Industries differ in expected return.
  industry: { adjustReturn: (ret, { trait }) => ret + 0.001 * (getIndustryIndex(trait) - 4.5), hasIndustries: true },
};

function simulateShocks(random, month) {
  const factors = Object.entries(FACTOR_MOMENTS).map(([name, [mean, sd]]) => [name, mean + sd * random.nextNormal()]);
  return {
    month,
    date: formatMonth(month),
    ...Object.fromEntries(factors),
    style: 0.01 * random.nextNormal(),
    crashingStyle: 0.01 * random.nextNormal() + 0.001 - (random.nextFloat() < 1 / 60 ? 0.06 : 0),
  };
}

/** Returns the firm's rows of returns.csv, and the month in which it is delisted, if it is. */
function simulateReturns(random, kind, firm, shocksByMonth) {
  const volatility = kind.getVolatility?.(firm.trait) ?? 0.09;
  const sic = kind.hasIndustries ? `,${2000 + 100 * getIndustryIndex(firm.trait)}` : "";
  let marketCap = Math.exp(21 + 1.5 * random.nextNormal());
  const rows = [];
  for (const shocks of shocksByMonth) {
    // The lognormal shock has a mean of 1 at any volatility.
    let ret = (1 + shocks["Mkt-RF"]) * Math.exp(volatility * random.nextNormal() - volatility ** 2 / 2) - 1;
    ret = kind.adjustReturn?.(ret, firm, shocks, random) ?? ret;
    marketCap *= 1 + ret;
    rows.push(`${firm.cik},${shocks.date},${ret.toFixed(6)},${Math.ceil(marketCap)}${sic}`);
    if (firm.hasFailed || random.nextFloat() < MONTHLY_EXIT_RATE)
      return { rows: kind.isSurvivorOnly ? [] : rows, exitMonth: shocks.month };
  }
  return { rows, exitMonth: Infinity };
}

/** Returns a function that draws a document whose word frequencies depend on `trait`. */
function createDocumentSampler(random, wordLoadings, trait, wordCount) {
  const weights = wordLoadings.map((loading) => Math.exp(loading * trait));
  const total = sum(weights);
  const lookupTable = WORDS.flatMap((word, index) => Array(Math.round((4000 * weights[index]) / total)).fill(word));
  return () => Array.from({ length: wordCount }, () => random.pick(lookupTable)).join(" ");
}

/**
 * Returns the contents of a study's files by name, study.yaml included.
 * @param options.schedule Overrides keys of the study's schedule. With `form: "on-filing"`, firms file in all months.
 */
export function generateTraitMarket(kindName, seed, options = {}) {
  const { firmCount = 700, yearCount = 12, wordCount = 300, schedule, study } = options;
  const kind = MARKET_KINDS[kindName];
  const random = new Random(deriveSeed(seed, "trait market", kindName));
  const months = range(createMonth(FIRST_YEAR - 3, 3), createMonth(FIRST_YEAR + yearCount, 4));
  const shocksByMonth = months.map((month) => simulateShocks(random, month));
  const wordLoadings = WORDS.map(() => 0.5 * random.nextNormal());
  const factorNames = Object.keys(FACTOR_MOMENTS);
  const tables = {
    filings: ["cik,filed,section,text,trait,known"],
    returns: [`cik,date,ret,mcap${kind.hasIndustries ? ",sic" : ""}`],
    factors: [
      `date,${factorNames}`,
      ...shocksByMonth.map((shocks) => `${shocks.date},${factorNames.map((name) => shocks[name].toFixed(6))}`),
    ],
    ...(kind.hasCovariate && { covariates: ["cik,known,trait"] }),
  };
  for (const cik of range(1, firmCount + 1)) {
    const trait = random.nextNormal();
    const { rows, exitMonth } = simulateReturns(random, kind, { cik, trait }, shocksByMonth);
    tables.returns.push(...rows);
    tables.covariates?.push(`${cik},${FIRST_YEAR - 1}-12-31,${trait.toFixed(4)}`);
    const drawDocument = createDocumentSampler(random, wordLoadings, trait, wordCount);
    const filingMonth = schedule?.form === "on-filing" ? 1 + random.nextInt(12) : 3;
    for (const year of range(FIRST_YEAR, FIRST_YEAR + yearCount)) {
      const month = createMonth(year, filingMonth);
      const filed = `${formatMonth(month)}-01`;
      if (month < exitMonth) tables.filings.push(`${cik},${filed},mda,${drawDocument()},${trait.toFixed(4)},${filed}`);
    }
  }
  const studyFile = {
    simulated: true,
    data: Object.fromEntries(Object.keys(tables).map((name) => [name, `${name}.csv`])),
    schedule: { trainYears: 3, ...schedule },
    models: ["rank-svm"],
    tune: "none",
    saveModels: "none",
    ...kind.study,
    ...study,
  };
  return {
    ...Object.fromEntries(Object.entries(tables).map(([name, rows]) => [`${name}.csv`, `${rows.join("\n")}\n`])),
    "study.yaml": JSON.stringify(studyFile),
  };
}
