import { type Command, Option } from "commander";
import { ITEMS } from "../../../filings/forms/registry.ts";
import { DEFAULT_EXTRACT_SECTIONS, SECTIONS } from "../../../filings/section.ts";
import type { ExtractOptions } from "../../extract/command.ts";
import { createChoiceListParser, createThreadsOption } from "../options.ts";

export function addExtractCommand(program: Command): void {
  program
    .command("extract")
    .description("split raw 10-K and 10-Q filings into their items")
    .argument("<paths...>", "filings, plain or gzipped, and directories or zip archives of them")
    .addOption(
      new Option(
        "--items <list>",
        'the items to print, such as 1A,7 or I-2,II-1A; "whole" is the whole report (default: every item)',
      ).argParser(createChoiceListParser([...ITEMS, "whole"])),
    )
    .option("--jsonl", "print one line of JSON per filing and item, including the text")
    .option("--out <dir>", "write the section texts and a filings.csv that a study can read")
    .addOption(
      new Option("--sections <list>", "the sections that --out writes")
        .argParser(createChoiceListParser(SECTIONS))
        .default(DEFAULT_EXTRACT_SECTIONS, DEFAULT_EXTRACT_SECTIONS.join(",")),
    )
    .addOption(createThreadsOption())
    .addHelpText(
      "after",
      `
Examples:
  tenkay extract report.htm                      list the filing's items
  tenkay extract filings/ --items 1A,7 --jsonl   print risk factors and MD&A
  tenkay extract 2023.zip --out corpus           prepare texts for a study`,
    )
    .action(async (paths: string[], options: ExtractOptions, command: Command) => {
      if (options.items && options.out !== undefined && !options.jsonl)
        command.error("error: --items selects what is printed. Use --sections to select what --out writes.");
      if (options.out === undefined && command.getOptionValueSource("sections") === "cli")
        command.error(
          "error: --sections selects what --out writes. Add --out, or use --items to select what is printed.",
        );
      const { runExtractCommand } = await import("../../extract/command.ts");
      await runExtractCommand(paths, options);
    });
}
