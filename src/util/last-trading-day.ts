import { type Day, createDay, getLastDayOfMonth, type Month, getWeekday, monthToYear } from "./calendar.ts";

const [SUNDAY, MONDAY, SATURDAY] = [0, 1, 6];
const MAY = 4;

/** Easter is the Sunday after the paschal full moon, which Gauss's algorithm computes from the Metonic cycle. */
function computeGoodFriday(year: number): Day {
  const [cycle, century] = [year % 19, Math.floor(year / 100)];
  const shift = 15 + century - Math.floor(century / 4) - Math.floor((13 + 8 * century) / 25);
  const age = (19 * cycle + shift) % 30;
  const fullMoon = createDay(year, 3, 21) + age - Number(age === 29 || (age === 28 && cycle > 10));
  return fullMoon + 7 - getWeekday(fullMoon) - 2;
}

function findLastTradingDay(month: Month): Day {
  for (let day = getLastDayOfMonth(month); ; day--) {
    const weekday = getWeekday(day);
    // Any Monday that this search reaches is the last Monday of its month.
    const isMemorialDay = month % 12 === MAY && weekday === MONDAY;
    if (weekday !== SATURDAY && weekday !== SUNDAY && !isMemorialDay && day !== computeGoodFriday(monthToYear(month)))
      return day;
  }
}

const lastTradingDayCache = new Map<Month, Day>();

export function getLastTradingDay(month: Month): Day {
  if (!lastTradingDayCache.has(month)) lastTradingDayCache.set(month, findLastTradingDay(month));
  return lastTradingDayCache.get(month) as Day;
}
