import { COMMON_ITEMS } from "./common-items.ts";
import { defineForm } from "./definition.ts";

const PART_III_ITEMS = ["10", "11", "12", "13", "14"] as const;

export const FORM_10K = defineForm({
  name: "10-K",
  typePattern: /^10-?K/i,
  originalTypes: ["10K", "10K405", "10KSB", "10KSB40", "10KSB405", "10KT", "10KT405"],
  items: [
    {
      id: "1",
      topic: "business",
      minWordCount: 30,
      title: "Business",
      titlePattern: /^(descriptionof(the)?|our|the)?business/,
      maxTitleKeyLength: 24,
    },
    { id: "1A", ...COMMON_ITEMS.riskFactors, minWordCount: 30 },
    { id: "1B", title: "Unresolved Staff Comments", titlePattern: /^unresolved/ },
    { id: "1C", title: "Cybersecurity", titlePattern: /^cybersecurity/, maxTitleKeyLength: 13 },
    {
      id: "2",
      topic: "properties",
      title: "Properties",
      titlePattern: /^(descriptionof)?propert(y|ies)/,
      maxTitleKeyLength: 23,
    },
    { id: "3", ...COMMON_ITEMS.legalProceedings },
    { id: "4", ...COMMON_ITEMS.mineSafety },
    {
      id: "4A",
      title: "Executive Officers of the Registrant",
      titlePattern: /^(informationabout(our|the))?executiveofficers/,
    },
    {
      id: "5",
      title:
        "Market for Registrant's Common Equity, Related Stockholder Matters and Issuer Purchases of Equity Securities",
      titlePattern: /^market(price)?(for|of)/,
    },
    { id: "6", topic: "selectedData", title: "Selected Financial Data", titlePattern: /^selected[a-z]{0,24}financial/ },
    { id: "7", ...COMMON_ITEMS.mda },
    { id: "7A", ...COMMON_ITEMS.marketRisk },
    {
      id: "8",
      topic: "statements",
      title: "Financial Statements and Supplementary Data",
      titlePattern: /^(audited)?(consolidated)?financialstatements?(?!s?(and)?(sched|exhibit))/,
      maxTitleKeyLength: 56,
    },
    {
      id: "9",
      topic: "disagreements",
      title: "Changes in and Disagreements with Accountants on Accounting and Financial Disclosure",
      titlePattern: /^(changes?inand)?disagreement/,
    },
    { id: "9A", ...COMMON_ITEMS.controls },
    { id: "9B", ...COMMON_ITEMS.otherInformation },
    {
      id: "9C",
      title: "Disclosure Regarding Foreign Jurisdictions that Prevent Inspections",
      titlePattern: /^disclosures?regardingforeign/,
    },
    {
      id: "10",
      title: "Directors, Executive Officers and Corporate Governance",
      titlePattern: /^((directors|trustees)(and)?(executive|officers)|executiveofficers)/,
    },
    { id: "11", title: "Executive Compensation", titlePattern: /^executivecompensation/ },
    {
      id: "12",
      title: "Security Ownership of Certain Beneficial Owners and Management and Related Stockholder Matters",
      titlePattern: /^securit(y|ies)ownership/,
    },
    {
      id: "13",
      title: "Certain Relationships and Related Transactions, and Director Independence",
      titlePattern: /^certainrelationships/,
    },
    { id: "14", title: "Principal Accountant Fees and Services", titlePattern: /^princip(al|le)account/ },
    {
      id: "15",
      topic: "exhibits",
      title: "Exhibits and Financial Statement Schedules",
      titlePattern: /^(exhibit|financialstatements?(and)?(sched|exhibit))/,
      maxTitleKeyLength: 70,
    },
    { id: "16", title: "Form 10-K Summary", titlePattern: /^formksummary/ },
  ],
  // Form 10-KSB has no Selected Financial Data, so most of its later item numbers are one lower.
  smallBusinessNumbers: {
    6: "7",
    7: "8",
    8: "9",
    "8A": "9A",
    "8B": "9B",
    9: "10",
    10: "11",
    11: "12",
    12: "13",
    13: "15",
  },
  // Every 10-K since 1994 has these.
  requiredItems: ["1", "2", "3", "5", "7", "8", "9"],
  requiredRiskItem: "1A",
  minNumberedItemCount: 3,
  uniquelyTitledItems: ["1B", "4A"],
  sharedTextGroups: [["1", "2"], ["7", "7A"], PART_III_ITEMS],
  // The other items refer to the proxy statement, or to a few paragraphs whose end is not marked.
  resolvableItems: ["1A", "3", "7", "7A", "8"],
  mdaSubsectionItems: {
    inExhibit: ["1", "1A", "1C", "2", "3", "4A", "5", "6", "7A", "8", "9A", "9B", "13", "15"],
    inReport: ["1", "5", "6", "7A", "8", "9B", "13", "15"],
  },
  incorporatedPart: { titleKey: "partiii", items: PART_III_ITEMS },
  hasCondensedStatements: false,
  statementsItem: "8",
});
