import type { Command } from "commander";
import type { PredictOptions } from "../../svmlight/predict.ts";
import type { TrainOptions } from "../../svmlight/train.ts";
import type { VectorizeOptions } from "../../svmlight/vectorize.ts";
import { createCacheOption, createChoiceListParser, createThreadsOption, createIntegerParser } from "../options.ts";

const FILE_HELP = 'an SVMlight or LIBSVM file, which may be gzipped, or "-" for standard input';

/**
 * Whether `commandName` is being run or its help is requested. Importing the estimator or vectorizer registry loads
 * the WebAssembly binaries, which would slow the startup of every other command.
 */
const isRequested = (commandName: string): boolean => process.argv.includes(commandName);

export async function addSvmlightCommands(program: Command): Promise<void> {
  const train = program
    .command("train")
    .description("fit a model to an SVMlight file: classification, regression or ranking")
    .argument("<file>", FILE_HELP)
    .requiredOption("--out <model>", "where to save the model");
  if (isRequested("train")) (await import("../estimator-options.ts")).addEstimatorOptions(train);
  train
    .option("--zero-based", "indices start at 0, even if this file has no index 0")
    .addOption(createThreadsOption())
    .option("--json", "print the summary as JSON")
    .addHelpText("after", "\nExample:\n  tenkay train train.svm --model rbf-svm -c 10 --out model.tenkay")
    .action(async (file: string, options: TrainOptions) =>
      (await import("../../svmlight/train.ts")).runTrainCommand(file, options),
    );

  program
    .command("predict")
    .description("print a trained model's prediction for each row of an SVMlight file")
    .argument("<model>", 'a file from "tenkay train"')
    .argument("<file>", FILE_HELP)
    .option("--scores", "print scores instead of classes")
    .option("--out <file>", "write the output to this file")
    .option("--zero-based", "indices start at 0 (default: as in the training file, or at 1 for a library's model)")
    .addOption(createThreadsOption())
    .option("--json", "print predictions, scores and metrics as JSON")
    .addHelpText("after", "\nExample:\n  tenkay predict model.tenkay test.svm --out predictions.txt")
    .action(async (model: string, file: string, options: PredictOptions) =>
      (await import("../../svmlight/predict.ts")).runPredictCommand(model, file, options),
    );

  const vectorNames = isRequested("vectorize")
    ? (await import("../../../vectorizers/vector-names.ts")).VECTOR_NAMES
    : [];
  program
    .command("vectorize")
    .description("write a study's training and test matrices as SVMlight files")
    .argument("<study>", "the study's YAML file")
    .requiredOption(
      "--out <dir>",
      "the output directory, which gets a subdirectory per section, vector type and test year",
    )
    .option("--year <year>", "only this test year", createIntegerParser(1900, 2200))
    .option(
      "--vectors <names>",
      "override the study's vectors, such as tfidf-1,bow-12",
      createChoiceListParser(vectorNames),
    )
    .option("--qid", "write each row's year as its qid, for ranking")
    .addOption(createThreadsOption())
    .addOption(createCacheOption())
    .option("--no-cache", "neither read nor write cached results")
    .option("--json", "list the directories as JSON")
    .addHelpText("after", "\nExample:\n  tenkay vectorize study.yaml --year 2020 --out matrices")
    .action(async (study: string, options: VectorizeOptions) =>
      (await import("../../svmlight/vectorize.ts")).runVectorizeCommand(study, options),
    );
}
