import type { Table } from "../../util/table.ts";
import { capitalize } from "../../util/wording.ts";
import { computeLegSize } from "../../metrics/leg-size.ts";
import type { BacktestInput } from "../../backtest/context.ts";
import type { Evaluation } from "../../inference/evaluation.ts";
import { describeOutcomeUnit, getMeanOutcomeLabel, getPositivesLabel } from "../outcome-wording.ts";
import {
  createIntegerColumn,
  createOutcomeColumn,
  createPercentColumn,
  CUT_COLUMN,
  SECTION_COLUMN,
  createTextColumn,
  YEAR_COLUMN,
} from "./columns.ts";

export function buildFunnelTable({ samples }: Pick<BacktestInput, "samples">, positivesLabel = "targets"): Table {
  const hasTargets = samples.some(({ funnel }) => funnel.some(({ targets }) => targets !== undefined));
  return {
    title: "Sample funnel",
    caption:
      "The filters in order of application. Filings removed for a missing value (Blank) are counted separately from those that failed the filter.",
    columns: [
      SECTION_COLUMN,
      createTextColumn("step", "Step"),
      createTextColumn("applied", "Applied"),
      createIntegerColumn("removed", "Removed"),
      createIntegerColumn("blank", "Blank"),
      createIntegerColumn("remaining", "Remaining"),
      ...(hasTargets ? [createIntegerColumn("targets", capitalize(positivesLabel))] : []),
      createTextColumn("note", "Note"),
    ],
    rows: samples.flatMap(({ section, funnel }) => funnel.map((row) => ({ section, ...row }))),
  };
}

export function buildSampleYearsTable(input: BacktestInput, { sampleYears }: Evaluation): Table {
  const { settings } = input;
  const positives = capitalize(getPositivesLabel(settings));
  const outcomeColumns = input.settings.outcome.binary
    ? [
        createIntegerColumn("targets", positives),
        createIntegerColumn("others", "Others"),
        createPercentColumn("mean_outcome", getMeanOutcomeLabel(settings)),
        createPercentColumn("target_return", `${positives}' return`),
        createPercentColumn("other_return", "Others' return"),
        createPercentColumn("return_gap", "Difference"),
      ]
    : [createOutcomeColumn(input, "mean_outcome", getMeanOutcomeLabel(settings))];
  return {
    title: "The sample by year",
    caption:
      "Eligible filings, training years included." +
      (settings.outcome.binary
        ? ` Returns are mean ${settings.holdMonths}-month buy-and-hold returns from entry.`
        : describeOutcomeUnit(settings)),
    columns: [
      SECTION_COLUMN,
      YEAR_COLUMN,
      createTextColumn("tested", "Test year"),
      createIntegerColumn("firms", "Filings"),
      createIntegerColumn("known", "Outcome known"),
      createIntegerColumn("mean_words", "Mean words"),
      ...outcomeColumns,
      createTextColumn("note", "Note"),
    ],
    rows: sampleYears.map(({ meanWordCount, meanOutcome, positiveCount, positiveReturn, negativeReturn, ...year }) => ({
      section: year.section,
      year: year.year,
      tested: year.isTestYear,
      firms: year.firmCount,
      known: year.knownOutcomeCount,
      note: year.unknownOutcomeNote,
      mean_words: meanWordCount,
      mean_outcome: meanOutcome,
      targets: positiveCount,
      others: positiveCount === undefined ? undefined : year.knownOutcomeCount - positiveCount,
      target_return: positiveReturn,
      other_return: negativeReturn,
      return_gap:
        positiveReturn === undefined || negativeReturn === undefined ? undefined : positiveReturn - negativeReturn,
    })),
  };
}

export function buildLegSizesTable({ settings }: BacktestInput, { sampleYears }: Evaluation): Table {
  const testYears = sampleYears.filter(({ isTestYear }) => isTestYear);
  return {
    title: "Leg sizes",
    caption:
      "The number of a test year's filings within each cut when the whole year is ranked at once. " +
      "On the on-filing schedule, which ranks monthly, a model buys approximately as many.",
    columns: [
      SECTION_COLUMN,
      CUT_COLUMN,
      YEAR_COLUMN,
      createIntegerColumn("firms", "Filings"),
      createIntegerColumn("leg", "Filings in a leg"),
      ...(settings.outcome.binary
        ? [
            createIntegerColumn("targets", capitalize(getPositivesLabel(settings))),
            createPercentColumn("target_share", getMeanOutcomeLabel(settings)),
          ]
        : []),
    ],
    rows: settings.portfolio.cuts.flatMap((cut) =>
      testYears.map(({ section, year, firmCount, positiveCount, meanOutcome }) => ({
        section,
        cut,
        year,
        firms: firmCount,
        leg: computeLegSize(cut, firmCount),
        targets: positiveCount,
        target_share: meanOutcome,
      })),
    ),
  };
}
