import { formatDay } from "../../util/calendar.ts";
import { type ExtractedFiling, type ExtractedItem, getItem, getSection } from "../../filings/extract.ts";
import type { Item } from "../../filings/forms/registry.ts";

export type ItemSelector = Item | "whole";

type SelectedItem = Omit<ExtractedItem, "item" | "reason"> & { item: ItemSelector; reason: string };

/** Without `selectors`, returns every item of the filing's form. */
function selectItems(filing: ExtractedFiling, selectors?: readonly ItemSelector[]): SelectedItem[] {
  if (!selectors) return filing.items;
  return selectors.map((selector) => {
    if (selector !== "whole") return getItem(filing, selector);
    const wholeReport = getSection(filing, "whole");
    return { item: selector, title: "Whole report", hasContent: wholeReport.text !== "", ...wholeReport };
  });
}

/** Formats one line of JSON per selected item. Header fields have the same names as in filings.csv. */
export function formatJsonLines(file: string, filing: ExtractedFiling, selectors?: readonly ItemSelector[]): string {
  const { filed, period, fiscalYearEnd, ...otherFields } = filing.header;
  const headerFields = {
    ...otherFields,
    filed: filed && formatDay(filed),
    period: period && formatDay(period),
    fiscal_year_end: fiscalYearEnd,
  };
  return selectItems(filing, selectors)
    .map(
      ({ item, title, status, reason, confidence, warning, document, text }) =>
        `${JSON.stringify({ file, item, title, status, reason, confidence, warning, document, ...headerFields, text })}\n`,
    )
    .join("");
}

/** Formats a human-readable table of each item's status, reason and word count, and any confidence below high. */
export function formatItemSummary(file: string, filing: ExtractedFiling, selectors?: readonly ItemSelector[]): string {
  const { company, form, filed } = filing.header;
  const description = [company, form, filed && `filed ${formatDay(filed)}`].filter(Boolean).join(", ");
  const lines = selectItems(filing, selectors).map(
    ({ item, status, reason, hasContent, confidence, warning, text }) => {
      const wordCountText = hasContent ? `${text.split(/\s+/).length} words` : "";
      const rating =
        confidence && confidence !== "high" ? `${confidence} confidence${warning ? `: ${warning}` : ""}` : "";
      return `  ${item.padEnd(6)}${status.padEnd(14)}${reason.padEnd(23)}${wordCountText.padStart(12)}  ${rating}`.trimEnd();
    },
  );
  return [description ? `${file} (${description.replace(/\p{Cc}/gu, " ")})` : file, ...lines, ""].join("\n");
}
