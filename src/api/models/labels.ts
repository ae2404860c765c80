import { TenkayError } from "../../util/errors.ts";
import { requireList, formatArgument } from "../validation.ts";

/** Identifies a class or a group. */
export type Label = number | string | boolean;

/** Each class needs a separate fit. */
const MAX_CLASSES = 1000;

/** Returns the distinct labels in ascending order, and each row's index into them. */
export function encodeLabels(list: unknown, name: string): { labels: Label[]; codes: Int32Array } {
  requireList(list, name);
  const rowLabels = Array.from(list) as Label[];
  const labels = [...new Set(rowLabels)];
  const type = typeof labels[0];
  const isLabelType = ["number", "string", "boolean"].includes(type);
  const invalidIndex = labels.findIndex((label) => !isLabelType || typeof label !== type || Number.isNaN(label));
  if (invalidIndex >= 0) {
    const row = rowLabels.findIndex((label) => Object.is(label, labels[invalidIndex]));
    const rule = "They must be all numbers, all strings or all booleans, with none missing";
    throw new TenkayError(`Item ${row + 1} of ${name} is ${formatArgument(labels[invalidIndex])}. ${rule}.`);
  }
  labels.sort((a, b) => (a < b ? -1 : 1));
  const codeByLabel = new Map(labels.map((label, code) => [label, code]));
  return { labels, codes: new Int32Array(rowLabels.length).map((_, row) => codeByLabel.get(rowLabels[row])!) };
}

/** Like `encodeLabels`, but rejects a single class, and outcomes that appear to be numeric rather than labels. */
export function encodeClasses(y: unknown, modelName: string): { labels: Label[]; codes: Int32Array } {
  const encoded = encodeLabels(y, "the outcomes");
  const { labels } = encoded;
  if (labels.length === 1) {
    throw new TenkayError(`${modelName} cannot learn from one class: every outcome is ${formatArgument(labels[0])}.`);
  }
  const hasFractions = labels.some((label) => typeof label === "number" && !Number.isInteger(label));
  if (labels.length <= (hasFractions ? 2 : MAX_CLASSES)) return encoded;
  const reason = hasFractions ? "including non-integers" : `and the limit is ${MAX_CLASSES}`;
  const hint = "For a numeric outcome, use svr or rank-svm.";
  throw new TenkayError(
    `${modelName} is a classifier. The outcomes have ${labels.length} distinct values, ${reason}. ${hint}`,
  );
}
