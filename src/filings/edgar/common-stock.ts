// Tells a firm's common stock from its bonds, preferred shares, warrants and units, which the SEC lists alongside it.

/** NYSE's suffixes for preferred shares, warrants, units and rights. */
const NON_COMMON_SUFFIX = /-(P[A-Z]?|PR[A-Z]?|W[ST][A-Z]?|UN?|R[IT])$/;
/** Nasdaq's fifth letters for bonds (G to I), preferred shares (M to P), rights, units, warrants and others (L, Z). */
const NON_COMMON_FIFTH_LETTER = /^[A-Z]{4}[G-IL-PRTUWZ]$/;

/** Returns the tickers of one filer whose form is that of a common stock, with the main class first. */
export function selectCommonTickers(tickers: string[]): string[] {
  // Preferred shares are named after the common stock, so beside MAA-PI, MAAI is another security.
  const roots = tickers.filter((ticker) => /-P[A-Z]*$/.test(ticker)).map((ticker) => ticker.split("-")[0]);
  return tickers.filter((ticker) => {
    if (NON_COMMON_SUFFIX.test(ticker)) return false;
    if (roots.some((root) => new RegExp(`^${root}[C-Z]$`).test(ticker))) return false;
    // L also marks a share class, as in GOOGL beside GOOG.
    return !NON_COMMON_FIFTH_LETTER.test(ticker) || (ticker.endsWith("L") && tickers.includes(ticker.slice(0, 4)));
  });
}

const SECURITY_KIND =
  /\b(?:(common|ordinary|capital stock)|notes?|bonds?|debentures?|preferred|preference|warrants?)\b/i;
/** The last cell of the table's header, or of a row. */
const ROW_END = /\b(?:registered|exchange|nasdaq|nyse|market)\b/i;

/**
 * Whether the table of securities on an annual report's cover page gives `ticker` to something other than common stock.
 * The table has had a column of tickers since 2019. The result is false if it lacks `ticker`.
 */
export function isListedAsNonCommon(reportHtml: string, ticker: string): boolean {
  const text = reportHtml.replace(/<[^<>]*>|&#?\w+;/g, " ").replace(/\s+/g, " ");
  const table = /Trading Symbol.{0,6000}?(?=Indicate by check|12 ?\(g\))/i.exec(text)?.[0] ?? "";
  const titles = table
    .split(new RegExp(`\\b${ticker}\\b`))
    .slice(0, -1)
    .map((precedingText) => precedingText.split(ROW_END).at(-1)!);
  // The first kind in a title decides: "Warrants to purchase common stock".
  const kinds = titles.map((title) => SECURITY_KIND.exec(title)).filter((kind) => kind !== null);
  return kinds.length > 0 && kinds.every(([, commonKind]) => !commonKind);
}
