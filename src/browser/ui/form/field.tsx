import { createContext, type JSX } from "preact";
import { useContext, useId } from "preact/hooks";
import { getValueAtPath } from "../../../study/file/issues.ts";
import { resetFields, setFields, study, studyData } from "../../state/design.ts";
import { isSameValue } from "../../state/study-text.ts";
import { CONTROLS } from "./controls.tsx";
import { getFieldKind } from "./field-kinds.ts";
import { HINTS, listDetectedItems } from "./hints.ts";
import { filterIssuesByKey, studyIssues } from "./issues.ts";
import { formatKeyLabel } from "./labels.ts";

/** The preset's values and the defaults, for keys that the YAML omits. */
export const DefaultsContext = createContext<object>({});

interface Props {
  /** The key in the study schema, such as "schedule.trainYears". */
  name: string;
  value: unknown;
  defaultValue?: unknown;
  errorMessages: string[];
  onValue: (value: unknown) => void;
  /** Omitted if there is nothing to reset. */
  onReset?: () => void;
}

export function SchemaField({ name, value, defaultValue, errorMessages, onValue, onReset }: Props): JSX.Element {
  const id = useId();
  const path = name.split(".");
  const kind = getFieldKind(path);
  const label = formatKeyLabel(path[path.length - 1]);
  const Control = CONTROLS[kind.control];
  const isInvalid = errorMessages.length > 0;
  const aria = { id, "aria-labelledby": `${id}-label`, "aria-describedby": `${id}-hint`, "aria-invalid": isInvalid };
  return (
    <div class={`field ${kind.control}`}>
      <div class="field-head">
        <label id={`${id}-label`} for={id}>
          {label}
        </label>
        {onReset && kind.control !== "text" && (
          <button class="link" aria-label={`Reset ${label}`} onClick={onReset}>
            Reset
          </button>
        )}
      </div>
      <Control {...{ aria, kind, value, defaultValue, onValue }} detectedItems={listDetectedItems(name)} />
      <p id={`${id}-hint`} class={isInvalid ? "hint mistake" : "hint"}>
        {errorMessages.join(" ") || (HINTS[name] ?? kind.description)}
      </p>
    </div>
  );
}

/** Edits one key of the study. */
export function Field({ name }: { name: string }): JSX.Element {
  const value = getValueAtPath(studyData.value, name.split("."));
  return (
    <SchemaField
      name={name}
      value={value}
      defaultValue={getValueAtPath(useContext(DefaultsContext), name.split("."))}
      errorMessages={filterIssuesByKey(studyIssues.value, name).map(({ message }) => message)}
      onValue={(next) => setFields({ [name]: next })}
      onReset={isSameValue(value, study.value?.suggested[name]) ? undefined : () => resetFields([name])}
    />
  );
}
