import type { HoldingMessage } from "../../report/index.ts";

/** The key of a holding's filing among those saved with its run. Stored runs depend on this format. */
export function buildFilingKey({ section, cik, filed }: Pick<HoldingMessage, "section" | "cik" | "filed">): string {
  return `${section} ${cik} ${filed}`;
}
