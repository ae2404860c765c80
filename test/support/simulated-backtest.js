// Simulated markets and scores, as input for `evaluateBacktest`.
//
// Returns have factor, industry and style risk, skewed shocks that are larger for small firms, and volatility clustering.
// Scores persist from year to year, are correlated across models, and load on the style and, if asked, on size.
import { summarizeOutcome } from "#src/backtest/settings.ts";
import { getOutcomeDefinition } from "#src/outcomes/registry.ts";
import { getLastDayOfMonth, createMonth } from "#src/util/calendar.ts";
import { mean, range } from "#src/util/collections.ts";
import { Random, deriveSeed } from "#src/util/random.ts";

export const FIRST_YEAR = 2010;

const DEFAULTS = {
  seed: 1,
  firms: 300,
  years: 5,
  models: 6,
  outcome: "size-adjusted-return",
  schedule: "annual",
  side: "long-short",
  cuts: [0.1, 0.25],
  weights: "buy-and-hold",
  holdMonths: 12,
  cost: 0,
  placebos: 1000,
  /** The monthly alpha of a firm at the 10th percentile of size. It rises for smaller firms, and fades for larger. */
  smallAlpha: 0,
  /** How strongly every model prefers small firms. */
  sizeLoading: 0,
  /** The monthly return per standard deviation of a firm characteristic that only the first model observes. */
  signal: 0,
  /** The same characteristic's coefficient in the log-odds of a takeover. */
  takeoverSignal: 0,
};

function simulateFactors(random, months) {
  const factors = Object.fromEntries(["Mkt-RF", "SMB", "HML", "Mom", "RF"].map((name) => [name, new Map()]));
  let [logVolatility, style] = [0, 0];
  const shocks = months.map((month) => {
    logVolatility = 0.8 * logVolatility + 0.2 * random.nextNormal();
    const scale = Math.exp(logVolatility);
    const draw = (name, premium, deviation) =>
      factors[name].set(month, premium + scale * deviation * random.nextNormal()).get(month);
    factors.RF.set(month, 0.002);
    // The style has a zero premium, and no factor spans it.
    style = 0.1 * style + scale * 0.01 * random.nextNormal();
    return {
      scale,
      style,
      factors: [
        draw("Mkt-RF", 0.006, 0.04),
        draw("SMB", 0.002, 0.025),
        draw("HML", 0.002, 0.03),
        draw("Mom", 0.005, 0.04),
      ],
      industries: range(0, 8).map(() => scale * 0.02 * random.nextNormal()),
    };
  });
  return { factors, shocks };
}

function simulateFirm(random, index, months, shocks, options) {
  const size = random.nextNormal();
  const firm = {
    cik: index + 1,
    size,
    industry: random.nextInt(8),
    style: random.nextNormal(),
    month: options.schedule === "annual" || random.nextFloat() < 0.6 ? 3 : 1 + random.nextInt(12),
    traits: range(0, options.years).map(() => random.nextNormal()),
  };
  const betas = [1 + 0.3 * random.nextNormal(), 0.3 - 0.4 * size, 0.4 * random.nextNormal(), 0.2 * random.nextNormal()];
  const alpha = (2 * options.smallAlpha) / (1 + Math.exp(3 * (size + 1.28)));
  const risk = 0.07 * Math.exp(0.3 * random.nextNormal() - 0.2 * size);
  const lastMonthIndex = random.nextFloat() < 0.15 ? random.nextInt(months.length) : months.length;
  firm.returns = months.map((month, age) => {
    if (age > lastMonthIndex) return NaN;
    const { scale, style, factors, industries } = shocks[age];
    const trait = firm.traits[Math.floor((month - createMonth(FIRST_YEAR, firm.month) - 1) / 12)] ?? 0;
    const volatility = scale * risk;
    const idiosyncraticReturn = Math.exp(volatility * random.nextNormal() - (volatility * volatility) / 2) - 1;
    const common = betas.reduce((total, beta, factor) => total + beta * factors[factor], 0.002);
    return Math.max(
      -0.95,
      alpha + options.signal * trait + common + industries[firm.industry] + firm.style * style + idiosyncraticReturn,
    );
  });
  return firm;
}

function simulateOutcome(random, firm, year, holdingReturns, { outcome, takeoverSignal }) {
  if (outcome === "takeover") {
    return Number(random.nextFloat() < 1 / (1 + Math.exp(3 - takeoverSignal * firm.traits[year - FIRST_YEAR])));
  }
  if (outcome !== "volatility") return holdingReturns.reduce((growth, ret) => growth * (1 + ret), 1) - 1;
  return holdingReturns.length < 6 ? NaN : Math.log(Math.sqrt(12 * mean(holdingReturns.map((ret) => ret * ret))));
}

function adjustForSize(observations) {
  const bySize = observations.toSorted((a, b) => a.mcap - b.mcap);
  for (const decile of Map.groupBy(bySize.keys(), (index) => Math.floor((10 * index) / bySize.length)).values()) {
    const benchmark = mean(decile.map((index) => bySize[index].outcome));
    for (const index of decile) bySize[index].outcome -= benchmark;
  }
}

/** A fold that scores `tested`; `earlier` observations only join the ranking pools. */
export function createFold(year, tested, earlier = []) {
  const scored = [...tested, ...earlier];
  const cohorts = [...Map.groupBy(tested.keys(), (index) => tested[index].entry)]
    .sort(([a], [b]) => a - b)
    .map(([entry, candidates]) => ({
      candidates,
      pool: [...scored.keys()].filter((index) => scored[index].entry <= entry && scored[index].entry > entry - 12),
    }));
  return { year, train: [], scored, testCount: tested.length, cohorts };
}

export function createFoldScores(fold, scores, overrides = {}) {
  return {
    fold,
    scores: Float64Array.from(scores),
    converged: true,
    iterations: 1,
    columnCount: 1,
    parameters: {},
    ...overrides,
  };
}

/** A market in which every security has a cell for each of `months`. */
export function createMarket(months, returns, caps) {
  return {
    securityCount: returns.length,
    securityCodes: returns.map((_, security) => String(security + 1)),
    firstMonth: months[0],
    lastMonth: months.at(-1),
    ret: Float64Array.from(returns.flat()),
    mcap: Float64Array.from(caps.flatMap((cap) => months.map(() => cap))),
    imputedDelistingCount: 0,
    findSecurity: (cik) => cik - 1,
    getCellIndex: (security, month) =>
      month >= months[0] && month <= months.at(-1) ? security * months.length + month - months[0] : -1,
  };
}

export function simulateBacktest(overrides = {}) {
  const options = { ...DEFAULTS, ...overrides };
  const { seed, years, outcome, side, cuts, weights, cost, placebos, holdMonths } = options;
  const random = new Random(deriveSeed(seed, "simulation"));
  const months = range(createMonth(FIRST_YEAR - 1, 1), createMonth(FIRST_YEAR + years, 1) + holdMonths);
  const { factors, shocks } = simulateFactors(random, months);
  const firms = range(0, options.firms).map((index) => simulateFirm(random, index, months, shocks, options));
  const caps = firms.map(({ size }) => 1e9 * Math.exp(1.5 * size));

  const observationsByYear = range(FIRST_YEAR, FIRST_YEAR + years).map((year) => {
    const observations = firms.flatMap((firm, security) => {
      const entry = createMonth(year, firm.month);
      const [now, ...later] = firm.returns.slice(entry - months[0], entry - months[0] + holdMonths + 1);
      if (Number.isNaN(now)) return [];
      const holdingReturns = later.filter((ret) => !Number.isNaN(ret));
      return {
        filing: { cik: firm.cik, filed: getLastDayOfMonth(entry) - 10, company: `Simulated ${firm.cik}` },
        security,
        entry,
        year,
        outcome: simulateOutcome(random, firm, year, holdingReturns, options),
        outcomeAvailableMonth: entry + holdMonths,
        mcap: caps[security] * Math.exp(0.2 * random.nextNormal()),
        sic: 2000 + 100 * firm.industry,
        wordCount: 1000,
      };
    });
    if (outcome === "size-adjusted-return") adjustForSize(observations);
    return observations;
  });
  const getEarlierObservations = (index) => (options.schedule === "annual" ? [] : observationsByYear[index - 1]);
  const folds = observationsByYear.map((tested, index) =>
    createFold(FIRST_YEAR + index, tested, getEarlierObservations(index)),
  );

  const hasSignal = options.signal !== 0 || options.takeoverSignal !== 0;
  const commonScores = firms.map(
    ({ size, style }) => 0.5 * style + 0.5 * random.nextNormal() - options.sizeLoading * size,
  );
  const runs = range(0, options.models).map((model) => {
    const persistentScores = commonScores.map((score) => score + 0.6 * random.nextNormal());
    const simulateScore = ({ security, year }) =>
      persistentScores[security] +
      0.4 * random.nextNormal() +
      (hasSignal && model === 0 ? 2 * firms[security].traits[year - FIRST_YEAR] : 0);
    const fits = folds.map((fold) => createFoldScores(fold, fold.scored.map(simulateScore)));
    return { section: "mda", vectors: `simulated-${model + 1}`, model: "svr", folds: fits };
  });

  const returns = firms.map((firm) => firm.returns);
  return {
    samples: [{ section: "mda", observations: observationsByYear.flat(), folds, funnel: [] }],
    runs,
    baselines: [],
    market: createMarket(months, returns, caps),
    factors,
    settings: {
      outcome: summarizeOutcome(getOutcomeDefinition(outcome), outcome === "takeover", holdMonths),
      portfolio: { side, buy: "high", cuts, weights, cost, quantiles: options.quantiles },
      holdMonths,
      placebos,
      seed,
    },
  };
}
