import { TenkayError } from "../util/errors.ts";
import { suggestChoices } from "../util/suggest.ts";
import type { Filing } from "../dataset/filing.ts";
import type { StudyData } from "../dataset/study-data.ts";
import { isStandardSection, type Section, SECTIONS } from "../filings/section.ts";
import type { Candidate } from "../outcomes/candidate.ts";
import type { OutcomeCalculator } from "../outcomes/definition.ts";
import { computeOutcome, createOutcomeCalculator, getOutcomeDefinition } from "../outcomes/registry.ts";
import type { SampleDesign } from "./design.ts";
import { applyFilingFilters } from "./filing-filters.ts";
import { applyFormFilter } from "./form-filter.ts";
import { Funnel } from "./funnel.ts";
import { applyMarketFilters } from "./market-filters.ts";
import { getEntryMonth } from "./schedule.ts";
import { applySignalFilters, countUnmatchedSignalRows } from "./signal-filters.ts";

/** A section's filings after all filters that do not depend on their text. */
export interface Screening {
  section: Section;
  /** Its items are sorted by entry, then firm. */
  funnel: Funnel<Candidate>;
  /** All of the section's filings of the study's forms, eligible or not, sorted by firm and filing date. */
  reports: Filing[];
  outcomeCalculator: OutcomeCalculator;
  /** A sentence on how well the returns cover the firms, if the outcome checks that. */
  coverage?: string;
}

function selectSectionFilings({ filings, signals }: StudyData, section: Section): Filing[] {
  // A raw filing contains only the standard sections, but an external signal applies to any.
  const defaultSection = isStandardSection(section) || signals ? section : undefined;
  const sectionFilings = filings.filter((filing) => (filing.section ?? defaultSection) === section);
  if (sectionFilings.length > 0) return sectionFilings.sort((a, b) => a.cik - b.cik || a.filed - b.filed);
  const labels = new Set(filings.map((filing) => filing.section));
  const availableSections = [...new Set([...labels].flatMap((label) => label ?? SECTIONS))];
  throw new TenkayError(
    `The filings table has no "${section}" section. Change "sections" in the study file. ${suggestChoices(section, availableSections)}`,
  );
}

export function screenFilings(data: StudyData, design: SampleDesign, section: Section): Screening {
  const { market, signals = {} } = data;
  const definition = getOutcomeDefinition(design.outcome);
  const outcomeCalculator = createOutcomeCalculator(definition, data, design);
  const candidates = selectSectionFilings(data, section).map((filing) => {
    const entry = getEntryMonth(filing.filed, design);
    return { filing, entry, security: market.findSecurity(filing.cik, entry) };
  });
  const isTarget = (candidate: Candidate): boolean => computeOutcome(outcomeCalculator, candidate, design)?.value === 1;
  const funnel = new Funnel(candidates, "Filings", definition.kind === "binary" ? isTarget : undefined);

  countUnmatchedSignalRows(funnel, signals, section);
  applyFormFilter(funnel, section, design.sample);
  const reports = funnel.items.map(({ filing }) => filing);
  const coverage = outcomeCalculator.checkCoverage?.(funnel.items);

  applyFilingFilters(funnel, design);
  const imputationNote =
    market.imputedDelistingCount > 0 &&
    `${market.imputedDelistingCount} missing delisting returns are taken as ${Math.round(100 * market.imputedReturn)}%.`;
  applyMarketFilters(funnel, market, design, [coverage, imputationNote].filter(Boolean).join(" ") || undefined);
  const { eligibilityFilter } = outcomeCalculator;
  if (eligibilityFilter) funnel.applyFilter(eligibilityFilter.label, eligibilityFilter.isEligible);
  applySignalFilters(funnel, signals, section);
  outcomeCalculator.validateSample?.(funnel.items);

  funnel.items.sort((a, b) => a.entry - b.entry || a.filing.cik - b.filing.cik);
  return { section, funnel, reports, outcomeCalculator, coverage };
}
