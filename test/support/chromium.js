import { findProgram } from "./programs.js";

const executablePath = findProgram("chromium", "chromium-browser", "google-chrome");

const SKIP_REASON = "needs chromium on PATH";

/** Options for a test that needs a browser. In CI a missing one fails the test. */
export const needsChromium = { skip: !executablePath && !process.env.CI && SKIP_REASON };

/** Resolves to Playwright's `Browser`, which makes no connections of its own. The caller closes it. */
export async function launchChromium({ args = [], ...options } = {}) {
  if (!executablePath) throw new Error(`This test ${SKIP_REASON}.`);
  const { chromium } = await import("playwright-core");
  const offlineFlags = ["gpu", "quic", "background-networking", "component-update", "sync"].map(
    (name) => `--disable-${name}`,
  );
  return chromium.launch({ executablePath, args: [...offlineFlags, "--no-first-run", ...args], ...options });
}
