import { readFileSync } from "node:fs";
import { deserializeTrainedModel, serializeTrainedModel } from "../../api/models/codec.ts";
import { trainModel } from "../../api/models/trained-model.ts";
import { sum } from "../../util/collections.ts";
import { TenkayError } from "../../util/errors.ts";
import type { EstimatorDefinition } from "../../estimators/definition.ts";
import type { ModelSettings } from "../../estimators/hyperparameters.ts";
import type { ModelName } from "../../estimators/model.ts";
import { getEstimator } from "../../estimators/registry.ts";
import { enableThreads } from "../library/threads.ts";
import { writeAtomically } from "../write-atomically.ts";
import { formatHyperparameterFlag } from "./flags.ts";
import { readSvmlightFile, type SvmlightFile } from "./read-file.ts";
import { withInterruptCleanup } from "../interrupts.ts";
import { assertNotInput, assertReplaceable } from "../output-guard.ts";

/** The parsed flags. Every other key is a hyperparameter. */
export interface TrainOptions {
  out: string;
  model?: ModelName;
  zeroBased?: boolean;
  threads: number;
  json?: boolean;
}

function selectDefaultModel({ y, groups }: SvmlightFile): ModelName {
  if (groups) return "rank-svm";
  const { size: distinctCount } = new Set(y);
  if (distinctCount <= 2) return "logistic";
  if (!y.every(Number.isInteger)) return "svr";
  const hint = "Add --model logistic for class labels, or --model svr for numeric outcomes.";
  throw new TenkayError(
    `The targets are ${distinctCount} distinct integers, which may be class labels or numeric outcomes. ${hint}`,
  );
}

function assertSettingsDeclared({ name, hyperparameters }: EstimatorDefinition, settings: ModelSettings): void {
  const undeclaredKey = Object.keys(settings).find((key) => !(key in hyperparameters));
  if (undeclaredKey === undefined) return;
  const validFlags = Object.keys(hyperparameters).map(formatHyperparameterFlag).join(", ");
  throw new TenkayError(`${name} takes no ${formatHyperparameterFlag(undeclaredKey)}, only ${validFlags}.`);
}

function isTrainedModelFile(path: string): boolean {
  try {
    deserializeTrainedModel(readFileSync(path), path);
    return true;
  } catch {
    return false;
  }
}

export async function runTrainCommand(path: string, options: TrainOptions): Promise<void> {
  const { out, model, zeroBased, threads, json, ...settings } = options;
  assertNotInput([out], [path]);
  assertReplaceable(out, "train", isTrainedModelFile);
  enableThreads(threads);
  const file = await readSvmlightFile(path, { zeroBased });
  const name = model ?? selectDefaultModel(file);
  const estimator = getEstimator(name);
  assertSettingsDeclared(estimator, settings);
  const trainedModel = trainModel(estimator, settings, file.source, file.y, file.groups);
  const bytes = serializeTrainedModel({ ...trainedModel, zeroBased: file.zeroBased });
  await withInterruptCleanup(() => writeAtomically([[out, bytes]]));

  const { classes, fits } = trainedModel;
  const [{ parameters, columnCount: columns }] = fits;
  const { rowCount, entryCount } = file.source;
  const converged = fits.every((fit) => fit.converged);
  const iterations = sum(fits.map((fit) => fit.iterations));
  if (!converged) console.error("Note: the solver stopped before it converged. Scale the columns, or decrease -c.");
  if (json) {
    const summary = {
      model: name,
      rows: rowCount,
      columns,
      entries: entryCount,
      classes,
      parameters,
      converged,
      iterations,
      out,
    };
    return console.log(JSON.stringify(summary, undefined, 2));
  }
  const formattedParameters = Object.entries(parameters).map(
    ([key, value]) => `${key} = ${Number(value.toPrecision(4))}`,
  );
  const sizeText = `${rowCount} rows of ${columns} columns${classes ? `, in ${classes.length} classes` : ""}`;
  console.log(`Trained ${name} (${formattedParameters.join(", ")}) on ${sizeText}. Saved to ${out}.`);
}
