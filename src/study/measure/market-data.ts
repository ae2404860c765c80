// Links each filing to its security, identifiers and daily returns.
import { dayToMonth, formatDay } from "../../util/calendar.ts";
import { TenkayError } from "../../util/errors.ts";
import { createWarning, type Diagnostic, DiagnosticError } from "../../io/diagnostic.ts";
import type { InputFile } from "../../io/input-file.ts";
import type { TableSource } from "../../io/source.ts";
import { createEventLocator, type MarketEvent } from "../../market/event-study.ts";
import { type DailyMarket, readDailyFactorMarket, readDailyIndex } from "../../market/factors/daily-market.ts";
import { createMissingLinkError } from "../../market/identifiers/cik-resolver.ts";
import { getIdCode, type IdKind } from "../../market/identifiers/ids.ts";
import { type LinkGraph, selectBestMatches } from "../../market/identifiers/links.ts";
import { readMarket } from "../../market/returns/read-market.ts";
import { type Filing, findFirstFilingDays } from "../../dataset/filing.ts";
import type { MeasureRole } from "./settings.ts";

/** In New York, as EDGAR's times are. */
const CLOSING_TIME = "16:00:00";

export interface MarketData {
  /** Whether links or the returns give identifiers of this kind. */
  hasIdentifier(kind: IdKind): boolean;
  /** Returns the identifier on the filing date, or undefined if the links give none or several. */
  findIdentifier(filing: Filing, kind: IdKind): string | undefined;
  /** Set if there are daily returns. It returns undefined for a filing that they do not cover. */
  findEvent?(filing: Filing): MarketEvent | undefined;
  /** The files that give the market's daily returns, if any do. */
  marketSource?: string;
  inputs: InputFile[];
  warnings: Diagnostic[];
}

export interface MarketContext {
  filings: Filing[];
  links: LinkGraph;
  resolveRole: (role: MeasureRole) => Promise<TableSource[]>;
  optionalRoles: readonly MeasureRole[];
}

function findLinkedCode(links: LinkGraph, { cik, filed }: Filing, kind: IdKind): string | undefined {
  const matches = selectBestMatches(links.follow(`cik:${cik}`, kind, filed, filed), ({ path }) =>
    Number(path.some(({ isPrimary }) => isPrimary)),
  );
  return matches.length === 1 ? getIdCode(matches[0].id) : undefined;
}

/** A filing that is accepted after 17:30 is dated the next business day, so it needs no adjustment. */
function isAcceptedAfterClose({ accepted = "", filed }: Filing): boolean {
  return accepted.startsWith(formatDay(filed)) && accepted.slice(-CLOSING_TIME.length) >= CLOSING_TIME;
}

async function readDailyMarket({ resolveRole }: MarketContext): Promise<DailyMarket & { role: MeasureRole }> {
  const [indexSource, extraSource] = await resolveRole("market");
  if (extraSource) throw new TenkayError("The market index must be one file, but its path resolves to several.");
  return indexSource
    ? { role: "market", ...(await readDailyIndex(indexSource)) }
    : { role: "factors", ...(await readDailyFactorMarket(await resolveRole("factors"))) };
}

/** @throws If a table that is not in `context.optionalRoles` lacks daily returns. */
export async function loadMarketData(context: MarketContext): Promise<MarketData> {
  const { filings, links, resolveRole, optionalRoles } = context;
  const linkData: MarketData = {
    hasIdentifier: (kind) => links.hasRoute("cik", kind),
    findIdentifier: (filing, kind) => findLinkedCode(links, filing, kind),
    inputs: [],
    warnings: [],
  };
  const reportMissingReturns = (role: MeasureRole, message: string, file: string, hint: string): void => {
    if (!optionalRoles.includes(role)) throw new DiagnosticError("no-daily-returns", message, { file, hint });
    linkData.warnings.push(createWarning("no-daily-returns", message, { file, hint }));
  };
  const returnsSources = await resolveRole("returns");
  if (returnsSources.length === 0) return linkData;

  const { market, kind, inputs } = await readMarket(returnsSources, [], {
    links,
    firstFilingDays: findFirstFilingDays(filings),
    needsAliases: (key) => !links.hasRoute("cik", key),
    needsDailyReturns: true,
  });
  if (kind !== "cik" && !links.hasRoute("cik", kind)) throw createMissingLinkError(inputs[0].path, kind);
  const findSecurity = ({ cik, filed }: Filing): number => {
    const security = market.findSecurity(cik, dayToMonth(filed));
    // A month that the daily rows cover only in part has no monthly return.
    return security >= 0 ? security : market.findSecurity(cik, dayToMonth(filed) - 1);
  };
  const securityData: MarketData = {
    ...linkData,
    findIdentifier: (filing, requestedKind) =>
      (requestedKind === kind && market.securityCodes[findSecurity(filing)]) ||
      findLinkedCode(links, filing, requestedKind),
    inputs,
  };
  const { daily } = market;
  if (!daily) {
    const message = "Its rows are monthly, so it cannot give returns around the filing date.";
    reportMissingReturns("returns", message, inputs[0].path, "Pass daily returns.");
    return securityData;
  }

  const benchmark = await readDailyMarket(context);
  const benchmarkPaths = benchmark.inputs.map(({ path }) => path).join(", ");
  if (!benchmark.series) {
    const hint = "Pass daily factors with Mkt-RF and RF, or a daily market index.";
    if (benchmarkPaths) {
      const message = "It has no daily market returns, so it cannot give abnormal returns.";
      reportMissingReturns(benchmark.role, message, benchmarkPaths, hint);
    } else linkData.warnings.push(createWarning("no-market", "The panel has no abnormal returns.", { hint }));
  }
  const locateEvent = createEventLocator(daily.tradingDays, benchmark.series);
  return {
    ...securityData,
    findEvent(filing) {
      const security = findSecurity(filing);
      if (security < 0) return undefined;
      return locateEvent(daily.series[security], filing.filed + Number(isAcceptedAfterClose(filing)));
    },
    marketSource: benchmark.series && benchmarkPaths,
    inputs: [...inputs, ...benchmark.inputs],
  };
}
