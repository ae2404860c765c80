import { COMMON_ITEMS } from "./common-items.ts";
import { defineForm } from "./definition.ts";

export const FORM_10Q = defineForm({
  name: "10-Q",
  typePattern: /^10-?Q/i,
  originalTypes: ["10Q", "10QSB", "10QT"],
  parts: ["I", "II"],
  items: [
    {
      id: "I-1",
      topic: "statements",
      minWordCount: 30,
      title: "Financial Statements",
      titlePattern: /^(unaudited|interim|condensed|consolidated|combined){0,4}financial(statements?|information$)/,
      maxTitleKeyLength: 60,
    },
    { id: "I-2", ...COMMON_ITEMS.mda },
    { id: "I-3", ...COMMON_ITEMS.marketRisk },
    { id: "I-4", ...COMMON_ITEMS.controls },
    { id: "II-1", ...COMMON_ITEMS.legalProceedings },
    { id: "II-1A", ...COMMON_ITEMS.riskFactors },
    {
      id: "II-2",
      title: "Unregistered Sales of Equity Securities and Use of Proceeds",
      titlePattern:
        /^((recent)?(unregisteredsales?|salesofunregistered)|changes?in(the)?(securities|rights)|(issuer)?(re)?purchases?ofequity)/,
    },
    {
      id: "II-3",
      title: "Defaults Upon Senior Securities",
      titlePattern: /^defaults?(upon|on|in|by|under)[a-z]{0,20}senior/,
    },
    { id: "II-4", ...COMMON_ITEMS.mineSafety },
    { id: "II-5", ...COMMON_ITEMS.otherInformation },
    { id: "II-6", topic: "exhibits", title: "Exhibits", titlePattern: /^exhibit/, maxTitleKeyLength: 32 },
  ],
  // Form 10-QSB has no item on market risk.
  smallBusinessNumbers: { "I-3": "I-4" },
  // A filer may omit any item of Part II that does not apply.
  requiredItems: ["I-1", "I-2", "II-6"],
  minNumberedItemCount: 1,
  uniquelyTitledItems: [],
  sharedTextGroups: [["I-2", "I-3"]],
  resolvableItems: ["I-1", "I-2", "I-3", "II-1"],
  updateItems: ["II-1A"],
  mdaSubsectionItems: {
    inExhibit: ["I-1", "I-3", "II-1", "II-1A", "II-5"],
    inReport: ["I-1", "I-3", "II-1", "II-1A", "II-5"],
  },
  hasCondensedStatements: true,
  statementsItem: "I-1",
});
