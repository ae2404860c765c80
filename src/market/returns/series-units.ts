// Infers the unit of a portfolio's, a fund's or a factor's returns, whose volatility is not known in advance.
import { mean } from "../../util/collections.ts";
import { DiagnosticError } from "../../io/diagnostic.ts";
import type { InputTable } from "../../io/table/input-table.ts";
import type { LongPanel } from "./panel.ts";
import { DECIMAL_MISSING_CODES } from "./missing-codes.ts";
import { hasPercentHeading, type ReturnColumn, UNITS_HINT } from "./units.ts";

const TRADING_DAYS_PER_MONTH = 21;
const MIN_VALUE_COUNT = 6;
/**
 * Monthly bounds. In decimals, a mean above `STEADY_MEAN` comes with a Sharpe ratio below `STEADY_SHARPE`, and one
 * above `HIGH_MEAN` is luck. In percent, both are typical of a fund with a low volatility.
 */
const [STEADY_MEAN, STEADY_SHARPE, HIGH_MEAN, MIN_T_STATISTIC] = [0.025, 0.6, 0.075, 2.5];
/** The monthly standard deviations of a volatile stock in decimals, and of a low-volatility fund in percent. */
const [MIN_AMBIGUOUS_DEVIATION, MAX_AMBIGUOUS_DEVIATION] = [0.09, 0.2];
/** As a decimal, a return this steady and this high exceeds the risk-free rate of recent decades. */
const [RISKLESS_MEAN, RISKLESS_SHARPE] = [0.008, 1];

interface Moments {
  count: number;
  /** Both are scaled to a month. */
  average: number;
  deviation: number;
}

/** Returns the moments of each series that has enough values, as they are written. */
function computeMoments({ keys, keyIndices }: LongPanel, values: Float64Array, isDaily: boolean): Moments[] {
  const groups = keys.map((): number[] => []);
  values.forEach((value, row) => {
    if (!Number.isNaN(value) && !DECIMAL_MISSING_CODES.has(value)) groups[keyIndices[row]].push(value);
  });
  const periodCount = isDaily ? TRADING_DAYS_PER_MONTH : 1;
  return groups
    .filter(({ length }) => length >= MIN_VALUE_COUNT)
    .map((group) => {
      const average = mean(group);
      const variance = mean(group.map((value) => (value - average) * (value - average)));
      return {
        count: group.length / periodCount,
        average: average * periodCount,
        deviation: Math.sqrt(variance * periodCount),
      };
    });
}

function isImplausibleAsDecimal({ count, average, deviation }: Moments): boolean {
  const sharpe = Math.abs(average) / deviation;
  return (
    sharpe * Math.sqrt(count) > MIN_T_STATISTIC &&
    Math.abs(average) > (sharpe > STEADY_SHARPE ? STEADY_MEAN : HIGH_MEAN)
  );
}

const isDoubtfulAsDecimal = (moments: Moments): boolean =>
  moments.deviation > MIN_AMBIGUOUS_DEVIATION ||
  (moments.average > RISKLESS_MEAN && moments.average > RISKLESS_SHARPE * moments.deviation) ||
  isImplausibleAsDecimal(moments);

/** A series in percent with a deviation this small earns interest, so its mean is not small beside it. */
const isRiskyAsDecimal = ({ average, deviation }: Moments, maxDeviation: number): boolean =>
  deviation < maxDeviation && Math.abs(average) < STEADY_SHARPE * deviation;

/**
 * Checks the unit of series that nothing in the file marks as percent. Adds a warning to `table` if both units are
 * plausible.
 * @param units The user's setting. Without one, the values are about to be read as decimals.
 * @throws If most series are implausible in that unit.
 */
export function auditSeriesUnit(
  table: InputTable,
  panel: LongPanel,
  column: ReturnColumn,
  { units, isDaily }: { units?: "percent" | "decimal"; isDaily: boolean },
): void {
  if (column.hasPercentSigns || hasPercentHeading(column.heading) || units === "decimal") return;
  const moments = computeMoments(panel, column.values, isDaily);
  const isTrueOfMajority = (predicate: (entry: Moments) => boolean): boolean =>
    2 * moments.filter(predicate).length > moments.length;
  const describe = (unit: string, scale: number): string => {
    const [average, deviation] = [
      mean(moments.map(({ average }) => average)),
      mean(moments.map(({ deviation }) => deviation)),
    ].map((value) => Number((scale * value).toPrecision(2)));
    return `Read ${unit}, the returns have a monthly mean of ${average}% and a standard deviation of ${deviation}%.`;
  };
  const file = table.name;
  if (units === "percent") {
    const hint = "Set `units: decimal` if 5% is written 0.05.";
    if (isTrueOfMajority((entry) => isRiskyAsDecimal(entry, MIN_AMBIGUOUS_DEVIATION)))
      throw new DiagnosticError("ambiguous-unit", describe("in percent", 1), {
        file,
        hint: `${hint} If they are in percent, add "(%)" to the heading.`,
      });
    if (isTrueOfMajority((entry) => isRiskyAsDecimal(entry, MAX_AMBIGUOUS_DEVIATION)))
      table.addWarning("ambiguous-unit", describe("in percent", 1), { hint });
  } else if (isTrueOfMajority(isImplausibleAsDecimal)) {
    throw new DiagnosticError("ambiguous-unit", describe("as decimals", 100), { file, hint: UNITS_HINT });
  } else if (isTrueOfMajority(isDoubtfulAsDecimal))
    table.addWarning("ambiguous-unit", describe("as decimals", 100), { hint: UNITS_HINT });
}
