import { getBaseName } from "../files/dropped-files.ts";

/** Ample time for a browser to start the download. */
const REVOKE_DELAY_MS = 60_000;

export function download(name: string, content: Blob): void {
  // With a generic MIME type, the browser adds no extension and never renders the file on this origin.
  const href = URL.createObjectURL(content.slice(0, content.size, "application/octet-stream"));
  Object.assign(document.createElement("a"), { href, download: getBaseName(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_DELAY_MS);
}
