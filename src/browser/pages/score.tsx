import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { formatDay } from "../../util/calendar.ts";
import type { CovariateValues } from "../../study/scoring/covariates.ts";
import { withEngine } from "../engine/engine.ts";
import { selectScoringInput } from "../files/scoring-input.ts";
import { describeError } from "../state/describe-error.ts";
import { modelChoice } from "../state/model-choice.ts";
import { Busy } from "../ui/busy.tsx";
import { DropZone } from "../ui/drop-zone.tsx";
import { FileButton } from "../ui/file-button.tsx";
import { Notice } from "../ui/notice.tsx";
import { CovariateForm } from "../ui/score/covariate-form.tsx";
import { ScoreExplanation } from "../ui/score/explanation.tsx";
import { ModelChoice, useRunModels } from "../ui/score/model-choice.tsx";
import { Sections } from "../ui/score/sections.tsx";
import { useAsync } from "../ui/use-async.ts";

interface ResultProps {
  filing: File;
  model?: { name: string; content: Blob };
  /** Model files of earlier releases do not record this. */
  isSimulated?: boolean;
}

function FilingResult({ filing, model, isSimulated }: ResultProps): JSX.Element {
  const [covariates, setCovariates] = useState<CovariateValues | undefined>(undefined);
  useEffect(() => setCovariates(undefined), [filing, model?.content]);
  const { value, errorMessage } = useAsync(
    (signal) => {
      const modelFile = model && new File([model.content], model.name);
      const files = new Map([[filing.name, filing]]);
      return withEngine((engine) => engine.analyzeFiling(filing.name, modelFile, covariates), { files, signal });
    },
    [filing, model?.content, covariates],
  );
  if (errorMessage) return <Notice kind="error" text={errorMessage} />;
  if (!value) return <Busy text={`Reading ${filing.name}`} />;
  const { company, form, cik, filed } = value.header;
  const facts = [form, cik && `CIK ${cik}`, filed && `filed ${formatDay(filed)}`, company && filing.name];
  return (
    <>
      <section class="card stack" aria-label="Score">
        <div>
          <h2>{company ?? filing.name}</h2>
          <p class="soft">{facts.filter(Boolean).join(" · ")}</p>
        </div>
        {value.errorMessage && <Notice kind="error" text={value.errorMessage} />}
        {value.isSection && (
          <Notice kind="note" text="This is not a complete filing, so all of it was scored as the model's section." />
        )}
        {!!value.covariateNames?.length && (
          <CovariateForm names={value.covariateNames} values={covariates} onSubmit={setCovariates} />
        )}
        {value.scored && (
          <ScoreExplanation scored={{ ...value.scored, simulated: value.scored.simulated ?? isSimulated }} />
        )}
      </section>
      <Sections items={value.items} />
    </>
  );
}

export function ScorePage({ runId }: { runId?: string }): JSX.Element {
  const [filing, setFiling] = useState<File | undefined>(undefined);
  const [errorMessage, setErrorMessage] = useState<string | undefined>(undefined);
  const runModels = useRunModels(runId);
  const { file } = modelChoice.value;
  const readSelection = async (selection: Map<string, File> | Promise<Map<string, File>>): Promise<void> => {
    setErrorMessage(undefined);
    const input = await selectScoringInput([...(await selection).values()]);
    if (input.model) modelChoice.value = { ...modelChoice.value, file: input.model };
    if (input.filing) setFiling(input.filing);
  };
  // The previous filing's score is removed, since it could be mistaken for that of the rejected files.
  const acceptFiles = (selection: Parameters<typeof readSelection>[0]): void =>
    void readSelection(selection).catch(
      (error: unknown) => (setFiling(undefined), setErrorMessage(describeError(error))),
    );
  return (
    <div class="page">
      <header>
        <h1>Score a filing</h1>
        <p class="soft">See the sections of a new 10-K or 10-Q, and where a saved model ranks it and why.</p>
      </header>
      <section class="card stack">
        <ModelChoice {...runModels} onFiles={acceptFiles} />
        <DropZone
          title="Drop one 10-K or 10-Q"
          hint="HTML, text or a full EDGAR submission, which may be zipped or gzipped."
          isCompact={!!filing}
          onFiles={acceptFiles}
        >
          <FileButton mode="file" onFiles={acceptFiles}>
            Choose a filing
          </FileButton>
        </DropZone>
        {errorMessage && <Notice kind="error" text={errorMessage} />}
      </section>
      {filing && runModels.models && (
        <FilingResult
          filing={filing}
          model={file ? { name: file.name, content: file } : runModels.selected}
          isSimulated={!file && runModels.run?.settings.simulated}
        />
      )}
    </div>
  );
}
