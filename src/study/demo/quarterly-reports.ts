// Abridged 10-Ks and 10-Qs whose wording carries over from year to year, for the study of changes in text.
import { type Day, createDay } from "../../util/calendar.ts";
import { range } from "../../util/collections.ts";
import { Random, deriveSeed } from "../../util/random.ts";
import { exp } from "../../wasm/math.ts";
import type { SimulatedFirm, SimulatedMarket } from "./market.ts";
import { DISCUSSION, RISKS } from "./phrases.ts";
import { expandTemplate, getCompanyName } from "./report-text.ts";

export interface QuarterlyReport {
  firm: SimulatedFirm;
  filed: Day;
  form: string;
  text: string;
}

const SENTENCES_PER_REPORT = 6;
const TEMPLATES = [...DISCUSSION.routine, ...RISKS.routine];
/** The 10-Qs follow the 10-K of March. */
const QUARTERLY_FILING_MONTHS = [6, 9, 12];

/**
 * Each report revises the firm's report of a year before. A firm of low quality rewrites more sentences and also earns
 * less, which is the planted effect. No single report reveals its quality.
 */
export function generateQuarterlyReports({ reports }: SimulatedMarket, seed: number): QuarterlyReport[] {
  return [...Map.groupBy(reports, ({ firm }) => firm)].flatMap(([firm, annualReports]) => {
    const random = new Random(deriveSeed(seed, "quarterly reports", firm.cik));
    const sampleSentence = (): string => expandTemplate(random.pick(TEMPLATES), firm, random);
    const sentencesByQuarter = range(0, 4).map(() => range(0, SENTENCES_PER_REPORT).map(sampleSentence));
    return annualReports.flatMap(({ year, filed, traits }) => {
      const rewriteProbability = 1 / (1 + exp(0.3 + 1.5 * traits.quality));
      const days = [filed, ...QUARTERLY_FILING_MONTHS.map((month) => createDay(year, month, 1 + random.nextInt(14)))];
      return days.map((day, quarter) => {
        sentencesByQuarter[quarter] = sentencesByQuarter[quarter].map((sentence) =>
          random.nextFloat() < rewriteProbability ? sampleSentence() : sentence,
        );
        const text = `${getCompanyName(firm)}. ${sentencesByQuarter[quarter].join(" ")}`;
        return { firm, filed: day, form: quarter === 0 ? "10-K" : "10-Q", text };
      });
    });
  });
}
