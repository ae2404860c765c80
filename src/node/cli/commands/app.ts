import type { Command } from "commander";
import { createIntegerParser } from "../options.ts";

/** The port is fixed because browsers store saved runs per origin. */
const DEFAULT_PORT = 8410;

export function addAppCommand(program: Command): void {
  program
    .command("app")
    .description("serve the web app, which runs studies in your browser, on localhost")
    .option("--port <n>", "port to listen on; 0 selects any free port", createIntegerParser(0, 65_535), DEFAULT_PORT)
    .addHelpText("after", "\nExample:\n  tenkay app --port 8000")
    .action(async (options: { port: number }) => (await import("../../app/command.ts")).runAppCommand(options));
}
