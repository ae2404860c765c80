// Loads every input in a study's `data:` block.
import { dayToMonth } from "../util/calendar.ts";
import { TenkayError } from "../util/errors.ts";
import type { Section } from "../filings/section.ts";
import { readFilings } from "./corpus/read-filings.ts";
import { buildCovariates, readCovariateTable } from "../market/covariates.ts";
import { readFactors, replaceMarketFactor } from "../market/factors/factors.ts";
import { createMissingLinkError } from "../market/identifiers/cik-resolver.ts";
import type { IdColumn } from "../market/identifiers/ids.ts";
import { readLinks } from "../market/identifiers/link-table.ts";
import { LinkGraph } from "../market/identifiers/links.ts";
import { buildDeals, readDealTable } from "../market/deals/read-deals.ts";
import { buildEvents, readEventTable } from "../market/events.ts";
import { findMonthShift } from "../market/returns/consistency.ts";
import { readMarket } from "../market/returns/read-market.ts";
import type { DataSettings } from "./settings.ts";
import { readSizePortfolios } from "../market/factors/size-portfolios.ts";
import { type SourceContext, readSequentially, type TableSource, resolveSources } from "../io/source.ts";
import { createWarning, DiagnosticError } from "../io/diagnostic.ts";
import type { InputFile } from "../io/input-file.ts";
import type { StudyData } from "./study-data.ts";

export interface DataContext extends SourceContext {
  /** The sections that the study uses. The default is all sections. */
  sections?: readonly Section[];
  /** The headings of the two columns of the filings table that populate `Filing.outcome`. */
  outcomeColumn?: { column: string; known: string };
  /** Whether to populate `Market.daily`. */
  needsDailyReturns?: boolean;
}

type SourceResolver = (role: keyof DataSettings) => Promise<TableSource[]>;

async function readBenchmarks(
  settings: DataSettings,
  resolveRole: SourceResolver,
): Promise<Pick<StudyData, "factors" | "sizePortfolios" | "inputs">> {
  const factorData = await readFactors(await resolveRole("factors"));
  const [indexSource, extraSource] = await resolveRole("market");
  if (extraSource) throw new TenkayError("data.market.path must resolve to one file, but it resolves to several.");
  const market = settings.market && (await replaceMarketFactor(factorData.factors, indexSource, settings.market.kind));
  const sizeData = await readSizePortfolios(await resolveRole("sizePortfolios"), await resolveRole("breakpoints"));
  return {
    ...sizeData,
    factors: (market ?? factorData).factors,
    inputs: [...factorData.inputs, ...(market?.inputs ?? []), ...sizeData.inputs],
  };
}

/** Resolves the security of every filing, so that an ambiguous link throws before any text is read. */
function auditLinks(
  { filings, market }: Pick<StudyData, "filings" | "market">,
  record: InputFile,
  usesLinks: boolean,
): void {
  const covered = filings.filter(
    ({ filed }) => dayToMonth(filed) >= market.firstMonth && dayToMonth(filed) <= market.lastMonth,
  );
  const unmatched = covered.filter(({ cik, filed }) => market.findSecurity(cik, dayToMonth(filed)) < 0);
  if (unmatched.length === 0) return;
  const [unmatchedCount, firmCount] = [unmatched, covered].map((list) => new Set(list.map(({ cik }) => cik)).size);
  const message =
    `${unmatchedCount} of the ${firmCount} firms with filings, such as CIK ${unmatched[0].cik}, have no ` +
    `${usesLinks ? "link to a security with returns when they file" : "returns"}. This affects ${unmatched.length} of ${covered.length} filings.`;
  const hint = usesLinks ? "Check that data.links covers their identifiers and dates." : undefined;
  record.warnings.push(createWarning("unlinked-firms", message, { file: record.path, hint }));
}

export async function loadStudyData(settings: DataSettings, context: DataContext): Promise<StudyData> {
  const resolveRole: SourceResolver = (role) => resolveSources(settings[role], context);
  const links = new LinkGraph();
  const linkTables = await readSequentially(await resolveRole("links"), readLinks);
  for (const table of linkTables) links.add(table.links);
  const corpus = await readFilings(await resolveRole("filings"), await resolveRole("indexes"), { ...context, links });
  const { filings, firstFilingDays } = corpus;

  const dealTables = await readSequentially(await resolveRole("deals"), readDealTable);
  const eventTables = await readSequentially(await resolveRole("events"), readEventTable);
  const covariateTables = await readSequentially(await resolveRole("covariates"), readCovariateTable);
  const hasTableWithoutCik = [...dealTables, ...eventTables, ...covariateTables.map(({ table }) => table)].some(
    (table) => !table.has("cik"),
  );
  const needsAliases = (key: IdColumn): boolean => hasTableWithoutCik || !links.hasRoute("cik", key);
  const { market, kind, meanReturns, inputs } = await readMarket(
    await resolveRole("returns"),
    await resolveRole("delistings"),
    {
      links,
      firstFilingDays,
      needsAliases,
      needsDailyReturns: context.needsDailyReturns,
    },
  );
  if (hasTableWithoutCik || kind !== "cik") links.add(corpus.buildLinks());
  if (kind !== "cik") {
    if (!links.hasRoute("cik", kind)) throw createMissingLinkError(inputs[0].path, kind);
    inputs[0].notes.push(
      "If a firm has several securities, the one marked as primary is used, or else the one with the largest market cap in that month.",
    );
  }
  auditLinks({ filings, market }, inputs[0], kind !== "cik");

  const deals = settings.deals && buildDeals(dealTables, links, firstFilingDays);
  const events = settings.events && buildEvents(eventTables, links, firstFilingDays);
  const covariates = settings.covariates && buildCovariates(covariateTables, links, firstFilingDays);
  const benchmarks = await readBenchmarks(settings, resolveRole);
  const shift = findMonthShift("the mean return", meanReturns, benchmarks.factors["Mkt-RF"]);
  if (shift) throw new DiagnosticError("shifted-months", shift.message, { file: inputs[0].path, hint: shift.hint });
  const parts = [
    corpus,
    { inputs },
    deals,
    events,
    benchmarks,
    { inputs: linkTables.map(({ record }) => record) },
    covariates,
  ];
  return {
    ...benchmarks,
    filings,
    market,
    deals: deals ? deals.deals : undefined,
    events: events ? events.events : undefined,
    covariates: covariates ? covariates.covariates : undefined,
    inputs: parts.flatMap((part) => (part ? part.inputs : [])),
  };
}
