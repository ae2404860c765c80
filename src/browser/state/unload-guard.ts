import { isRunning } from "./job.ts";
import { panelState } from "./panel.ts";
import { unsavedRuns } from "./runs.ts";
import { isWorkspaceStored } from "./saved-workspace.ts";

export function installUnloadGuard(): void {
  addEventListener("beforeunload", (event) => {
    if (isRunning.value || panelState.value.progress || unsavedRuns.value.size > 0 || !isWorkspaceStored.value)
      event.preventDefault();
  });
}
