import type { JSX } from "preact";
import { formatDiagnostics } from "../../../io/diagnostic.ts";
import { formatCell } from "../../../report/format.ts";
import { formatCount } from "../../../report/labels.ts";
import { check, isPrefetching, startStudyJob } from "../../state/check.ts";
import { isRunning } from "../../state/job.ts";
import { editorView, study, studyData, studySources } from "../../state/design.ts";
import { dataProfile } from "../../state/scan.ts";
import type { CheckedStudy } from "../../workers/check.ts";
import { Busy } from "../busy.tsx";
import { studyIssues } from "../form/issues.ts";
import { formatKeyLabel } from "../form/labels.ts";
import { toFormMessage } from "../form/messages.ts";
import { Icon } from "../icon.tsx";
import { Notice } from "../notice.tsx";
import { formatDuration, formatByteSize } from "../format.ts";
import { ResourceFields } from "./resource-fields.tsx";

function EstimateSummary({ result: { estimate } }: { result: CheckedStudy }): JSX.Element {
  const figures = {
    Models: formatCell(estimate.modelCount, "integer"),
    Fits: formatCell(estimate.fitCount, "integer"),
    Time: `~${formatDuration(estimate.seconds)}`,
    Memory: `~${formatByteSize(estimate.bytes)}`,
  };
  return (
    <dl class="figures">
      {Object.entries(figures).map(([label, figure]) => (
        <div>
          <dt>{label}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

/** A file's own warnings are shown in its row, and only counted here. */
function Warnings({ result: { inputs, warnings } }: { result: CheckedStudy }): JSX.Element | null {
  if (warnings.length === 0) return null;
  const fileWarnings = formatDiagnostics(inputs.flatMap((input) => input.warnings));
  const lines = warnings.filter((text) => !fileWarnings.includes(text)).map(toFormMessage);
  if (fileWarnings.length > 0) lines.push(`See ${formatCount(fileWarnings.length, "warning")} under Files.`);
  return <Notice kind="warning" text={lines.join("\n")} />;
}

/** The YAML view shows the command's message, with its line numbers. */
function describeFailure(errorMessage: string): string {
  if (editorView.value === "YAML" || !studyData.value) return errorMessage;
  const messages = new Set(studyIssues.value.map(({ message }) => message));
  return [...messages].join("\n") || toFormMessage(errorMessage);
}

function RejectedOutcomes(): JSX.Element | null {
  const rejections = Object.entries(dataProfile.value.rejectedOutcomes);
  if (rejections.length === 0 || study.value?.isEdited || !study.value?.isDraft) return null;
  return (
    <details>
      <summary>Why the draft predicts {study.value.suggested.outcome as string}</summary>
      {rejections.map(([outcome, reason = ""]) => (
        <p class="soft">
          <strong>{formatKeyLabel(outcome)}:</strong> {toFormMessage(reason)}
        </p>
      ))}
    </details>
  );
}

export function RunPanel(): JSX.Element {
  const { status, result, errorMessage } = check.value;
  const missingRoles = studySources.value.flatMap(({ role, entry }) =>
    entry === undefined && study.value?.isDraft ? role : [],
  );
  const missing = [...new Set(missingRoles)].join(" and ");
  return (
    <aside class="card stack side" aria-label="Run">
      {status === "checking" && <Busy text="Checking the study" />}
      {status === "ready" && (
        <p class="ready" role="status">
          <Icon name="done" />
          Ready to run
          {isPrefetching.value && <span class="spinner" role="img" aria-label="Reading the filings ahead" />}
        </p>
      )}
      {errorMessage && missing && (
        <Notice kind="warning" title={`Add your ${missing}`} text="Drop them anywhere on this page." />
      )}
      {errorMessage && !missing && (
        <Notice kind="error" title="Correct this before you run" text={describeFailure(errorMessage)} />
      )}
      {result && <EstimateSummary result={result} />}
      <button class="primary large" disabled={status === "failed" || isRunning.value} onClick={startStudyJob}>
        <Icon name="play" />
        {isRunning.value ? "Another run is in progress" : "Run the study"}
      </button>
      {result && <Warnings result={result} />}
      <RejectedOutcomes />
      <ResourceFields />
    </aside>
  );
}
