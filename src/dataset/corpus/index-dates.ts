// Looks up filing dates in EDGAR's indexes, for a corpus without dates such as EDGAR-CORPUS.
import { type Day, createDay, dayToMonth, monthToYear } from "../../util/calendar.ts";
import { TenkayError } from "../../util/errors.ts";
import type { FileSource } from "../../util/files.ts";
import { DiagnosticError, type DiagnosticLocation } from "../../io/diagnostic.ts";
import { isZip, unzip } from "../../io/zip.ts";
import { readDocument } from "../documents.ts";
import { isAnnualReport } from "../../filings/edgar/form-types.ts";
import { type IndexRow, parseIndex } from "../../filings/edgar/index-file.ts";
import type { TextSource } from "../../io/text-source.ts";
import { getCik } from "../../market/identifiers/cik-resolver.ts";
import { createIdReader } from "../../market/identifiers/ids.ts";
import { readSequentially, mergeDirectoryRecords, type SourceOptions, type TableSource } from "../../io/source.ts";
import type { InputFile } from "../../io/input-file.ts";
import { BufferedReader } from "../../io/table/buffered-reader.ts";
import { MONTH_NAMES } from "../../io/table/dates.ts";
import { getInputName } from "../../io/table/open.ts";
import { NO_DAY, type InputTable } from "../../io/table/input-table.ts";
import { extractAccession } from "./metadata.ts";

/** A report is due within 90 days of the fiscal year end, and may be filed 15 days late. */
const FILING_DEADLINE_DAYS = 120;
const MAX_FILING_LAG_DAYS = 365;
/** Some texts state only the previous year's end, in a reference to that year's report. */
const MAX_CONTRADICTION_SHARE = 0.4;
const YEAR_ENDED_PATTERN = new RegExp(
  `years?\\s+end(ed|ing)\\s+(?:on\\s+)?(${MONTH_NAMES.join("|")})\\s+(\\d\\d?),?\\s+(\\d{4})`,
  "gi",
);

type YearType = NonNullable<SourceOptions["yearType"]>;

/** A date that follows "year ended" or "year ending". */
interface StatedYearEnd {
  day: Day;
  year: number;
  isPast: boolean;
}

interface ReportMatch {
  report?: IndexRow;
  /** A tentative match is discarded if another row matches the same report with certainty. */
  isTentative?: boolean;
  contradictsText: boolean;
}

export interface AnnualReportIndex {
  /** Annual reports by CIK, sorted by filing date. */
  reports: Map<number, IndexRow[]>;
  inputs: InputFile[];
}

export async function readIndexes(files: FileSource, sources: TableSource[]): Promise<AnnualReportIndex> {
  const indexFiles = await readSequentially(sources, async ({ input }) => {
    const path = getInputName(input);
    const content = await BufferedReader.open(path, files.stream(path));
    const bytes = await content.readAll();
    const rows = (isZip(bytes) ? unzip(bytes, path) : [{ bytes }]).flatMap((member) => parseIndex(member.bytes, path));
    const record = {
      role: "indexes",
      path,
      readAs: "EDGAR index",
      rows: rows.length,
      sha256: await files.computeSha256(path),
      notes: [],
      warnings: [],
    };
    return { record, reports: rows.filter(({ form }) => isAnnualReport(form)) };
  });
  const reports = indexFiles.flatMap(({ reports }) => reports).sort((a, b) => a.filed - b.filed);
  return {
    reports: Map.groupBy(reports, ({ cik }) => cik),
    inputs: await mergeDirectoryRecords(
      sources,
      indexFiles.map(({ record }) => record),
    ),
  };
}

function listStatedYearEnds(text: string): StatedYearEnd[] {
  return [...text.matchAll(YEAR_ENDED_PATTERN)].map(([, suffix, month, date, year]) => ({
    day: createDay(Number(year), MONTH_NAMES.indexOf(month.toLowerCase()) + 1, Number(date)),
    year: Number(year),
    isPast: suffix.toLowerCase() === "ed",
  }));
}

/**
 * The filing is the firm's first annual report after the year end. If the text does not state the year end, only a
 * report filed early in the next year matches, so that no text is dated before it was public.
 */
function matchFiscalYear(reports: IndexRow[], year: number, yearEnds: StatedYearEnd[]): ReportMatch {
  const days = yearEnds.filter((yearEnd) => yearEnd.year === year).map(({ day }) => day);
  const isTentative = days.length === 0;
  const [yearEnd, maxLagDays] = isTentative
    ? [createDay(year, 12, 31), FILING_DEADLINE_DAYS]
    : [days.reduce((a, b) => Math.max(a, b)), MAX_FILING_LAG_DAYS];
  return {
    report: reports.find(({ filed }) => filed > yearEnd && filed <= yearEnd + maxLagDays),
    isTentative,
    contradictsText: !yearEnds.some((stated) => stated.isPast && stated.year >= year),
  };
}

/** The filing is the firm's last annual report of `year`, unless the text mostly reports on a year that ended later. */
function matchFilingYear(reports: IndexRow[], year: number, yearEnds: StatedYearEnd[]): ReportMatch {
  const report = reports.findLast(({ filed }) => monthToYear(dayToMonth(filed)) === year);
  if (!report) return { contradictsText: false };
  const lags = yearEnds.filter(({ isPast }) => isPast).map(({ day }) => report.filed - day);
  const laterCount = lags.filter((lag) => lag <= 0 && lag > -MAX_FILING_LAG_DAYS).length;
  const contradictsText =
    laterCount > 0 && laterCount >= lags.filter((lag) => lag > 0 && lag <= MAX_FILING_LAG_DAYS).length;
  return { report: contradictsText ? undefined : report, contradictsText };
}

const YEAR_TYPES = {
  fiscal: {
    match: matchFiscalYear,
    problem: "report on a fiscal year that ended before their `year`, so they would be dated a year late.",
    hint: "If `year` is the year of filing, set `yearType: filing` in data.filings. If not, set `yearType: fiscal`.",
  },
  filing: {
    match: matchFilingYear,
    problem: "report on a fiscal year that ended after the report filed in their `year`.",
    hint: "Set `yearType: fiscal` in data.filings.",
  },
};

/** Dates the rows of one or more tables. A corpus can have a file per filing, so `validate` judges them together. */
export class FilingDateLookup {
  readonly index: AnnualReportIndex;
  private readonly files: FileSource;
  private firstTableName = "";
  private datedCount = 0;
  /** The number of texts that state a year end, and of those that contradict their year. */
  private checkedCount = 0;
  private contradictionCount = 0;
  private firstContradiction?: { location: DiagnosticLocation; yearType: YearType };

  constructor(files: FileSource, index: AnnualReportIndex) {
    this.files = files;
    this.index = index;
  }

  /** Returns each row's filing date, or `NO_DAY` if none matches. */
  async lookUp(table: InputTable, getText: (row: number) => TextSource, yearType?: YearType): Promise<Int32Array> {
    if (!table.has("cik"))
      throw new TenkayError(`${table.name} needs a "cik" column, to find its filing dates in the index.`);
    const [readId, years, accessions] = [
      createIdReader(table, "cik"),
      table.readTexts("year"),
      table.readTexts("accession"),
    ];
    const matches: Partial<ReportMatch>[] = [];
    for (let row = 0; row < table.rowCount; row++) {
      const id = readId(row) ?? table.throwCellError(row, "cik", "", "needs a CIK. Fill it in, or remove the row.");
      const reports = this.index.reports.get(getCik({ id })) ?? [];
      const accession = extractAccession(accessions[row]);
      if (accession || reports.length === 0) {
        matches.push({ report: reports.find((report) => report.accession === accession) });
        continue;
      }
      if (!/^\d{4}$/.test(years[row]))
        table.throwCellError(row, "year", years[row], "is not a year. Write it as YYYY.");
      const yearEnds = listStatedYearEnds(new TextDecoder().decode(await readDocument(this.files, getText(row))));
      const match = YEAR_TYPES[yearType ?? "fiscal"].match(reports, Number(years[row]), yearEnds);
      matches.push(match);
      // A fiscal year never dates a text too early, so the user's setting overrides the check.
      if (yearType === "fiscal" || !yearEnds.some(({ isPast }) => isPast)) continue;
      this.checkedCount++;
      if (!match.contradictsText) continue;
      this.contradictionCount++;
      this.firstContradiction ??= { location: table.getLocation(row), yearType: yearType ?? "fiscal" };
    }
    const assignedReports = new Set(matches.filter(({ isTentative }) => !isTentative).map(({ report }) => report));
    const days = Int32Array.from(matches, ({ report, isTentative }) =>
      report && !(isTentative && assignedReports.has(report)) ? report.filed : NO_DAY,
    );
    const undatedCount = days.filter((day) => day === NO_DAY).length;
    if (undatedCount > 0) {
      const message = `${undatedCount} reports were excluded because the indexes do not determine their filing dates.`;
      table.addWarning("undated-filings", message);
    }
    this.firstTableName ||= table.name;
    this.datedCount += table.rowCount - undatedCount;
    return days;
  }

  /** @throws TenkayError if many texts contradict their years, or no row was dated. */
  validate(): void {
    const { firstContradiction, contradictionCount, checkedCount } = this;
    if (firstContradiction && contradictionCount > MAX_CONTRADICTION_SHARE * checkedCount) {
      const { problem, hint } = YEAR_TYPES[firstContradiction.yearType];
      const message = `${contradictionCount} of the ${checkedCount} texts that state a year end ${problem}`;
      throw new DiagnosticError("wrong-year-type", message, { ...firstContradiction.location, hint });
    }
    if (this.datedCount > 0) return;
    throw new TenkayError(
      `No row of ${this.firstTableName} matches a report in data.indexes. The indexes must cover each fiscal year and the year after it.`,
    );
  }
}
