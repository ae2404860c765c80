// The items that annual and quarterly reports have in common. Each form gives them its own numbers.
import type { ItemDefinition } from "./definition.ts";

export const COMMON_ITEMS = {
  riskFactors: {
    topic: "riskFactors",
    title: "Risk Factors",
    titlePattern: /^(certain|business|company)?risks?factors?/,
    maxTitleKeyLength: 24,
  },
  legalProceedings: {
    topic: "legalProceedings",
    title: "Legal Proceedings",
    titlePattern: /^(pending)?legalproceeding/,
    maxTitleKeyLength: 23,
  },
  mineSafety: {
    title: "Mine Safety Disclosures",
    titlePattern: /^(minesafety|submissions?of(matters?|a)|removedandreserved)/,
  },
  mda: {
    topic: "mda",
    minWordCount: 50,
    title: "Management's Discussion and Analysis of Financial Condition and Results of Operations",
    titlePattern:
      /^((combined)?manage?ments?s?(financial)?(dis+cus+ion(?!offinancialresp)|narrative|analysis|planofop)|plans?ofoperation|(?!and|see|refer|mda|[a-z]*compensationdisc)[a-z]{0,16}discussionandanalysis|mda$)/,
  },
  marketRisk: {
    topic: "marketRisk",
    title: "Quantitative and Qualitative Disclosures About Market Risk",
    titlePattern: /^qua[ln]+t?itative(and)?qua[ln]+t?itative/,
  },
  controls: {
    topic: "controls",
    title: "Controls and Procedures",
    titlePattern: /^(disclosure)?controls?andprocedures/,
  },
  otherInformation: { title: "Other Information", titlePattern: /^otherinformation/, maxTitleKeyLength: 16 },
} as const satisfies Record<string, Omit<ItemDefinition<string>, "id">>;
