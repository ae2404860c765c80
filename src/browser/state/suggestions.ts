// The values that the app writes into a study. A field belongs to the user once it differs from the last suggestion for
// it, so a new suggestion is merged field by field and never replaces an edit.
import type { DirectoryScan } from "../../dataset/detect/scan-directory.ts";
import { MODEL_NAMES } from "../../estimators/registry.ts";
import { getOutcomeDefinition, OUTCOME_NAMES, type OutcomeName } from "../../outcomes/registry.ts";
import { findOutcomeConflicts } from "../../study/file/conflicts.ts";
import type { StudyFile } from "../../study/file/schema.ts";
import { generateStudyTemplate, listSuggestedOutcomes } from "../../study/init/template.ts";
import { resolveSettings } from "../../study/settings.ts";
import type { StudyText } from "./database.ts";
import { buildSourceSetting, listSources, toRelativePath } from "./sources.ts";
import { type FieldValues, findPreset, flattenStudy, isSameValue, parseStudyData, withValue } from "./study-text.ts";

export interface StudyDesign extends StudyText {
  /** A draft follows the files. A study that the user brought changes only when they edit it. */
  isDraft: boolean;
  isEdited: boolean;
  suggested: FieldValues;
}

export interface DataProfile extends DirectoryScan {
  /** The directory that the detected paths are relative to: empty, or with a trailing slash. */
  root: string;
  /** The suggested outcomes with which the draft failed its check, and why. */
  rejectedOutcomes: Partial<Record<string, string>>;
}

const readFields = (yaml: string): FieldValues => flattenStudy(parseStudyData(yaml) ?? {});

export function listUsableOutcomes(profile: DataProfile): OutcomeName[] {
  return listSuggestedOutcomes(profile).filter((name) => !profile.rejectedOutcomes[name]);
}

/** A field that the user removed has the value undefined. */
export function selectUserFields({ yaml, suggested }: StudyDesign): FieldValues {
  const fields = readFields(yaml);
  const names = Object.keys({ ...suggested, ...fields }).filter((name) => !isSameValue(fields[name], suggested[name]));
  return Object.fromEntries(names.map((name) => [name, fields[name]]));
}

export function createDraft(profile: DataProfile): StudyDesign {
  const yaml = generateStudyTemplate(profile, listUsableOutcomes(profile)[0]);
  return { yaml, path: `${profile.root}study.yaml`, isDraft: true, isEdited: false, suggested: readFields(yaml) };
}

/** Returns the template's fields for `outcome`, with paths that are relative to the study file of `design`. */
function buildTemplateFields(design: StudyDesign, profile: DataProfile, outcome?: OutcomeName): FieldValues {
  const fields = selectUserFields(design);
  const detected = profile.detected.filter(({ role }) => !(`data.${role}` in fields) || fields[`data.${role}`]);
  const template = parseStudyData(generateStudyTemplate({ ...profile, detected }, outcome)) ?? {};
  const sources = listSources(template.data).map((source) => ({
    ...source,
    path: toRelativePath(design.path, profile.root + source.path),
  }));
  const dataFields = sources.map(({ role }) => [`data.${role}`, buildSourceSetting(role, sources)] as const);
  return { ...flattenStudy(template), ...Object.fromEntries(dataFields) };
}

/** Returns, by field name, whether an item of that list can be used with `outcome` and the detected files. */
function createItemFilters(
  { sections }: DataProfile,
  outcome?: OutcomeName,
): Record<string, (item: unknown) => boolean> {
  const kind = outcome ? getOutcomeDefinition(outcome).kind : "inferred";
  const isRejected = (model: unknown): boolean =>
    MODEL_NAMES.some((name) => name === model) &&
    findOutcomeConflicts(resolveSettings({ outcome, models: [model] } as StudyFile), kind === "binary").length > 0;
  return {
    models: (model) => kind === "inferred" || !isRejected(model),
    sections: (section) => sections.length === 0 || (sections as unknown[]).includes(section),
  };
}

/** Returns the user's outcome, else the preset's, else the best for the files. Undefined if it is the user's column. */
function selectOutcome(design: StudyDesign, profile: DataProfile): OutcomeName | undefined {
  const { outcome, preset } = selectUserFields(design);
  if (outcome !== undefined) return OUTCOME_NAMES.find((name) => name === outcome);
  const usableOutcomes = listUsableOutcomes(profile);
  const presetOutcome = findPreset(preset)?.outcome as OutcomeName | undefined;
  if (!presetOutcome)
    return design.isDraft ? usableOutcomes[0] : (resolveSettings({} as StudyFile).outcome as OutcomeName);
  // One kind of return can stand in for another, but not for a takeover.
  const isReplaceable = profile.detected.length > 0 && getOutcomeDefinition(presetOutcome).isReturn;
  return isReplaceable && !usableOutcomes.includes(presetOutcome) ? usableOutcomes.at(-1) : presetOutcome;
}

/** Without a preset, a draft takes the template's values. A preset is only corrected where it does not suit the data. */
function buildSuggestions(design: StudyDesign, profile: DataProfile): FieldValues {
  const outcome = selectOutcome(design, profile);
  const template = buildTemplateFields(design, profile, outcome);
  const preset = findPreset(selectUserFields(design).preset);
  if (!preset) return design.isDraft ? template : {};
  const presetFields = flattenStudy(preset);
  const corrections: FieldValues = { outcome: outcome ?? preset.outcome };
  if (outcome !== preset.outcome) corrections["portfolio.side"] = template["portfolio.side"];
  for (const [name, isUsable] of Object.entries(createItemFilters(profile, outcome))) {
    const usableItems = ((presetFields[name] ?? []) as unknown[]).filter(isUsable);
    const scoreColumns = (template[name] as unknown[]).filter((item) => design.isDraft && item instanceof Object);
    corrections[name] = usableItems.length > 0 ? [...usableItems, ...scoreColumns] : template[name];
  }
  return Object.fromEntries([
    ...Object.entries(template).filter(([name]) => design.isDraft && name.startsWith("data.")),
    ...Object.entries(corrections).filter(([name, value]) => !isSameValue(value, presetFields[name])),
  ]);
}

/** Updates every field that the user has not changed. A study that is not valid YAML is returned as it is. */
export function applySuggestions(design: StudyDesign, profile: DataProfile): StudyDesign {
  if (!parseStudyData(design.yaml)) return design;
  const [userFields, suggestions] = [selectUserFields(design), buildSuggestions(design, profile)];
  let { yaml } = design;
  const suggested = { ...design.suggested };
  for (const name of Object.keys({ ...suggested, ...suggestions })) {
    if (name in userFields || isSameValue(suggested[name], suggestions[name])) continue;
    yaml = withValue(yaml, name.split("."), suggestions[name]);
    suggested[name] = suggestions[name];
  }
  return { ...design, yaml, suggested };
}

/** Also removes those of the user's models and sections that cannot be used with the outcome and the files. */
export function adaptDesign(design: StudyDesign, profile: DataProfile): StudyDesign {
  let { yaml } = design;
  const userFields = selectUserFields(design);
  for (const [name, isUsable] of Object.entries(createItemFilters(profile, selectOutcome(design, profile)))) {
    const items: unknown = userFields[name];
    if (!Array.isArray(items) || items.every(isUsable)) continue;
    yaml = withValue(yaml, [name], items.some(isUsable) ? items.filter(isUsable) : design.suggested[name]);
  }
  return applySuggestions({ ...design, yaml }, profile);
}
