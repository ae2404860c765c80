import { renderHtml, buildBody, buildCover, buildHeading, buildSubmission } from "./simulated-filings.js";
import { parseCsvRows, generateSmallMarket } from "./studies.js";

/** Markup quoted in a filing's text. It must never be rendered as HTML. */
export const QUOTED_MARKUP = '<img src="/from-a-filing.png" alt="logo">';

/**
 * Returns a simulated market as unprocessed downloads: full submissions, returns and factors, without a filings table.
 */
export function createRawMarketFiles() {
  const market = generateSmallMarket({ firms: 40, years: 4 });
  const files = { "returns.csv": market["returns.csv"], "factors.csv": market["factors.csv"] };
  for (const { cik, filed, path } of parseCsvRows(market["filings.csv"])) {
    const paragraphs = [`Our logo is ${QUOTED_MARKUP} on the web.`, ...market[path].split(/\n+/)];
    const discussion = paragraphs.map((text) => `<p>${text.replaceAll("<", "&lt;")}</p>`);
    const report = renderHtml(buildCover(filed.slice(0, 4) - 1), buildBody({ 7: [buildHeading("7"), discussion] }));
    files[`edgar/${cik}-${filed}.txt`] = buildSubmission([["10-K", report]], { cik, filed: filed.replaceAll("-", "") });
  }
  return files;
}
