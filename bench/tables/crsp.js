// A simulated CRSP monthly export, with the columns, letter codes and negative prices of a real one.
import { closeSync, existsSync, openSync, renameSync, writeFileSync, writeSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { formatDay, createMonth } from "#src/util/calendar.ts";
import { getLastTradingDay } from "#src/util/last-trading-day.ts";
import { Random } from "#src/util/random.ts";
import { getScratchDirectory, runPython } from "../harness.js";

const HEADER = "PERMNO,date,SHRCD,EXCHCD,SICCD,NCUSIP,TICKER,COMNAM,DLSTCD,DLRET,PRC,VOL,RET,SHROUT\n";
const MONTHS_LISTED = 125;
const DATES = Array.from({ length: 1188 }, (_, index) => formatDay(getLastTradingDay(createMonth(1926, 1) + index)));

function simulateSecurityRows(permno, random) {
  const start = random.nextInt(DATES.length - MONTHS_LISTED);
  const ticker = permno.toString(26).toUpperCase();
  const codes = [random.pick([10, 11, 11, 73]), 1 + random.nextInt(3), 1000 + random.nextInt(8000)];
  const names = `${codes},${permno}A10,${ticker},${ticker} HOLDINGS CORP`;
  const shares = 1000 + random.nextInt(90_000);
  let price = 20;
  return DATES.slice(start, start + MONTHS_LISTED).map((date, index) => {
    const ret = 0.4 * random.nextFloat() - 0.19;
    price *= 1 + ret;
    const delisting = index < MONTHS_LISTED - 1 ? "," : random.pick(["233,0.012500", "552,S", "574,-0.550000"]);
    const quote = (random.nextFloat() < 0.2 ? -price : price).toFixed(5);
    return `${permno},${date},${names},${delisting},${quote},${random.nextInt(1e5)},${index ? ret.toFixed(6) : "C"},${shares}\n`;
  });
}

/** The path of the same rows as an xlsx workbook, or as Parquet with the defaults of "polars" or "pyarrow". */
export function convertCrspFile(rowCount, writer) {
  const path = generateCrspFile(rowCount).replace(/csv$/, writer === "xlsx" ? writer : `${writer}.parquet`);
  if (existsSync(path)) return path;
  runPython("polars_tables.py", "write", writer, generateCrspFile(rowCount), `${path}.part`);
  renameSync(`${path}.part`, path);
  return path;
}

/** The path of a file with that many rows. It is kept between runs. */
export function generateCrspFile(rowCount) {
  const path = join(getScratchDirectory("tables"), `crsp-${rowCount}.csv`);
  if (existsSync(path)) return path;
  const [file, random] = [openSync(`${path}.part`, "w"), new Random(1)];
  writeSync(file, HEADER);
  for (let index = 0; index < rowCount / MONTHS_LISTED; index++)
    writeSync(file, simulateSecurityRows(10_000 + index, random).join(""));
  closeSync(file);
  renameSync(`${path}.part`, path);
  return path;
}

const LINKED_SECURITY_COUNT = 1000;
const WORDS = "revenue margin demand supply growth decline risk debt cash customer".split(" ");

/** Writes a small study beside `returnsPath`, so that reading that file dominates. Returns the study's path. */
export function generateStudy(returnsPath) {
  const [filings, links, random] = [["cik,filed,text"], ["cik,permno"], new Random(1)];
  for (let index = 0; index < LINKED_SECURITY_COUNT; index++) {
    const [cik, permno] = [index + 1, 10_000 + index];
    links.push(`${cik},${permno}`);
    for (let year = 2001; year <= 2008; year++)
      filings.push(`${cik},${year}-03-15,${Array.from({ length: 60 }, () => random.pick(WORDS)).join(" ")}`);
  }
  writeFileSync(join(dirname(returnsPath), "filings.csv"), filings.join("\n"));
  writeFileSync(join(dirname(returnsPath), "links.csv"), links.join("\n"));
  const data = { filings: "filings.csv", links: "links.csv", returns: basename(returnsPath) };
  writeFileSync(`${returnsPath}.yaml`, JSON.stringify({ data, outcome: "volatility" }));
  return `${returnsPath}.yaml`;
}
