import type { JSX } from "preact";
import type { StoredRun } from "../../state/database.ts";
import { describeError } from "../../state/describe-error.ts";
import { getRunName, renameRun } from "../../state/runs.ts";

export function RenameButton({ run }: { run: StoredRun }): JSX.Element {
  const requestName = (): void => {
    const name = prompt("The name of this run", getRunName(run))?.trim();
    if (name) renameRun(run, name).catch((error: unknown) => alert(`The name was not saved. ${describeError(error)}`));
  };
  return (
    <button aria-label={`Rename ${getRunName(run)}`} onClick={requestName}>
      Rename
    </button>
  );
}
