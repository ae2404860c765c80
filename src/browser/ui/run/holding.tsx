import type { JSX } from "preact";
import { TenkayError } from "../../../util/errors.ts";
import type { HoldingMessage } from "../../../report/index.ts";
import { isSameModel } from "../../../report/labels.ts";
import { withEngine } from "../../engine/engine.ts";
import { buildFilingKey } from "../../engine/filing-key.ts";
import type { StoredRun } from "../../state/database.ts";
import { loadRunPart } from "../../state/runs.ts";
import type { HoldingText } from "../../workers/scoring.ts";
import { Busy } from "../busy.tsx";
import { Dialog } from "../dialog.tsx";
import { Notice } from "../notice.tsx";
import { ScoreExplanation } from "../score/explanation.tsx";
import { useAsync } from "../use-async.ts";

const NO_MODEL_NOTE =
  "No passage is marked, because the run has no saved model that scores this holding from its text alone. " +
  'Unless it uses covariates, external data or a measure of change, set "Save models" to all and run again.';

async function loadHolding(
  run: StoredRun,
  holding: HoldingMessage,
  signal: AbortSignal,
): Promise<{ company?: string; section: HoldingText }> {
  const filing = (await loadRunPart(run.id, "filings"))?.get(buildFilingKey(holding));
  if (!filing)
    throw new TenkayError("This filing was not saved with the run. Run the study again, and wait until it is saved.");
  const model = (await loadRunPart(run.id, "models"))?.find(
    (saved) => isSameModel(saved, holding) && saved.year === holding.year,
  );
  const file = model && new File([model.content], model.name);
  return {
    company: filing.company,
    section: await withEngine((engine) => engine.explainHolding(filing, file), { signal }),
  };
}

export function HoldingDialog({
  run,
  holding,
  onClose,
}: {
  run: StoredRun;
  holding: HoldingMessage;
  onClose: () => void;
}): JSX.Element {
  const { value, errorMessage } = useAsync((signal) => loadHolding(run, holding, signal), [holding]);
  const { cik, filed, entry } = holding;
  return (
    <Dialog
      title={value?.company || `CIK ${cik}`}
      subtitle={`CIK ${cik} · filed ${filed} · entered ${entry}`}
      onClose={onClose}
    >
      {errorMessage && <Notice kind="error" text={errorMessage} />}
      {!value && !errorMessage && <Busy text="Reading the filing" />}
      {value && "score" in value.section && <ScoreExplanation scored={value.section} />}
      {value && !("score" in value.section) && (
        <div class="stack">
          <Notice kind="note" text={NO_MODEL_NOTE} />
          <article class="filing" tabIndex={0}>
            {value.section.text}
          </article>
        </div>
      )}
    </Dialog>
  );
}
