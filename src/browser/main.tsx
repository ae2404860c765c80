import { render } from "preact";
import { watchStudy, watchDocuments } from "./state/check.ts";
import { updateDraft } from "./state/design.ts";
import { watchPanelInputs } from "./state/panel.ts";
import { persistWorkspace } from "./state/saved-workspace.ts";
import { installUnloadGuard } from "./state/unload-guard.ts";
import { refreshRuns } from "./state/runs.ts";
import { watchFiles } from "./state/scan.ts";
import { App } from "./ui/app.tsx";
import { Notice } from "./ui/notice.tsx";

const root = document.getElementById("app") as HTMLElement;

// By default, a file dropped outside a drop zone would replace the page.
for (const type of ["dragover", "drop"] as const)
  addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());

if (isSecureContext) {
  await persistWorkspace();
  watchFiles(updateDraft);
  watchPanelInputs();
  watchStudy();
  watchDocuments();
  installUnloadGuard();
  void refreshRuns();
  // Another tab may have saved or deleted a run.
  document.addEventListener("visibilitychange", () => void refreshRuns());
  render(<App />, root);
} else {
  const text = "Browsers disable hashing and storage on plain HTTP pages. Serve the app over HTTPS, or from localhost.";
  render(<Notice kind="error" title="tenkay needs a secure address" text={text} />, root);
}
