import t from "tap";
import { findSurvivorshipEvidence } from "#src/dataset/survivorship.ts";
import { createDay, createMonth } from "#src/util/calendar.ts";
import { range } from "#src/util/collections.ts";
import { createMarket } from "../support/simulated-backtest.js";

const MONTHS = range(createMonth(2010, 1), createMonth(2021, 1));

/**
 * Each group of firms files every March from 2010 to `lastYear`, and has returns until `lastMonth`, by default the
 * December of that year, unless `isPriced` is false.
 */
function findEvidence(...groups) {
  const firms = groups.flatMap(({ count, ...firm }) => Array(count).fill({ lastYear: 2020, isPriced: true, ...firm }));
  const filings = firms.flatMap(({ lastYear }, index) =>
    range(2010, lastYear + 1).map((year) => ({ cik: index + 1, filed: createDay(year, 3, 1) })),
  );
  const returns = firms.map(({ isPriced, lastYear, lastMonth = createMonth(lastYear, 12) }) =>
    MONTHS.map((month) => (isPriced && month <= lastMonth ? 0.01 : NaN)),
  );
  return findSurvivorshipEvidence(filings, createMarket(MONTHS, returns, []));
}

const SURVIVORS = { count: 100 };
const DELISTED = { count: 40, lastYear: 2014 };

t.test("complete returns give no evidence", async (t) => {
  t.equal(findEvidence(SURVIVORS, DELISTED), undefined);
  const privateIssuers = [
    { count: 70, isPriced: false },
    { count: 90, lastYear: 2013, isPriced: false },
  ];
  t.equal(findEvidence(SURVIVORS, DELISTED, ...privateIssuers), undefined, "with filers that were never listed");
  t.equal(findEvidence({ count: 5 }), undefined, "too few firms to expect an exit");
});

t.test("hardly any series ends early", async (t) => {
  t.match(findEvidence(SURVIVORS, { ...DELISTED, count: 2 }), /^Of the filers' 102 return series, 2 end early \(0.2%/);
  const earlierDownloads = { count: 50, lastMonth: createMonth(2020, 6) };
  t.match(findEvidence(SURVIVORS, earlierDownloads), /150 return series, 0 end early/);
});

t.test("firms that stop filing lack prices", async (t) => {
  t.equal(
    findEvidence(SURVIVORS, DELISTED, { ...DELISTED, isPriced: false }),
    "Returns cover 40 of the 80 firms that stopped filing, but 100 of the 100 others.",
  );
});
