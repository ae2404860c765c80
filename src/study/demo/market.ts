// A simulated market. Each firm has three latent traits, which affect both its returns and the text of its reports.
import { type Day, createDay, type Month, createMonth, monthToYear } from "../../util/calendar.ts";
import { range } from "../../util/collections.ts";
import { Random, deriveSeed } from "../../util/random.ts";
import { exp } from "../../wasm/math.ts";
import type { Deal } from "../../market/deals/deal.ts";

export interface SimulationOptions {
  /** The number of firms listed at any time. An acquired firm is replaced by a new one. */
  firms: number;
  firstYear: number;
  years: number;
  seed: number;
  /** The signal strength: 1 is the default, and 0 makes the reports independent of later returns and bids. */
  signal: number;
}

/** Each trait is approximately standard normal and follows a yearly AR(1) process. */
export interface LatentTraits {
  /** Raises next year's return. */
  quality: number;
  /** Raises the probability of a takeover bid. */
  appeal: number;
  /** Raises volatility. */
  risk: number;
}

export interface SimulatedFirm {
  cik: number;
  industry: number;
  exchange: string;
}

export interface SimulatedMarket {
  reports: { firm: SimulatedFirm; filed: Day; year: number; traits: LatentTraits }[];
  returns: { firm: SimulatedFirm; month: Month; ret: number; price: number; mcap: number }[];
  deals: Deal[];
  factors: { month: Month; market: number; size: number; value: number; momentum: number }[];
}

export const RISK_FREE = 0.002;
const INDUSTRY_COUNT = 6;

/** The monthly alpha per standard deviation of quality. */
const SIMULATED_ALPHA = 0.009;
const BID_PREMIUM = 0.35;
const WITHDRAWN_SHARE = 0.1;
const MONTHS_TO_SETTLE = 3;

const getMidMonthDay = (month: Month): Day => createDay(monthToYear(month), (month % 12) + 1, 15);

/**
 * Appends a firm to `market`, listed from the first month of `factors`, which must be a March. Returns the number of
 * years until it is acquired, or Infinity.
 */
function simulateFirm(
  cik: number,
  factors: SimulatedMarket["factors"],
  { seed, signal }: SimulationOptions,
  market: SimulatedMarket,
): number {
  const random = new Random(deriveSeed(seed, "firm", cik));
  const firm = {
    cik,
    industry: random.nextInt(INDUSTRY_COUNT),
    exchange: random.pick(["NYSE", "NYSE", "Nasdaq", "Nasdaq", "AMEX"]),
  };
  const [beta, sizeLoading, valueLoading] = [
    1 + 0.25 * random.nextNormal(),
    0.4 + 0.3 * random.nextNormal(),
    0.3 * random.nextNormal(),
  ];
  const updateTrait = (trait: number): number => 0.6 * trait + 0.8 * random.nextNormal();
  let traits = { quality: random.nextNormal(), appeal: random.nextNormal(), risk: random.nextNormal() };
  let price = 30 * exp(0.5 * random.nextNormal());
  const shareCount = 4e7 * exp(1.1 * random.nextNormal());
  let bidMonth = -Infinity;
  let isBidSuccessful = false;

  for (const [monthIndex, { month, ...factor }] of factors.entries()) {
    const systematicReturn = RISK_FREE + beta * factor.market + sizeLoading * factor.size + valueLoading * factor.value;
    const noise = 0.075 * exp(0.3 * signal * traits.risk) * random.nextNormal();
    let ret = Math.max(-0.9, systematicReturn + signal * SIMULATED_ALPHA * traits.quality + noise);
    if (month === bidMonth) {
      isBidSuccessful = random.nextFloat() >= WITHDRAWN_SHARE;
      market.deals.push({
        cik,
        announced: getMidMonthDay(bidMonth),
        [isBidSuccessful ? "completed" : "withdrawn"]: getMidMonthDay(bidMonth + MONTHS_TO_SETTLE),
      });
      ret += BID_PREMIUM;
    }
    if (month === bidMonth + MONTHS_TO_SETTLE && !isBidSuccessful) ret = (1 + ret) / (1 + BID_PREMIUM) - 1;
    price *= 1 + ret;
    market.returns.push({ firm, month, ret, price, mcap: price * shareCount });
    if (month === bidMonth + MONTHS_TO_SETTLE && isBidSuccessful) return Math.floor(monthIndex / 12) + 1;

    if (monthIndex % 12 !== 0 || monthIndex === factors.length - 1) continue;
    traits = {
      quality: updateTrait(traits.quality),
      appeal: updateTrait(traits.appeal),
      risk: updateTrait(traits.risk),
    };
    market.reports.push({
      firm,
      year: monthToYear(month),
      filed: createDay(monthToYear(month), 3, 1 + random.nextInt(24)),
      traits,
    });
    const bidProbability = 1 / (1 + exp(3.1 - 1.2 * signal * traits.appeal));
    if (month >= bidMonth + MONTHS_TO_SETTLE && random.nextFloat() < bidProbability)
      bidMonth = month + 1 + random.nextInt(12);
  }
  return Infinity;
}

export function simulateMarket(simulation: SimulationOptions): SimulatedMarket {
  const { firms, firstYear, years, seed } = simulation;
  const random = new Random(deriveSeed(seed, "factors"));
  const factors = range(createMonth(firstYear, 3), createMonth(firstYear + years, 3) + 1).map((month) => ({
    month,
    market: 0.006 + 0.04 * random.nextNormal(),
    size: 0.025 * random.nextNormal(),
    value: 0.025 * random.nextNormal(),
    momentum: 0.004 + 0.035 * random.nextNormal(),
  }));
  const market: SimulatedMarket = { reports: [], returns: [], deals: [], factors };
  // The simulated CIKs are above any that the SEC has assigned.
  let cik = 9_000_000;
  for (let slot = 0; slot < firms; slot++) {
    for (let year = 0; year < years;) year += simulateFirm(++cik, factors.slice(12 * year), simulation, market);
  }
  return market;
}
