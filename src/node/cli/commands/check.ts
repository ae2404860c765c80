import type { Command } from "commander";
import type { ResourceLimits } from "../../thread-executor.ts";
import { createMemoryOption, createThreadsOption } from "../options.ts";

export function addCheckCommand(program: Command): void {
  program
    .command("check")
    .description("show how a study's files are parsed, its sample, and its estimated time and memory")
    .argument("<study>", "the study's YAML file")
    .addOption(createThreadsOption())
    .addOption(createMemoryOption())
    .addHelpText("after", "\nExample:\n  tenkay check study.yaml")
    .action(async (study: string, options: ResourceLimits) =>
      (await import("../../run/check.ts")).runCheckCommand(study, options),
    );
  program
    .command("schema")
    .description("print the JSON Schema of study files, for editors")
    .addHelpText("after", "\nExample:\n  tenkay schema > study.schema.json")
    .action(async () =>
      console.log(JSON.stringify((await import("../../../study/file/schema.ts")).buildStudyJsonSchema(), undefined, 2)),
    );
}
