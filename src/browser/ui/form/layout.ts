// Assigns every key of the study schema to a place in the form.
import { OUTCOME_DEFINITIONS } from "../../../outcomes/registry.ts";
import { listSchemaKeys } from "../../../study/file/issues.ts";
import { isBlockKey } from "../../state/study-text.ts";

export const MAIN_FIELDS = ["title", "outcome", "sections", "models", "vectors"];

export interface FieldGroup {
  title: string;
  names: string[];
  /** The outcome, model or block that the study must use for the group to be relevant. */
  condition?: { outcome?: string; model?: string; vectorizerSetting?: "doc2vec" };
}

const listFieldNames = (...path: string[]): string[] => listSchemaKeys(path).map((key) => [...path, key].join("."));

/** The last group takes the keys that no other lists, so a new key of the schema needs no change here. */
export function listFieldGroups(): FieldGroup[] {
  const groups: FieldGroup[] = [
    ...OUTCOME_DEFINITIONS.flatMap(({ name, settingsGroup }) =>
      settingsGroup ? { title: settingsGroup.title, names: settingsGroup.keys, condition: { outcome: name } } : [],
    ),
    { title: "Schedule and timing", names: [...listFieldNames("schedule"), "timing"] },
    { title: "Sample filters", names: listFieldNames("sample") },
    { title: "Text", names: listFieldNames("text") },
    { title: "Portfolio", names: listFieldNames("portfolio") },
    ...listSchemaKeys(["modelSettings"]).map((model) => ({
      title: `Settings of ${model}`,
      names: listFieldNames("modelSettings", model),
      condition: { model },
    })),
    { title: "Doc2Vec", names: listFieldNames("doc2vec"), condition: { vectorizerSetting: "doc2vec" } },
    { title: "An outcome from the filings table", names: listFieldNames("outcome") },
    { title: "Data files", names: [...listFieldNames("data"), "simulated"] },
  ];
  const listedKeys = new Set(
    ["preset", ...MAIN_FIELDS, ...groups.flatMap(({ names }) => names)].map((name) => name.split(".")[0]),
  );
  const otherNames = listSchemaKeys([])
    .filter((key) => !listedKeys.has(key))
    .flatMap((key) => (isBlockKey(key) ? listFieldNames(key) : key));
  return [...groups, { title: "Fitting and checks", names: otherNames }].filter(({ names }) => names.length > 0);
}
