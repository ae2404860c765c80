import type { Command } from "commander";
import type { DemoOptions } from "../../run/demo.ts";
import { createThreadsOption } from "../options.ts";

export function addDemoCommand(program: Command): void {
  program
    .command("demo")
    .description("simulate a small market, and run studies of returns, takeovers and changes in text on it")
    .option("--out <dir>", "output directory for the data, study files and reports", "tenkay-demo")
    .addOption(createThreadsOption())
    .addHelpText("after", "\nExample:\n  tenkay demo --out my-first-study")
    .action(async (options: DemoOptions) => (await import("../../run/demo.ts")).runDemoCommand(options));
}
