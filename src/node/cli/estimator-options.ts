import { type Command, InvalidArgumentError, Option } from "commander";
import { ESTIMATORS, MODEL_NAMES } from "../../estimators/registry.ts";
import { formatHyperparameterFlag } from "../svmlight/flags.ts";

function parseNumber(text: string): number {
  if (text.trim() !== "" && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError("Expected a number, such as 0.5 or 1e-3.");
}

function parseBoolean(text: string): boolean {
  if (text === "true" || text === "false") return text === "true";
  throw new InvalidArgumentError("Expected true or false.");
}

/** Creates one option per hyperparameter name, from the estimators' declarations. */
function createHyperparameterOptions(): Option[] {
  const declarations = ESTIMATORS.flatMap(({ name, hyperparameters }) =>
    Object.entries(hyperparameters).map(([key, spec]) => ({ name, key, spec })),
  );
  return [...Map.groupBy(declarations, ({ key }) => key)].map(([key, sameKey]) => {
    const help = [...Map.groupBy(sameKey, ({ spec }) => spec.description)]
      .map(([description, group]) => `for ${group.map(({ name }) => name).join(", ")}: ${description}`)
      .join(" ");
    const choices = new Set(sameKey.flatMap(({ spec }) => (spec.type === "choice" ? spec.choices : [])));
    const flag = formatHyperparameterFlag(key);
    if (sameKey[0].spec.type === "boolean") return new Option(`${flag} <true|false>`, help).argParser(parseBoolean);
    return choices.size > 0
      ? new Option(`${flag} <name>`, help).choices([...choices])
      : new Option(`${flag} <number>`, help).argParser(parseNumber);
  });
}

function formatModelList(): string {
  const width = Math.max(...MODEL_NAMES.map((name) => name.length));
  return `\nModels:\n${ESTIMATORS.map(({ name, label }) => `  ${name.padEnd(width)}  ${label}`).join("\n")}`;
}

/** Adds `--model`, the hyperparameter options and the list of models to `tenkay train`. */
export function addEstimatorOptions(train: Command): void {
  train.addOption(
    new Option(
      "--model <name>",
      "by default rank-svm with qids, logistic for two targets, svr for non-integer targets",
    ).choices(MODEL_NAMES),
  );
  for (const option of createHyperparameterOptions()) train.addOption(option);
  train.addHelpText("after", formatModelList);
}
