import type { JSX } from "preact";
import { isSameModel } from "../../../report/labels.ts";
import type { ModelFile, StoredRun } from "../../state/database.ts";
import { modelChoice } from "../../state/model-choice.ts";
import { buildHref } from "../../state/route.ts";
import { getRunName, loadRunPart, runs } from "../../state/runs.ts";
import { FileButton } from "../file-button.tsx";
import { Notice } from "../notice.tsx";
import { useAsync } from "../use-async.ts";

export interface RunModels {
  run?: StoredRun;
  /** Undefined while they load. */
  models?: ModelFile[];
  /** Undefined if the chosen model was not saved. Another is never substituted for it. */
  selected?: ModelFile;
}

/** @param runId Takes precedence over the run of `modelChoice`. */
export function useRunModels(runId = modelChoice.value.runId): RunModels {
  const run = runs.value?.find(({ id }) => id === runId) ?? runs.value?.at(0);
  const { value } = useAsync(
    async () => ({ id: run?.id, parts: run && (await loadRunPart(run.id, "models")) }),
    [run?.id],
  );
  const models = value && value.id === run?.id ? (value.parts ?? []).toSorted((a, b) => b.year - a.year) : undefined;
  const key = modelChoice.value.runId === run?.id ? modelChoice.value.key : undefined;
  const selected = models?.find(
    (model) => !key || (isSameModel(model, key) && model.year === (key.year ?? model.year)),
  );
  return { run, models, selected };
}

function selectRun(runId: string): void {
  modelChoice.value = { runId };
  location.replace(buildHref("score", runId));
}

function RunModelFields({ run, models = [], selected }: RunModels & { run: StoredRun }): JSX.Element {
  const selectModel = (selectedName: string): void =>
    void (modelChoice.value = { runId: run.id, key: models.find(({ name }) => name === selectedName) });
  return (
    <>
      <label class="field">
        Run
        <select value={run.id} onChange={(event) => selectRun(event.currentTarget.value)}>
          {runs.value?.map((other) => (
            <option value={other.id}>
              {getRunName(other)}
              {other.settings.simulated && " (simulated data)"}
            </option>
          ))}
        </select>
      </label>
      <label class="field">
        Model
        <select
          value={selected?.name ?? ""}
          disabled={models.length === 0}
          onChange={(event) => selectModel(event.currentTarget.value)}
        >
          {!selected && <option value="">{models.length > 0 ? "Choose a model" : "No saved model"}</option>}
          {models.map(({ name, model, vectors, section, year }) => (
            <option value={name}>
              {model} on {vectors} of {section}, {year}
            </option>
          ))}
        </select>
      </label>
    </>
  );
}

export function ModelChoice({
  run,
  models,
  selected,
  onFiles,
}: RunModels & { onFiles: (files: Map<string, File>) => void }): JSX.Element {
  const { file, ...runChoice } = modelChoice.value;
  if (file) {
    return (
      <div class="spread">
        <strong>{file.name}</strong>
        <button onClick={() => (modelChoice.value = runChoice)}>Use another model</button>
      </div>
    );
  }
  return (
    <>
      <div class="model-choice">
        {run ? (
          <RunModelFields {...{ run, models, selected }} />
        ) : (
          <p class="soft">
            There is no saved model yet. Run a study or open a model file; without one you see the sections only.
          </p>
        )}
        <FileButton mode="file" accept=".tenkay" onFiles={onFiles}>
          Open a model file
        </FileButton>
      </div>
      {run && models && !selected && (
        <Notice
          kind="note"
          text={`The run has no saved copy of ${runChoice.key?.model ?? "any model"}. Measures of change and external scores or vectors cannot score a new filing.`}
        />
      )}
    </>
  );
}
