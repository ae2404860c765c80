// Merges the returns and delistings files into a `Market`.
import { formatMonth, getLastDayOfMonth, type Month } from "../../util/calendar.ts";
import { range, sum } from "../../util/collections.ts";
import { TenkayError } from "../../util/errors.ts";
import {
  type Id,
  ID_COLUMNS,
  type IdColumn,
  type IdKind,
  getIdCode,
  getIdKind,
  formatId,
  expandWithIssuer,
} from "../identifiers/ids.ts";
import type { FirstFilingDays } from "../identifiers/cik-resolver.ts";
import type { IdLink, LinkGraph } from "../identifiers/links.ts";
import { createSecurityFinder } from "../identifiers/primary-security.ts";
import type { Market } from "../market.ts";
import { readSequentially, mergeDirectoryRecords, type TableSource } from "../../io/source.ts";
import { createWarning, type Diagnostic } from "../../io/diagnostic.ts";
import type { InputFile } from "../../io/input-file.ts";
import { MonthlyPanel } from "./monthly-panel.ts";
import { toCommonStockFlags } from "./codes.ts";
import { buildDailyReturns } from "./daily-returns.ts";
import { auditAgainstPrices, auditScale } from "./consistency.ts";
import { auditCoverage } from "./coverage.ts";
import { applyDelistings, type Delisting, readDelistings } from "./delistings.ts";
import { auditDailyOutliers, auditOutliers } from "./outliers.ts";
import { summarizeReturns } from "./return-summary.ts";
import type { Series } from "./series.ts";
import { KeyInterner } from "./panel.ts";
import { readReturnsFile, type ReturnsFile } from "./returns-file.ts";
import { checkMarketCapUnit } from "./units.ts";

export interface LinkContext {
  /** `readMarket` adds the links between the identifier columns of the returns to this graph. */
  links: LinkGraph;
  firstFilingDays: FirstFilingDays;
  /** Whether the other identifier columns must be read to link returns that are keyed by `key`. */
  needsAliases: (key: IdColumn) => boolean;
  /** Whether to populate `Market.daily`. */
  needsDailyReturns?: boolean;
}

/** Yields a link for each run of months in which a security has the same secondary identifier. */
function* generateAliasLinks(name: string, panel: MonthlyPanel<Id>, aliases: Id[]): Generator<IdLink> {
  for (const [security, id] of panel.keys.entries()) {
    const createLink = (ids: Id[], first: Month, last: Month): IdLink => ({
      ids: ids.flatMap(expandWithIssuer),
      from: getLastDayOfMonth(first - 1) + 1,
      to: getLastDayOfMonth(last),
      origin: `${name}, the rows of ${formatId(id)} from ${formatMonth(first)}`,
      isImplied: true,
    });
    const [first, last] = [panel.firstMonths[security], panel.lastMonths[security]];
    if (getIdKind(id) === "cusip") yield createLink([id], first, last);
    const offset = panel.getCellIndex(security, first) - first;
    for (const codes of ID_COLUMNS.map((column) => panel.columns[column])) {
      for (let [start, month] = [first, first]; codes && month <= last; month++) {
        const code = codes[offset + month];
        if (code === codes[offset + month + 1]) continue;
        if (code) yield createLink([id, aliases[code - 1]], start, month);
        start = month + 1;
      }
    }
  }
}

function mergePanels(files: ReturnsFile[]): MonthlyPanel<Id> {
  const [{ key, record }] = files;
  const other = files.find((file) => file.key !== key);
  if (other) {
    throw new TenkayError(
      `${record.path} identifies securities by ${key}, and ${other.record.path} by ${other.key}. Use one identifier for all returns.`,
    );
  }
  const shareClassHint =
    " If they are two share classes, set the identifier that distinguishes them, as in `security: ticker`.";
  return new MonthlyPanel(
    files.map(({ panel }) => panel),
    { formatKey: formatId, hint: `Remove one row.${key === "cik" || key === "gvkey" ? shareClassHint : ""}` },
  );
}

function collectDelistingWarnings(
  file: string,
  files: ReturnsFile[],
  delistings: Delisting[],
  keys: Id[],
): Diagnostic[] {
  const warn = (message: string, hint: string): Diagnostic[] => [
    createWarning("no-delisting-returns", message, { file, hint }),
  ];
  if (delistings.length > 0) {
    const ids = new Set(keys);
    return delistings.some(({ id }) => ids.has(id))
      ? []
      : warn(`No delisting in ${delistings[0].file} matches a security with returns.`, "Check its identifiers.");
  }
  const separateCount = sum(files.map(({ policy }) => policy.separateIds.size));
  if (separateCount > 0)
    return warn(
      `${separateCount} final returns exclude the delisting return.`,
      "Set data.delistings to CRSP's StkDelists.",
    );
  return files[0].isCrsp && files[0].policy.treatment !== "included"
    ? warn("The file has no delisting returns.", "Export DLRET and DLSTCD too, or set data.delistings to their table.")
    : [];
}

/** `meanReturns` is the equal-weighted return of all securities, for comparison with the market factor. */
export async function readMarket(
  sources: TableSource[],
  delistingSources: TableSource[],
  { links, firstFilingDays, needsAliases, needsDailyReturns }: LinkContext,
): Promise<{ market: Market; kind: IdKind; meanReturns: Series; inputs: InputFile[] }> {
  const aliases = { isRequired: needsAliases, ids: new KeyInterner<Id>() };
  const files = await readSequentially(sources, (source) => readReturnsFile(source, aliases, needsDailyReturns));
  const panel = mergePanels(files);
  const inputs = await mergeDirectoryRecords(
    sources,
    files.map(({ record }) => record),
  );
  const [{ path: name, notes, warnings }, { key }] = [inputs[0], files[0]];
  const policy = sources.find(({ options }) => options?.outliers)?.options?.outliers;
  const outlierOptions = { policy, isVerified: files.every(({ isCrsp }) => isCrsp) };
  const hasExplicitValues = sources.some(({ options }) => options?.values);
  warnings.push(...auditOutliers(panel, outlierOptions), ...auditAgainstPrices(name, panel, hasExplicitValues));

  const delistingTables = await readSequentially(delistingSources, (source) => readDelistings(source, key));
  inputs.push(
    ...(await mergeDirectoryRecords(
      delistingSources,
      delistingTables.map(({ record }) => record),
    )),
  );
  // If a security appears in several files, the file with the latest rows determines its delisting policy.
  const fileEnds =
    files.length > 1
      ? files.map((file) => ({ file, end: file.panel.days.reduce((a, b) => Math.max(a, b), -Infinity) }))
      : [];
  const policies = new Map(
    fileEnds
      .sort((a, b) => a.end - b.end)
      .flatMap(({ file }) => file.panel.keys.map((id) => [id, file.policy] as const)),
  );
  const delistings = [...files, ...delistingTables].flatMap((file) => file.delistings);
  const { addedCount, imputedCount } = applyDelistings(panel, delistings, (id) => policies.get(id) ?? files[0].policy);
  const imputedReturn = files[0].policy.imputedReturn;
  notes.push(...panel.notes);
  if (addedCount > 0) notes.push(`${addedCount} delisting returns were compounded into the monthly returns.`);
  if (imputedCount > 0)
    notes.push(`${imputedCount} missing returns after a performance delisting were imputed as ${imputedReturn}.`);
  warnings.push(...collectDelistingWarnings(name, files, delistings, panel.keys));

  const summary = summarizeReturns(panel);
  const { firstMonth, lastMonth, warnings: coverageWarnings } = auditCoverage(name, panel, summary);
  warnings.push(...coverageWarnings, ...auditScale(name, panel, summary));
  const { counts, sums } = summary;
  const meanReturns: Series = new Map(
    range(firstMonth, lastMonth + 1)
      .filter((month) => counts[month] > 0)
      .map((month) => [month, sums[month] / counts[month]]),
  );
  links.add(generateAliasLinks(name, panel, aliases.ids.keys));

  const { ret, price, mcap, exchange, sic, shareClass } = panel.columns;
  const isCommonStock = shareClass && toCommonStockFlags(shareClass);
  const marketCapUnitError =
    mcap && files.some(({ hasUnknownCapUnit }) => hasUnknownCapUnit) ? checkMarketCapUnit(name, mcap) : undefined;
  const dailyPanels = files.flatMap(({ dailyPanel }) => dailyPanel ?? []);
  const daily = dailyPanels.length > 0 ? buildDailyReturns(dailyPanels, panel.keys, formatId) : undefined;
  if (daily) warnings.push(...auditDailyOutliers(name, daily, panel.formatKey, outlierOptions));
  const market: Market = {
    daily,
    ret,
    price,
    mcap,
    exchange,
    sic,
    isCommonStock,
    securityCount: panel.keys.length,
    securityCodes: panel.keys.map(getIdCode),
    firstMonth,
    lastMonth,
    marketCapUnitError,
    imputedDelistingCount: imputedCount,
    imputedReturn,
    getCellIndex: panel.getCellIndex,
    findSecurity: createSecurityFinder(panel, isCommonStock, links, firstFilingDays),
  };
  return { market, kind: getIdKind(panel.keys[0]), meanReturns, inputs };
}
