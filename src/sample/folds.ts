import { createMonth } from "../util/calendar.ts";
import { range } from "../util/collections.ts";
import type { SampleDesign } from "./design.ts";
import type { Cohort, Fold, Observation } from "./observation.ts";
import { isRolling, POOL_MONTHS, getRefitMonth, getTrainingWindow } from "./schedule.ts";

/** Returns the training observations for test year `year`, with their outcomes as they were known at the refit. */
function selectTrainingRows(observations: Observation[], year: number, design: SampleDesign): Observation[] {
  const [firstEntry, lastEntry] = getTrainingWindow(year, design);
  const cutoffMonth = design.timing === "strict" ? getRefitMonth(year, design) : Infinity;
  return observations.flatMap((row) => {
    if (row.entry < firstEntry || row.entry > lastEntry) return [];
    const vintage = row.outcomeVintages?.find(({ revisionMonth }) => revisionMonth > cutoffMonth);
    const known = vintage ? { ...row, outcome: vintage.value, outcomeAvailableMonth: vintage.availableMonth } : row;
    return !Number.isNaN(known.outcome) && known.outcomeAvailableMonth <= cutoffMonth ? known : [];
  });
}

function buildMonthlyCohorts(scored: Observation[], testCount: number): Cohort[] {
  return [...Map.groupBy(range(0, testCount), (index) => scored[index].entry)].map(([month, candidates]) => ({
    candidates,
    pool: range(0, scored.length).filter(
      (index) => scored[index].entry <= month && scored[index].entry > month - POOL_MONTHS,
    ),
  }));
}

function buildFold(observations: Observation[], year: number, design: SampleDesign): Fold {
  const testRows = observations.filter((row) => row.year === year);
  const train = selectTrainingRows(observations, year, design);
  const testIndices = range(0, testRows.length);
  if (!isRolling(design))
    return {
      year,
      train,
      scored: testRows,
      testCount: testRows.length,
      cohorts: [{ candidates: testIndices, pool: testIndices }],
    };
  const scored = [
    ...testRows,
    ...observations.filter((row) => row.year === year - 1 && row.entry > createMonth(year - 1, 1)),
  ];
  return { year, train, scored, testCount: testRows.length, cohorts: buildMonthlyCohorts(scored, testRows.length) };
}

/** By default, `annual` starts with the first full training window, and `on-filing` with the first non-empty one. */
export function getTestYearRange(observations: Observation[], design: SampleDesign): [first: number, last: number] {
  const { form, firstTestYear, lastTestYear } = design.schedule;
  const { year, entry } = observations[0];
  const [firstEntry, lastEntry] = getTrainingWindow(year, design);
  const missingMonths = form === "annual" ? createMonth(year, 1) - firstEntry : entry - lastEntry;
  const trainingYears = design.skipsTraining ? 0 : Math.ceil(missingMonths / 12);
  return [firstTestYear ?? year + trainingYears, lastTestYear ?? observations.at(-1)!.year];
}

/** Builds a fold for each test year that has observations. `observations` must be sorted by entry. */
export function buildFolds(observations: Observation[], design: SampleDesign): Fold[] {
  const years = [...new Set(observations.map(({ year }) => year))];
  const [firstYear, lastYear] = getTestYearRange(observations, design);
  return years
    .filter((year) => year >= firstYear && year <= lastYear)
    .map((year) => buildFold(observations, year, design));
}

/**
 * Splits the indices of `fold.train` into its last 12 months of entries (`validate`) and the earlier rows whose outcomes
 * were available when a model for those months would have been fitted (`train`).
 */
export function splitForValidation(
  { year, train }: Fold,
  design: SampleDesign,
): { train: number[]; validate: number[] } {
  const lastEntry = train[train.length - 1].entry;
  const windowEnd = getTrainingWindow(year, design)[1];
  // The window's last years may have no rows.
  const validationStart = windowEnd - 11 - 12 * Math.floor((windowEnd - lastEntry) / 12);
  const refitMonth = design.schedule.form === "annual" ? lastEntry : validationStart - 1;
  const indices = range(0, train.length);
  return {
    train: indices.filter(
      (index) => train[index].entry < validationStart && train[index].outcomeAvailableMonth <= refitMonth,
    ),
    validate: indices.filter((index) => train[index].entry >= validationStart),
  };
}
