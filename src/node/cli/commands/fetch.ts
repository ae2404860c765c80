import { type Command, InvalidArgumentError, Option } from "commander";
import { range } from "../../../util/collections.ts";
import { DEFAULT_FETCH_SECTIONS, SECTIONS } from "../../../filings/section.ts";
import type { DealOptions } from "../../fetch/deals.ts";
import type { DownloadOptions } from "../../fetch/download.ts";
import type { FilingOptions } from "../../fetch/filings.ts";
import type { PriceOptions } from "../../fetch/prices.ts";
import { createListParser, createChoiceParser, createIntegerParser } from "../options.ts";

const parseYear = createIntegerParser(1993, new Date().getUTCFullYear());

function parseYearRange(text: string): number[] {
  const [first, last = first, extra] = text.split("-").map(parseYear);
  if (last < first || extra) throw new InvalidArgumentError("Expected a year, or a range such as 2018-2023.");
  return range(first, last + 1);
}

function createPositiveNumberParser(max: number): (text: string) => number {
  return (text) => {
    if (Number(text) >= 0.001 && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected a number from 0.001 to ${max}.`);
  };
}

function addDownloadCommand(parent: Command, name: string, description: string, example: string): Command {
  return parent
    .command(name)
    .description(description)
    .option("--out <dir>", "output directory; a rerun adds to its tables", "data")
    .addOption(
      new Option("--rate <n>", "maximum requests per second")
        .env("TENKAY_FETCH_RATE")
        .argParser(createPositiveNumberParser(10_000))
        .default(8),
    )
    .option(
      "--wait <seconds>",
      "pause after a blocked request that has no Retry-After header",
      createPositiveNumberParser(3600),
      600,
    )
    .addHelpText("after", `\nExample:\n  ${example}`);
}

function addFirmOptions(command: Command): Command {
  return command
    .option(
      "--ciks <list>",
      "only these firms, by CIK, such as 320193,789019",
      createListParser(createIntegerParser(1, 9_999_999_999)),
    )
    .option("--tickers <list>", "only these firms, by current ticker", createListParser(String))
    .option("--firms <file>", "only the firms in a table with a cik or ticker column")
    .addOption(
      new Option("--user-agent <text>", "your name and e-mail address, which the SEC requires").env(
        "TENKAY_USER_AGENT",
      ),
    );
}

export function addFetchCommand(program: Command): void {
  const fetchCommand = program
    .command("fetch")
    .description("download filings, factors, prices and takeover bids for a study");
  const userAgentExample = '--user-agent "Your Name you@example.org"';

  addFirmOptions(
    addDownloadCommand(
      fetchCommand,
      "filings",
      "download annual or quarterly reports from EDGAR and save their sections",
      `tenkay fetch filings --years 2018-2023 --tickers AAPL,MSFT ${userAgentExample}`,
    ),
  )
    .requiredOption("--years <list>", "filing years, such as 2018-2023", createListParser(parseYearRange))
    .option(
      "--forms <list>",
      "form types, such as 10-K,10-Q,10QSB (default: 10-K and its variants, excluding amendments)",
      createListParser(String),
    )
    .option(
      "--sections <list>",
      `from ${SECTIONS.join(", ")} (default: ${DEFAULT_FETCH_SECTIONS.join(",")})`,
      createListParser(createChoiceParser(SECTIONS)),
    )
    .option("--keep-raw", "also save each raw submission, gzipped")
    .option("--dry-run", "count the filings without downloading them")
    .action(async (options: FilingOptions) => (await import("../../fetch/filings.ts")).fetchFilings(options));

  addDownloadCommand(
    fetchCommand,
    "factors",
    "download factors and size portfolios from Kenneth French's data library",
    "tenkay fetch factors",
  ).action(async (options: DownloadOptions) => (await import("../../fetch/factors.ts")).fetchFactors(options));

  addFirmOptions(
    addDownloadCommand(
      fetchCommand,
      "prices",
      "download monthly returns from Tiingo for the firms whose filings were fetched",
      `TIINGO_API_KEY=your-token tenkay fetch prices ${userAgentExample}`,
    ),
  )
    .option("--from <year>", "first year (default: the year before the first filing)", createIntegerParser(1960, 9999))
    .action(async (options: PriceOptions) => (await import("../../fetch/prices.ts")).fetchPrices(options));

  addFirmOptions(
    addDownloadCommand(
      fetchCommand,
      "deals",
      "build a table of takeover bids from EDGAR's merger forms",
      `tenkay fetch deals --years 2018-2023 ${userAgentExample}`,
    ),
  )
    .option("--years <list>", "announcement years, such as 2018-2023", createListParser(parseYearRange))
    .option("--index <paths...>", "read these index files or directories instead of downloading")
    .option("--no-details", "download indexes only, without headers and 8-K items")
    .action(async (options: DealOptions) => (await import("../../fetch/deals.ts")).fetchDeals(options));
}
