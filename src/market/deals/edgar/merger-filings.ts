import type { Day } from "../../../util/calendar.ts";
import { normalizeFormType } from "../../../filings/edgar/form-types.ts";
import type { IndexRow } from "../../../filings/edgar/index-file.ts";

const FORMS_BY_KIND = {
  offer: ["SCTOT", "SC14D1"],
  offerNotice: ["SCTOC"],
  response: ["SC14D9"],
  responseNotice: ["SC14D9C"],
  goingPrivate: ["SC13E3"],
  mergerProxy: ["PREM14A", "DEFM14A", "PREM14C", "DEFM14C"],
  stockNotice: ["425"],
  newShares: ["S4", "F4"],
  proxyNotice: ["DEFA14A"],
  annualMeeting: ["DEF14A"],
  delisting: ["25", "25NSE"],
  deregistration: ["1512B", "1512G", "1515D", "15F12B", "15F12G", "15F15D"],
};

/** The role of a filing in a deal. The last three are 8-Ks, classified by their items. */
export type MergerFilingKind = keyof typeof FORMS_BY_KIND | "agreement" | "termination" | "closing";

const KIND_BY_FORM = new Map(
  Object.entries(FORMS_BY_KIND).flatMap(([kind, forms]) => forms.map((form) => [form, kind as MergerFilingKind])),
);

export function classifyForm(form: string): MergerFilingKind | undefined {
  return KIND_BY_FORM.get(normalizeFormType(form));
}

export function classify8KItems(items: string[]): MergerFilingKind | undefined {
  const has = (item: string): boolean => items.includes(item);
  // A shell company that acquires a business (Item 5.06) also reports a closing, but stays listed.
  if (has("3.01") && (has("5.01") || has("2.01")) && !has("5.06")) return "closing";
  // Item 2.03 (new debt) indicates a refinancing, and Item 2.01 a purchase or sale of assets.
  if (has("2.03") || has("2.01")) return undefined;
  if (has("1.01")) return "agreement";
  return has("1.02") ? "termination" : undefined;
}

/** A deal-related filing, as listed under one of its parties. */
export interface MergerFiling {
  cik: number;
  company: string;
  kind: MergerFilingKind;
  form: string;
  filed: Day;
  accession: string;
  /** The other parties under which the index lists it. */
  otherCiks: number[];
}

/** Information that the indexes lack, fetched from EDGAR filing by filing. */
export interface DealDetails {
  /** The SUBJECT COMPANY of filings with several parties, by accession. */
  subjects: Map<string, number>;
  /** The deal-related 8-Ks of the firms that were fetched, by CIK. */
  reports: Map<number, MergerFiling[]>;
}

/** Groups deal-related index rows by CIK, sorted by date. Rows repeated in several indexes are deduplicated. */
export function groupMergerFilings(rows: IndexRow[]): Map<number, MergerFiling[]> {
  const filings: MergerFiling[] = [];
  for (const [accession, accessionRows] of Map.groupBy(rows, (row) => row.accession)) {
    const parties = new Map(accessionRows.map((row) => [row.cik, row]));
    for (const { cik, company, form, filed } of parties.values()) {
      const kind = classifyForm(form);
      if (!kind) continue;
      // The other parties of a delisting or deregistration are exchanges and subsidiaries, sometimes hundreds.
      const isExit = kind === "delisting" || kind === "deregistration";
      const otherCiks = isExit ? [] : [...parties.keys()].filter((party) => party !== cik);
      filings.push({ cik, company, kind, form, filed, accession, otherCiks });
    }
  }
  return Map.groupBy(filings.sort(compareByDate), (filing) => filing.cik);
}

export function compareByDate(a: MergerFiling, b: MergerFiling): number {
  return a.filed - b.filed || Number(a.accession > b.accession) - Number(a.accession < b.accession);
}

/** Returns the filings of the given `kinds` that were filed from `from` to `to`, inclusive. */
export function filterFilings(
  filings: MergerFiling[],
  from: Day,
  to: Day,
  ...kinds: MergerFilingKind[]
): MergerFiling[] {
  return filings.filter(({ filed, kind }) => filed >= from && filed <= to && kinds.includes(kind));
}
