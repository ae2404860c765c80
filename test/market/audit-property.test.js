import * as fc from "fast-check";
import t from "tap";
import { range } from "#src/util/collections.ts";
import { getReturn } from "#src/market/market.ts";
import {
  addPriceSpike,
  CLEAN_FACTORS,
  CLEAN_FILES,
  CLEAN_RETURNS,
  editFactors,
  editReturns,
  getMonth,
  MONTHS,
  renameReturns,
  scaleValue,
  setReturn,
  shiftMonth,
  SURVIVORS,
} from "../support/damaged-market.js";
import { loadFiles, roundNoise } from "../support/load-data.js";
import { assertProperty } from "../support/properties.js";
import { formatCsvRows } from "../support/studies.js";

const BASE_FILES = {
  "filings.csv": formatCsvRows(SURVIVORS.map((cik) => ({ cik, filed: "2017-03-15", text: `report ${cik}` }))),
  "returns.csv": CLEAN_FILES["returns.csv"],
  "factors.csv": CLEAN_FILES["factors.csv"],
};
const FACTOR_NAMES = Object.keys(CLEAN_FACTORS[0]).filter((name) => !["date", "RF"].includes(name));

/** Returns the warnings, and every return and factor that a study can read. */
async function loadMarket(files = {}, settings = {}) {
  const { market, factors, inputs } = await loadFiles({ ...BASE_FILES, ...files }, settings);
  const months = range(market.firstMonth, market.lastMonth + 1);
  const returns = range(0, market.securityCount).map((security) =>
    months.map((month) => roundNoise(getReturn(market, security, month))),
  );
  const series = Object.values(factors).map((values) =>
    [...values].map(([month, value]) => [month, roundNoise(value)]),
  );
  return {
    content: JSON.stringify([months[0], returns, series]),
    warnings: inputs.flatMap(({ warnings }) => warnings),
  };
}

const firm = fc.constantFrom(...SURVIVORS);
const innerMonth = fc.constantFrom(...MONTHS.slice(2, -8));
const monthCount = fc.integer({ min: 1, max: 6 });
const factorName = fc.constantFrom(...FACTOR_NAMES);
const missingCode = fc.constantFrom(99, 999, 9999, 99.99, 999.99, 99999, -9, -99, -999, -9999, -99.99, 888, 1e30);
const unitRatio = fc.constantFrom(100, 0.01);
const isInRange = (row, first, count) =>
  getMonth(row) >= first && getMonth(row) < MONTHS[MONTHS.indexOf(first) + count];
const scaleReturns = (isSelected, ratio) =>
  editReturns((row) => isSelected(row) && { ret: scaleValue(row.ret, ratio) });
const scaleFactors = (names, ratio) =>
  editFactors((row) => Object.fromEntries(names.map((name) => [name, scaleValue(row[name], ratio)])));
const defineDamage = (arbitraries, damage) => fc.tuple(...arbitraries).map((parameters) => ({ parameters, damage }));

const DAMAGES = {
  "a missing-value code": defineDamage([firm, innerMonth, missingCode], setReturn),
  "a blank return": defineDamage([firm, innerMonth, fc.constantFrom("", "NA", "C")], setReturn),
  "a price spike": defineDamage(
    [firm, innerMonth, fc.constantFrom(10, 0.1, 100, 0.01, 1000, 0.001), monthCount],
    addPriceSpike,
  ),
  "months missing for all firms": defineDamage([innerMonth, monthCount], (first, count) =>
    editReturns((row) => (isInRange(row, first, count) ? null : {})),
  ),
  "months missing for some firms": defineDamage(
    [innerMonth, monthCount, fc.constantFrom(2, 3, 5)],
    (first, count, modulus) =>
      editReturns((row) => (isInRange(row, first, count) && row.cik % modulus === 0 ? null : {})),
  ),
  "an early end for many firms": defineDamage([innerMonth, fc.constantFrom(2, 3, 10, 25)], (last, modulus) =>
    editReturns((row) => (getMonth(row) > last && row.cik % modulus !== 0 ? null : {})),
  ),
  "months filled with zeros": defineDamage([innerMonth, monthCount], (first, count) =>
    scaleReturns((row) => isInRange(row, first, count), 0),
  ),
  "a firm filled with zeros": defineDamage([firm, innerMonth], (cik, first) =>
    scaleReturns((row) => row.cik === cik && getMonth(row) >= first, 0),
  ),
  "months in another unit": defineDamage([innerMonth, monthCount, unitRatio], (first, count, ratio) =>
    scaleReturns((row) => isInRange(row, first, count), ratio),
  ),
  "a firm in another unit": defineDamage([firm, unitRatio], (cik, ratio) =>
    scaleReturns((row) => row.cik === cik, ratio),
  ),
  "all returns in another unit": defineDamage([fc.constantFrom(100, 1e4, 0.01)], (ratio) =>
    scaleReturns(() => true, ratio),
  ),
  "decimals with percent signs": defineDamage([], () => editReturns(({ ret }) => ({ ret: `${ret}%` }))),
  "gross returns": defineDamage([], () => renameReturns("ret", (ret) => 1 + ret)),
  "log returns": defineDamage([fc.constantFrom("ret", "Return (log)", "Return (ln)", "log_ret")], (heading) =>
    renameReturns(heading, Math.log1p),
  ),
  "returns dated a month off": defineDamage([fc.constantFrom(-1, 1)], (shift) =>
    editReturns((row) => ({ date: shiftMonth(row, shift) })),
  ),
  "factors dated a month off": defineDamage([fc.constantFrom(-1, 1)], (shift) =>
    editFactors((row) => ({ date: shiftMonth(row, shift) })),
  ),
  "RF in another period or unit": defineDamage([fc.constantFrom(12, 100, 1200, 0.01, 1 / 21)], (ratio) =>
    scaleFactors(["RF"], ratio),
  ),
  "a factor in another unit": defineDamage([factorName, unitRatio], (name, ratio) => scaleFactors([name], ratio)),
  "all factors in another unit": defineDamage([unitRatio], (ratio) => scaleFactors([...FACTOR_NAMES, "RF"], ratio)),
  "a code in a factor": defineDamage(
    [factorName, innerMonth, fc.constantFrom(99, 999, 99.99, -99, -9999, 888)],
    (name, month, code) => editFactors((row) => getMonth(row) === month && { [name]: code }),
  ),
  "repeated rows in reverse order": defineDamage([fc.nat(200)], (count) => ({
    "returns.csv": formatCsvRows([...CLEAN_RETURNS, ...CLEAN_RETURNS.slice(0, count)].reverse()),
  })),
};

const clean = await loadMarket();
t.strictSame(clean.warnings, [], "the clean market has no warning");

for (const [name, damages] of Object.entries(DAMAGES)) {
  const units = fc.constantFrom(undefined, undefined, "decimal", "percent");
  const property = fc.asyncProperty(damages, units, async ({ parameters, damage }, unit) => {
    try {
      const { content, warnings } = await loadMarket(damage(...parameters), { returns: { units: unit } });
      return warnings.length > 0 || content === clean.content;
    } catch (error) {
      if (error.name !== "TenkayError") throw error;
      return /(returns|factors)\.csv/.test(error.message);
    }
  });
  await assertProperty(t, property, 10, {
    name: `${name}: the clean data, an error or a warning`,
  });
}
