import t from "tap";
import { createDay, formatDay, formatMonth, createMonth } from "#src/util/calendar.ts";
import { range } from "#src/util/collections.ts";
import { getLastTradingDay } from "#src/util/last-trading-day.ts";
import { getNewsMonth, getFirstTradableMonth } from "#src/outcomes/trading-days.ts";

const formatLastTradingDay = (year, month) => formatDay(getLastTradingDay(createMonth(year, month)));

t.test("a month's last trading day skips weekends, Good Friday and Memorial Day", async (t) => {
  t.equal(formatLastTradingDay(2015, 3), "2015-03-31");
  t.equal(formatLastTradingDay(2019, 3), "2019-03-29");
  t.equal(formatLastTradingDay(2021, 5), "2021-05-28");
  t.equal(formatLastTradingDay(2020, 2), "2020-02-28");
  const thursdays = range(1980, 2041).filter(
    (year) =>
      formatLastTradingDay(year, 3) < `${year}-03-30` && new Date(formatLastTradingDay(year, 3)).getUTCDay() === 4,
  );
  t.same(thursdays, [1991, 2002, 2013, 2018, 2024, 2029, 2040], "the years when Easter is 31 March or 1 April");
});

t.test("on the last trading day, a filing is assigned to the next month and a deal to the current month", async (t) => {
  const formatMonths = (getMonth) => [28, 29, 30].map((date) => formatMonth(getMonth(createDay(2019, 3, date))));
  t.same(formatMonths(getFirstTradableMonth), ["2019-03", "2019-04", "2019-04"]);
  t.same(formatMonths(getNewsMonth), ["2019-03", "2019-03", "2019-04"]);
});
