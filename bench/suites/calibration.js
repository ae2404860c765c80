// How often each verdict claims a result for simulated scores, with and without a signal. See docs/inference.md.
import { formatFindingCounts, simulateFindings, SMALL_FIRM_ALPHA } from "../../test/support/calibration.js";
import { timeFastest } from "../harness.js";

export const onRequest = true;

const DEFAULT_MARKET_COUNT = 60;
/** Also the spacing of the scenarios' first seeds. */
const MAX_MARKET_COUNT = 200;
const PRECISE = { marketCount: MAX_MARKET_COUNT };
const LONG = { side: "long", cuts: [0.1] };
const ONE_PORTFOLIO = { years: 9, models: 1, cuts: [0.1] };
const TAKEOVERS = { ...LONG, outcome: "takeover" };

const SCENARIOS = {
  "No signal, 3 years": { years: 3, ...PRECISE },
  "No signal, 5 years": { years: 5, ...PRECISE },
  "No signal, 5 years, one portfolio": { years: 5, models: 1, cuts: [0.1], ...PRECISE },
  "No signal, 4 years of volatility": { years: 4, outcome: "volatility", models: 2, ...PRECISE },
  "Small-firm alpha, 3 years": { years: 3, ...SMALL_FIRM_ALPHA, ...PRECISE },
  "Small-firm alpha, 5 years of raw returns, long": { years: 5, outcome: "return", ...LONG, ...SMALL_FIRM_ALPHA },
  "Small-firm alpha, 4 years of takeovers, on filing": {
    years: 4,
    schedule: "on-filing",
    ...TAKEOVERS,
    ...SMALL_FIRM_ALPHA,
  },
  "Small-firm alpha, 3 years of takeovers, 52 models": { years: 3, models: 52, ...TAKEOVERS, ...SMALL_FIRM_ALPHA },
  "Planted 0.9% a month, 3 years": { years: 3, signal: 0.009 },
  "Planted 0.7% a month, 5 years": { years: 5, signal: 0.007 },
  "Planted 0.5% a month, 9 years": { years: 9, signal: 0.005 },
  "Planted takeover odds, 5 years": { years: 5, takeoverSignal: 1, ...TAKEOVERS },
  "Planted 0.35% a month, 5 years": { years: 5, signal: 0.0035 },
  "Small-firm alpha, 5 years, value weights": { years: 5, weights: "value", ...LONG, ...SMALL_FIRM_ALPHA },
  "No signal, held 1 month, on filing": { ...ONE_PORTFOLIO, schedule: "on-filing", holdMonths: 1, cuts: [0.5] },
  "No signal, held 3 months": { ...ONE_PORTFOLIO, holdMonths: 3 },
  "No signal, held 24 months": { ...ONE_PORTFOLIO, holdMonths: 24 },
  "No signal, held 36 months": { ...ONE_PORTFOLIO, holdMonths: 36 },
  "No signal, 9 years, one portfolio": { ...ONE_PORTFOLIO, ...PRECISE },
  "Small-firm alpha, 9 years, one portfolio, long": {
    ...ONE_PORTFOLIO,
    outcome: "return",
    ...LONG,
    ...SMALL_FIRM_ALPHA,
    ...PRECISE,
  },
};

const formatPercent = (share) => `${(100 * share).toFixed(1)}%`;

export default async function* () {
  let seed = 0;
  for (const [work, { marketCount = DEFAULT_MARKET_COUNT, ...options }] of Object.entries(SCENARIOS)) {
    const { seconds, result } = await timeFastest(
      () => simulateFindings(marketCount, { ...options, seed: (seed += MAX_MARKET_COUNT) }),
      1,
    );
    const note =
      `${formatFindingCounts(result.findings)}; some t > 1.96 ${formatPercent(result.unadjustedRate)}; ` +
      `first model's skill ${result.meanSkill.toFixed(2)}, excess alpha ${formatPercent(result.meanExcess)} a year`;
    yield { work: `${work} (${marketCount} markets)`, seconds, note };
  }
}
