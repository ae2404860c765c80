import { describeVectorChoices } from "../../../vectorizers/vector-names.ts";
import { dataProfile } from "../../state/scan.ts";

/** By key. They spell out names that the schema only lists. */
export const HINTS: Record<string, string> = {
  outcome: "What to predict. Size adjustment needs market caps, and takeovers need deals.",
  sections: "The whole report, an item such as Management's Discussion and Analysis (mda), or a label in your table.",
  models:
    "Ridge, support vector regression and ranking suit returns; classifiers such as logistic suit takeovers. " +
    "The two measures of change compare each filing with the firm's last.",
  vectors: describeVectorChoices(),
};

/** Returns the items that the user's files offer for the list `name`. */
export function listDetectedItems(name: string): unknown[] {
  const { sections, detected } = dataProfile.value;
  const models = detected.flatMap(({ scoreColumns = [] }) => scoreColumns.map((column) => ({ column })));
  const itemsByName: Partial<Record<string, unknown[]>> = { sections, models };
  return itemsByName[name] ?? [];
}
