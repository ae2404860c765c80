#!/usr/bin/env node
import { Command } from "commander";
import { isTenkayError } from "../../util/errors.ts";
import { VERSION } from "#build-info";
import { addAlphaCommand } from "./commands/alpha.ts";
import { addAppCommand } from "./commands/app.ts";
import { addCacheCommand } from "./commands/cache.ts";
import { addCheckCommand } from "./commands/check.ts";
import { addDemoCommand } from "./commands/demo.ts";
import { addExtractCommand } from "./commands/extract.ts";
import { addFetchCommand } from "./commands/fetch.ts";
import { addInitCommand } from "./commands/init.ts";
import { addMeasureCommand } from "./commands/measure.ts";
import { addRunCommand } from "./commands/run.ts";
import { addScoringCommands } from "./commands/score.ts";
import { addSvmlightCommands } from "./commands/svmlight.ts";
import { addWorkerCommand } from "./commands/worker.ts";

const program = new Command("tenkay")
  .description("Test whether the words in annual reports predict returns and takeovers.")
  .version(VERSION)
  .showHelpAfterError("Add --help for usage.");

// Each file in commands/ declares only options, and imports its implementation lazily to keep startup fast.
addRunCommand(program);
addMeasureCommand(program);
addDemoCommand(program);
addAppCommand(program);
addInitCommand(program);
addCheckCommand(program);
addScoringCommands(program);
addAlphaCommand(program);
await addSvmlightCommands(program);
addCacheCommand(program);
addWorkerCommand(program);
addExtractCommand(program);
addFetchCommand(program);

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may close the pipe early.
  if (error.code === "EPIPE") process.exit(0);
  console.error(`tenkay: Cannot write to standard output: ${error.message}`);
  process.exit(1);
});

try {
  await program.parseAsync();
} catch (error) {
  console.error(isTenkayError(error) ? `tenkay: ${error.message}` : error);
  process.exitCode = 1;
}
