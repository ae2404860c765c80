// Detects a table's role in a study from its first rows.
import { isTenkayError } from "../../util/errors.ts";
import { type Section, SECTIONS } from "../../filings/section.ts";
import { FILING_FIELDS, hasItemColumns, MAIN_ITEM_KEYS } from "../corpus/metadata.ts";
import { isValidLabel, toSectionName } from "../section-label.ts";
import { isMissing } from "../../io/table/missing.ts";
import { EVENT_FIELDS } from "../../market/events.ts";
import { COVARIATE_FIELDS } from "../../market/covariates.ts";
import { FACTOR_FIELDS } from "../../market/factors/factors.ts";
import { ID_COLUMNS } from "../../market/identifiers/ids.ts";
import { LINK_FIELDS } from "../../market/identifiers/link-table.ts";
import { DEAL_FIELDS } from "../../market/deals/read-deals.ts";
import { DELISTING_TABLE_FIELDS } from "../../market/returns/delistings.ts";
import { RETURN_FIELDS } from "../../market/returns/fields.ts";
import { detectReturnsSchema } from "../../market/returns/schema.ts";
import { detectSignals } from "./signal-role.ts";
import type { DataSettings } from "../settings.ts";
import { findDecileColumns, findFirstBreakpointRow } from "../../market/factors/size-portfolios.ts";
import { parseDate } from "../../io/table/dates.ts";
import type { RawTable } from "../../io/table/raw-table.ts";
import { type FieldDefinitions, type TableHeader, HeaderFinder } from "../../io/table/header.ts";
import { parseNumber } from "../../io/table/numbers.ts";
import { createReadPlan } from "../../io/table/read-table.ts";
import { sum } from "../../util/collections.ts";

export interface TableDetection {
  role: keyof DataSettings;
  readAs: string;
  /** The fields found in the header, such as "mcap". */
  fields?: string[];
  /** The numeric columns of a table of scores. */
  scoreColumns?: string[];
  /** The sections available in a source of filings. */
  sections?: Section[];
  /** Whether the table has the prices of one security, which may also be a market index. */
  isSingleSecurity?: boolean;
  /** The heading of a column of texts that the study file must map to `text`. */
  textHeading?: string;
  /** Describes the setting that the user must supply before the table can be read. */
  configurationHint?: string;
}

export const ALL_FIELDS: FieldDefinitions = {
  ...FILING_FIELDS,
  ...DEAL_FIELDS,
  ...FACTOR_FIELDS,
  ...LINK_FIELDS,
  ...RETURN_FIELDS,
};

interface TablePreview {
  header: TableHeader;
  body: string[][];
  /** Whether the header has any of `fields`. */
  has: (...fields: readonly string[]) => boolean;
}

function previewTable({ head, hasKeyRow }: RawTable, fields: FieldDefinitions): TablePreview {
  const finder = new HeaderFinder(fields);
  const header = hasKeyRow ? finder.matchRow(head, 0) : finder.find(head);
  const body = head.slice(header.rowIndex + 1).filter((cells) => cells.some(Boolean));
  return { header, body, has: (...names) => names.some((name) => header.columnsByField.has(name)) };
}

type TableDetector = (rawTable: RawTable) => TableDetection | false;

const detectEdgarIndex: TableDetector = ({ head }) =>
  head.some((cells) =>
    /^(CIK Company Name Form Type|Form Type +Company Name|Company Name +Form Type) /i.test(cells.join(" ")),
  ) &&
  head.some((cells) => cells.join().includes("edgar/data/")) && { role: "indexes", readAs: "EDGAR index" };

/** The minimum length of a typical text. Without filing dates, it must exceed a vendor's business description. */
const MIN_TEXT_LENGTH = { dated: 200, undated: 2500 };

/** Returns the heading of the column with the most text, if at least half of its cells are long and have words. */
function findTextHeading({ header, body, has }: TablePreview): string | undefined {
  const minLength = has("filed") ? MIN_TEXT_LENGTH.dated : MIN_TEXT_LENGTH.undated;
  const isText = (cell: string): boolean => cell.length >= minLength && /\p{L}{2} \p{L}{2}/u.test(cell);
  const columns = header.headings.map((heading, index) => ({
    heading,
    lengths: body
      .map((cells) => cells[index] ?? "")
      .filter(isText)
      .map(({ length }) => length),
  }));
  return columns
    .filter(({ heading, lengths }) => heading && lengths.length > 0 && 2 * lengths.length >= body.length)
    .sort((a, b) => sum(b.lengths) - sum(a.lengths))[0]?.heading;
}

const detectFilings: TableDetector = (rawTable) => {
  const preview = previewTable(rawTable, FILING_FIELDS);
  const { header, body, has } = preview;
  const hasItems = has(...MAIN_ITEM_KEYS);
  const hasDocuments = hasItems || has("path", "text");
  const textHeading = hasDocuments || detectDeals(rawTable) ? undefined : findTextHeading(preview);
  if (!has(...ID_COLUMNS) || !(hasDocuments || textHeading)) return false;
  const [column = -1] = header.columnsByField.get("section") ?? [];
  const labels = body.map((cells) => cells[column] ?? "").filter((label) => !isMissing(label) && isValidLabel(label));
  const rowSections = new Set(labels.map(toSectionName));
  const sections = hasItems
    ? SECTIONS.filter((section) => hasItemColumns(section, has))
    : [...new Set([...SECTIONS.filter((section) => rowSections.has(section)), ...rowSections])];
  return {
    role: "filings",
    readAs: `filings with ${hasItems ? "a column for each item" : has("text") || textHeading ? "a text column" : "paths"}`,
    textHeading,
    fields: [...header.columnsByField.keys()],
    sections: sections.length > 0 ? sections : [...SECTIONS],
    configurationHint: has("filed")
      ? undefined
      : "It has no filing dates: map their column under `columns:`, or set `indexes` to EDGAR's index files.",
  };
};

const detectDeals: TableDetector = (rawTable) => {
  const { has } = previewTable(rawTable, DEAL_FIELDS);
  return has(...ID_COLUMNS) && has("announced") && { role: "deals", readAs: "bids" };
};

/** Many tables have a firm and a date, so the file name or the date's heading must refer to events. */
const detectEvents: TableDetector = (rawTable) => {
  const { header, has } = previewTable(rawTable, EVENT_FIELDS);
  const [dateIndex = -1] = header.columnsByField.get("date") ?? [];
  const labels = `${rawTable.name.replace(/.*[/\\]/, "")} ${header.headings[dateIndex]}`;
  const isEventTable = has(...ID_COLUMNS) && has("date") && /event|bankrupt|restate/i.test(labels);
  return isEventTable && !detectReturns(rawTable) && { role: "events", readAs: "dated events" };
};

const detectFactors: TableDetector = (rawTable) => {
  const { header, body } = previewTable(rawTable, FACTOR_FIELDS);
  const fields = [...header.columnsByField.keys()];
  if (fields.length === 0 || previewTable(rawTable, LINK_FIELDS).has(...ID_COLUMNS)) return false;
  const [first, second] = body.map(([cell]) => parseDate(cell)["month-first"] ?? NaN);
  return { role: "factors", readAs: `${Math.abs(second - first) < 7 ? "daily " : ""}${fields.join(", ")}`, fields };
};

const detectSizeBenchmark: TableDetector = ({ head }) => {
  if (findFirstBreakpointRow(head) >= 0 && head.some((cells) => cells.join().includes("NYSE ME "))) {
    return { role: "breakpoints", readAs: "NYSE size breakpoints" };
  }
  return head.some(findDecileColumns) && { role: "sizePortfolios", readAs: "size deciles" };
};

const detectDelistings: TableDetector = (rawTable) => {
  const { has } = previewTable(rawTable, { ...RETURN_FIELDS, ...DELISTING_TABLE_FIELDS });
  return (
    has(...ID_COLUMNS) && has("delistingReturn") && !has("ret") && { role: "delistings", readAs: "delisting returns" }
  );
};

const detectReturns: TableDetector = (rawTable) => {
  const { header, has } = previewTable(rawTable, RETURN_FIELDS);
  const fields = [...header.columnsByField.keys()];
  const isSingleSecurity = !has(...ID_COLUMNS);
  try {
    const { name, shape, labels } = detectReturnsSchema(createReadPlan(header, RETURN_FIELDS), rawTable, {});
    if (shape === "long") return has("date") && { role: "returns", readAs: name, fields, isSingleSecurity };
    // Headings such as "NoDur" are portfolios, not tickers.
    return (
      labels.every((label) => shape === "by-date" || !/[a-z]/.test(label)) && {
        role: "returns",
        readAs: name,
        isSingleSecurity: labels.length === 1,
      }
    );
  } catch (error) {
    if (!isTenkayError(error)) throw error;
    const needsSetting = has("date") && /`(values|security):/.test(error.message);
    return (
      needsSetting && {
        role: "returns",
        readAs: "prices or returns",
        fields,
        isSingleSecurity: isSingleSecurity && has("close", "price"),
        configurationHint: error.message.replace(rawTable.name, "It"),
      }
    );
  }
};

const detectCovariates: TableDetector = (rawTable) => {
  const { header, body, has } = previewTable(rawTable, COVARIATE_FIELDS);
  const assignedIndices = [...header.columnsByField.values()].flat();
  const hasNumbers =
    body.length === 0 ||
    body.some((cells) => cells.some((cell, index) => !assignedIndices.includes(index) && parseNumber(cell)));
  return has(...ID_COLUMNS) && has("known") && hasNumbers && { role: "covariates", readAs: "numeric columns by firm" };
};

const detectLinks: TableDetector = (rawTable) => {
  const { has } = previewTable(rawTable, { ...LINK_FIELDS, date: RETURN_FIELDS.date, filed: FILING_FIELDS.filed });
  const columns = ID_COLUMNS.filter((column) => has(column));
  return (
    columns.length > 1 &&
    (has("from") || !has("date", "filed")) && { role: "links", readAs: `links of ${columns.join(", ")}` }
  );
};

const DETECTORS = [
  detectEdgarIndex,
  detectFilings,
  detectSignals,
  detectDeals,
  detectEvents,
  detectFactors,
  detectSizeBenchmark,
  detectDelistings,
  detectReturns,
  detectCovariates,
  detectLinks,
];

/** Headings that identify the tables of `run` and `vectorize`. They hold outcomes, which would leak into a study. */
const OUTPUT_SIGNATURES = [
  ["section", "vectors", "model"],
  ["file", "line", "cik", "filed", "entry"],
];

export function isOutputTable({ head }: RawTable): boolean {
  return head.some((cells) => OUTPUT_SIGNATURES.some((headings) => headings.every((name) => cells.includes(name))));
}

export function detectTableRole(rawTable: RawTable): TableDetection | undefined {
  for (const detect of DETECTORS) {
    const detection = detect(rawTable);
    if (detection) return detection;
  }
  return undefined;
}
