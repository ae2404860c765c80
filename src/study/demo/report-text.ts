import { splitIntoChunks, range } from "../../util/collections.ts";
import { Random, deriveSeed } from "../../util/random.ts";
import { exp } from "../../wasm/math.ts";
import type { SimulatedFirm, SimulatedMarket } from "./market.ts";
import { BUSINESS, DISCUSSION, INDUSTRIES, RISKS, type Topics } from "./phrases.ts";

const SENTENCES_PER_SECTION = 30;
const SENTENCES_PER_PARAGRAPH = 5;

export function getCompanyName({ cik, industry }: SimulatedFirm): string {
  return `Simulated ${INDUSTRIES[industry].trade} ${cik % 10_000}`;
}

/** Fills in the placeholders and random choices of a template from phrases.ts. */
export function expandTemplate(template: string, { industry }: SimulatedFirm, random: Random): string {
  const { products, buyers } = INDUSTRIES[industry];
  return template
    .replaceAll("PRODUCT", `{${products}}`)
    .replaceAll("BUYER", `{${buyers}}`)
    .replaceAll("NUMBER", () => String(2 + random.nextInt(60)))
    .replace(/\{(.*?)\}/g, (_, choices: string) => random.pick(choices.split("|")));
}

/** Generates a short plain-text 10-K. The probability of each sentence depends on the firm's traits. */
export function generateReportText({ firm, year, traits }: SimulatedMarket["reports"][number], seed: number): string {
  const random = new Random(deriveSeed(seed, "report", firm.cik, year));
  const sampleSentence = (topics: Topics): string => {
    const topic = random.pick(["routine", "routine", "routine", "quality", "quality", "appeal", "risk"] as const);
    if (topic === "routine") return random.pick(topics.routine);
    const isHigh = random.nextFloat() < 1 / (1 + exp(-1.8 * traits[topic]));
    return random.pick(topics[topic][isHigh ? 0 : 1]);
  };
  const generateSection = (topics: Topics): string[] =>
    splitIntoChunks(
      range(0, SENTENCES_PER_SECTION).map(() => expandTemplate(sampleSentence(topics), firm, random)),
      SENTENCES_PER_PARAGRAPH,
    ).map((sentences) => sentences.join(" "));

  return `${[
    "FORM 10-K",
    `${getCompanyName(firm)}: annual report for the fiscal year ended December 31, ${year - 1}`,
    "This report is simulated. It describes no real company.",
    "PART I",
    "Item 1. Business",
    BUSINESS.map((template) => expandTemplate(template, firm, random)).join(" "),
    "Item 1A. Risk Factors",
    ...generateSection(RISKS),
    "Item 2. Properties",
    "We lease our headquarters and own our other sites.",
    "PART II",
    "Item 7. Management's Discussion and Analysis of Financial Condition and Results of Operations",
    ...generateSection(DISCUSSION),
    "Item 8. Financial Statements and Supplementary Data",
    "A simulated company keeps no accounts.",
  ].join("\n\n")}\n`;
}
