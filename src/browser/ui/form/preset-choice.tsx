import type { JSX } from "preact";
import type { PRESET_NAMES, StudyFile } from "../../../study/file/schema.ts";
import { resetFields, setFields, study } from "../../state/design.ts";
import { findPreset, flattenStudy, isSameValue } from "../../state/study-text.ts";
import { selectUserFields, type StudyDesign } from "../../state/suggestions.ts";
import { formatKeyLabel } from "./labels.ts";

const PRESET_TEXTS: Record<(typeof PRESET_NAMES)[number] | "", [title: string, text: string]> = {
  "return-ranking": ["Rank returns", "Each March, buy the best reports and sell the worst."],
  "takeover-targets": ["Find takeover targets", "As each report is filed, buy the likeliest targets."],
  "lazy-prices": ["Lazy Prices", "As each 10-K or 10-Q is filed, buy the least changed and sell the most changed."],
  "": ["No preset", "Plain defaults, and no filters on the sample."],
};

const formatLabels = (names: string[]): string =>
  names.map((name) => formatKeyLabel(name.split(".").at(-1) ?? "").toLowerCase()).join(", ");

export function PresetChoice({ data }: { data: Partial<StudyFile> }): JSX.Element {
  const [fields, presetFields] = [data, findPreset(data.preset) ?? {}].map(flattenStudy);
  const userFields = selectUserFields(study.value as StudyDesign);
  const overrides = Object.keys(presetFields).filter(
    (name) => name in fields && !isSameValue(fields[name], presetFields[name]),
  );
  const { changed = [], adapted = [] } = Object.groupBy(overrides, (name) =>
    name in userFields ? "changed" : "adapted",
  );
  return (
    <>
      <div class="presets" role="radiogroup" aria-label="Preset">
        {Object.entries(PRESET_TEXTS).map(([name, [title, text]]) => (
          <label>
            <input
              type="radio"
              name="preset"
              checked={name === (data.preset ?? "")}
              onChange={() => setFields({ preset: name || undefined })}
            />
            <strong>{title}</strong>
            <span class="soft">{text}</span>
          </label>
        ))}
      </div>
      {adapted.length > 0 && <p class="hint">Adapted to your files and outcome: {formatLabels(adapted)}.</p>}
      {changed.length > 0 && (
        <p class="hint">
          Changed from the preset: {formatLabels(changed)}.{" "}
          <button class="link" onClick={() => resetFields(changed)}>
            Use the preset's
          </button>
        </p>
      )}
    </>
  );
}
