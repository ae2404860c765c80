import type { JSX } from "preact";
import { OUTCOME_NAMES } from "../../../outcomes/registry.ts";
import { usesVectorizerSetting, VECTOR_NAMES } from "../../../vectorizers/vector-names.ts";
import { getValueAtPath } from "../../../study/file/issues.ts";
import { PRESET_NAMES, type StudyFile } from "../../../study/file/schema.ts";
import { resolveSettings } from "../../../study/settings.ts";
import { files } from "../../state/files.ts";
import { DEFAULT_SAVE_MODELS } from "../../state/job.ts";
import { PATH_LIST_ID } from "./controls.tsx";
import { DefaultsContext, Field } from "./field.tsx";
import { Group } from "./group.tsx";
import { filterIssuesByKey, studyIssues } from "./issues.ts";
import { type FieldGroup, listFieldGroups, MAIN_FIELDS } from "./layout.ts";
import { PresetChoice } from "./preset-choice.tsx";
import { toStudyPath } from "../../state/design.ts";
import { DEFAULT_FORMS } from "../../../filings/edgar/form-types.ts";

const MAX_PATH_SUGGESTIONS = 200;

const renderFields = (names: string[]): JSX.Element[] => names.map((name) => <Field key={name} name={name} />);

function PathList(): JSX.Element {
  const shortestPaths = [...files.value.keys()].sort((a, b) => a.length - b.length).slice(0, MAX_PATH_SUGGESTIONS);
  return (
    <datalist id={PATH_LIST_ID}>
      {shortestPaths.map((path) => (
        <option value={toStudyPath(path)} />
      ))}
    </datalist>
  );
}

export function StudyForm({ data }: { data: Partial<StudyFile> }): JSX.Element {
  // Only these keys change other keys' defaults. `data` has not been validated.
  const preset = PRESET_NAMES.find((name) => name === data.preset);
  const outcome = OUTCOME_NAMES.find((name) => name === data.outcome);
  const settings = resolveSettings({ preset, data: data.data ?? {}, ...(outcome && { outcome }) } as StudyFile);
  const defaults = {
    ...settings,
    sample: { forms: DEFAULT_FORMS, ...settings.sample },
    saveModels: DEFAULT_SAVE_MODELS,
  };
  const models: unknown[] = [data.models ?? settings.models].flat();
  const vectors: unknown[] = [data.vectors ?? settings.vectors].flat();
  const isRelevant = ({ outcome, model, vectorizerSetting }: FieldGroup["condition"] = {}): boolean =>
    (!outcome || outcome === settings.outcome) &&
    (!model || models.includes(model)) &&
    (!vectorizerSetting ||
      usesVectorizerSetting(
        VECTOR_NAMES.filter((name) => vectors.includes(name)),
        vectorizerSetting,
      ));
  const renderGroup = ({ title, names, condition }: FieldGroup): JSX.Element | false => {
    const setCount = names.filter((name) => getValueAtPath(data, name.split(".")) !== undefined).length;
    const hasIssue = names.some((name) => filterIssuesByKey(studyIssues.value, name).length > 0);
    return (
      (setCount > 0 || isRelevant(condition)) && (
        <Group key={title} {...{ title, setCount, hasIssue }}>
          {renderFields(names)}
        </Group>
      )
    );
  };
  return (
    <DefaultsContext.Provider value={defaults}>
      <PresetChoice data={data} />
      <div class="fields">{renderFields(MAIN_FIELDS)}</div>
      <div>{listFieldGroups().map(renderGroup)}</div>
      <PathList />
    </DefaultsContext.Provider>
  );
}
