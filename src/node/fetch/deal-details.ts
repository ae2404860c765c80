import { type Day, dayToMonth, monthToYear } from "../../util/calendar.ts";
import { findFirstJointNotices } from "../../market/deals/edgar/label-deals.ts";
import { findEpisodes, hasSubjectCompany } from "../../market/deals/edgar/episodes.ts";
import { type DealDetails, classify8KItems, type MergerFiling } from "../../market/deals/edgar/merger-filings.ts";
import { parseSubjectCik } from "../../filings/edgar/responses.ts";
import { createNotFoundHandler } from "./client.ts";
import { type DownloadSession, getCurrentDay } from "./download.ts";
import type { EdgarClient } from "./edgar.ts";

/** A journal entry with one firm's deal-related 8-Ks. The keys are stored in `.fetch/reports.jsonl`. */
interface ReportRecord {
  fetched: Day;
  filings: Pick<MergerFiling, "cik" | "company" | "kind" | "form" | "filed" | "accession">[];
}

interface DealScope {
  isSelectedFirm: (cik: number) => boolean;
  years: number[];
  /** The latest filing date in the indexes. */
  lastDay: Day;
}

/**
 * Fetches the subject company of each joint filing, then the 8-K items of each possible target. If EDGAR no longer has
 * one of these, the labelling rule uses the index rows alone.
 */
export async function fetchDealDetails(
  download: DownloadSession,
  edgar: EdgarClient,
  filingsByCik: Map<number, MergerFiling[]>,
  { isSelectedFirm, years, lastDay }: DealScope,
): Promise<DealDetails> {
  const details: DealDetails = { subjects: new Map(), reports: new Map() };
  // A bid's formal filings can fall in the year after its announcement.
  const isInScope = ({ cik, filed }: MergerFiling): boolean =>
    isSelectedFirm(cik) && years.some((year) => [year, year + 1].includes(monthToYear(dayToMonth(filed))));

  const subjectJournal = download.openJournal<number>("subjects");
  const readHeaders = async (stage: string, filings: MergerFiling[]): Promise<void> => {
    const uniqueFilings = [...Map.groupBy(filings.filter(isInScope), (filing) => filing.accession).values()].map(
      ([first]) => first,
    );
    const describeHeader = ({ form, accession }: MergerFiling): string => `the header of ${form} ${accession}`;
    await download.runJobs(stage, uniqueFilings, describeHeader, async (filing) => {
      const { accession } = filing;
      const subject =
        subjectJournal.get(accession) ??
        subjectJournal.set(
          accession,
          parseSubjectCik(await edgar.fetchSubmissionPrefix(filing).catch(createNotFoundHandler(() => ""))) ?? 0,
        );
      if (subject) details.subjects.set(accession, subject);
    });
  };

  const jointFilings = [...filingsByCik.values()]
    .flat()
    .filter((filing) => hasSubjectCompany(filing) && filing.otherCiks.length > 0);
  await readHeaders("Reading tender offers", jointFilings);
  const episodes = findEpisodes(filingsByCik, details).filter(({ filings }) => filings.some(isInScope));
  await readHeaders(
    "Reading stock deals",
    episodes.flatMap(({ filings }) => findFirstJointNotices(filings)),
  );

  const reportJournal = download.openJournal<ReportRecord>("reports");
  const candidateCiks = [...new Set(episodes.map(({ filings }) => filings[0].cik))];
  const describeSubmissions = (cik: number): string => `the submissions of CIK ${cik}`;
  await download.runJobs("Reading 8-K items", candidateCiks, describeSubmissions, async (cik) => {
    let record = reportJournal.get(cik);
    if (!record || record.fetched < lastDay) {
      const submissions = await edgar.fetchSubmissionList(cik).catch(createNotFoundHandler(() => []));
      const filings = submissions.flatMap(({ company, form, filed, accession, items }) => {
        const kind = form === "8-K" && classify8KItems(items);
        return kind ? { cik, company, kind, form: `8-K (${items.join(" ")})`, filed, accession } : [];
      });
      record = reportJournal.set(cik, { fetched: getCurrentDay(), filings });
    }
    details.reports.set(
      cik,
      record.filings
        .filter(({ filed }) => filed <= lastDay)
        .map((filing): MergerFiling => ({ ...filing, otherCiks: [] })),
    );
  });
  return details;
}
