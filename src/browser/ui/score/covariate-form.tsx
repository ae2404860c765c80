import type { JSX } from "preact";
import type { CovariateValues } from "../../../study/scoring/covariates.ts";

interface Props {
  names: string[];
  values?: CovariateValues;
  onSubmit: (values: CovariateValues) => void;
}

export function CovariateForm({ names, values, onSubmit }: Props): JSX.Element {
  const submitValues = (form: HTMLFormElement): void =>
    onSubmit(
      Object.fromEntries([...form.querySelectorAll("input")].map(({ name, valueAsNumber }) => [name, valueAsNumber])),
    );
  return (
    <form class="stack" onSubmit={(event) => (event.preventDefault(), submitValues(event.currentTarget))}>
      <p class="soft">This model needs covariates besides the text. A blank one takes its training mean.</p>
      <div class="fields">
        {names.map((name) => (
          <label class="field">
            {name}
            <input
              type="number"
              step="any"
              name={name}
              defaultValue={Number.isFinite(values?.[name]) ? values?.[name] : ""}
            />
          </label>
        ))}
      </div>
      <div>
        <button class="primary">Score with these covariates</button>
      </div>
    </form>
  );
}
