import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { isSameValue } from "../../state/study-text.ts";
import { type FieldKind, formatFieldValue, parseFieldValue } from "./field-kinds.ts";

export const PATH_LIST_ID = "dropped-paths";

interface Props {
  aria: { id: string };
  kind: FieldKind;
  value: unknown;
  defaultValue: unknown;
  /** List items that the user's files offer besides `kind.choices`. */
  detectedItems: unknown[];
  onValue: (value: unknown) => void;
}

function TextInput({ aria, kind, value, defaultValue, onValue }: Props): JSX.Element {
  // The typed text is shown until the field loses focus, since formatting its value could change it.
  const [pendingText, setPendingText] = useState<string | undefined>(undefined);
  return (
    <input
      {...aria}
      type="text"
      spellcheck={false}
      list={kind.valueType === "paths" ? PATH_LIST_ID : undefined}
      value={pendingText ?? formatFieldValue(value, kind.valueType)}
      placeholder={formatFieldValue(defaultValue, kind.valueType) || (kind.isFilter ? "none" : "")}
      onInput={({ currentTarget: { value: text } }) => (setPendingText(text), onValue(parseFieldValue(text, kind)))}
      onBlur={() => setPendingText(undefined)}
    />
  );
}

function Checkbox({ aria, value, defaultValue, onValue }: Props): JSX.Element {
  const isChecked = (value === undefined ? defaultValue : value) === true;
  return <input {...aria} type="checkbox" checked={isChecked} onChange={() => onValue(!isChecked)} />;
}

function Select({ aria, kind, value, defaultValue, onValue }: Props): JSX.Element {
  const selected = formatFieldValue(value ?? defaultValue);
  return (
    <select {...aria} value={selected} onChange={(event) => onValue(event.currentTarget.value)}>
      {!kind.choices.includes(selected) && (
        <option disabled value={selected}>
          {selected || "default"}
        </option>
      )}
      {kind.choices.map((choice) => (
        <option>{choice}</option>
      ))}
    </select>
  );
}

/** An item such as `{ column: "tone" }` is shown as "column tone". */
const formatItem = (item: unknown): string =>
  item instanceof Object ? Object.entries(item).flat().join(" ") : String(item);

function Chips({ aria, kind, value, defaultValue, detectedItems, onValue }: Props): JSX.Element {
  const selected = [(value === undefined ? defaultValue : value) ?? []]
    .flat()
    .filter((item) => item && item !== "none");
  const items = new Map([...kind.choices, ...detectedItems, ...selected].map((item) => [formatItem(item), item]));
  const isSelected = (item: unknown): boolean => selected.some((other) => isSameValue(other, item));
  const toggleItem = (item: unknown): void => {
    const next = isSelected(item) ? selected.filter((other) => !isSameValue(other, item)) : [...selected, item];
    onValue(next.length === 0 && kind.isFilter ? "none" : next);
  };
  const addItem = (input: HTMLInputElement | HTMLSelectElement): void => {
    const name = input.value.trim();
    input.value = "";
    const item = items.get(name) ?? kind.toCustomItem?.(name);
    if (name && !isSelected(item)) toggleItem(item);
  };
  // Names such as "tfidf-1+meta" are too many for chips.
  const { chips = [], combinations = [] } = Object.groupBy(items, ([label, item]) =>
    label.includes("+") && !isSelected(item) ? "combinations" : "chips",
  );
  return (
    <div {...aria} class="chip-group" role="group">
      {chips.map(([label, item]) => (
        <button key={label} aria-pressed={isSelected(item)} onClick={() => toggleItem(item)}>
          {label}
        </button>
      ))}
      {combinations.length > 0 && (
        <select aria-label="Add a combination" value="" onChange={(event) => addItem(event.currentTarget)}>
          <option value="">Add a combination</option>
          {combinations.map(([label]) => (
            <option>{label}</option>
          ))}
        </select>
      )}
      {kind.toCustomItem && (
        <input
          type="text"
          aria-label="Add another by name"
          placeholder={`Another ${formatItem(kind.toCustomItem("name"))}`}
          onChange={(event) => addItem(event.currentTarget)}
        />
      )}
    </div>
  );
}

export const CONTROLS = { text: TextInput, checkbox: Checkbox, select: Select, chips: Chips };
