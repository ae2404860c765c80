// Loads a study's data from files written for one test.
import { formatMonth, createMonth } from "#src/util/calendar.ts";
import { loadStudyData } from "#src/dataset/load.ts";
import { diskFiles } from "#src/node/disk-files.ts";
import { createTempDirectory } from "./studies.js";

const DEFAULT_FILES = {
  "filings.csv": "cik,filed,text\n1,2019-03-15,one\n2,2019-03-20,two\n",
  "returns.csv": "cik,date,ret\n1,2019-03-31,0.05\n2,2019-03-31,-0.02\n",
};

/** Each file's role is the first word of its path. `settings` adds options by role, and may override the path. */
export function loadFiles(files, settings = {}, context = {}) {
  const allFiles = { ...DEFAULT_FILES, ...files };
  const roles = Object.keys(allFiles).map((path) => [/^\w+/.exec(path)[0], path.split("/")[0]]);
  const data = Object.fromEntries(roles);
  for (const [role, options] of Object.entries(settings)) data[role] = { path: data[role], ...options };
  return loadStudyData(data, {
    files: diskFiles,
    studyPath: `${createTempDirectory(allFiles)}/study.yaml`,
    ...context,
  });
}

export const parseTestMonth = (text) => createMonth(...text.split("-").map(Number));

/** Rounds to 10 decimal places, to remove floating-point differences between compounding and division. */
export const roundNoise = (value) => Number(value.toFixed(10));

/**
 * Returns a market column by month, for the security that the firm has in the month `from`. Missing values are omitted.
 */
export function getHistory({ market }, cik, from = "2019-03", column = "ret") {
  const security = market.findSecurity(cik, parseTestMonth(from));
  const history = {};
  for (let month = parseTestMonth(from); security >= 0 && market.getCellIndex(security, month) >= 0; month++) {
    const value = market[column][market.getCellIndex(security, month)];
    if (!Number.isNaN(value)) history[formatMonth(month)] = roundNoise(value);
  }
  return history;
}
