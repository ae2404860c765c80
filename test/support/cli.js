import { execFile, execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import processOnSpawn from "process-on-spawn";
import { isBuildCurrent, ROOT } from "../../scripts/source-hash.js";

// tap would put its hooks back into every child, where they slow the start and catch signals.
processOnSpawn.removeAllListeners();

// A test file that runs alone must not test a stale bundle.
if (!isBuildCurrent()) execFileSync(process.execPath, ["scripts/build.js"], { cwd: ROOT, stdio: "inherit" });

export const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

/** Runs the built command as a user would. Resolves to `{ status, stdout, stderr }`, whatever the status. */
export function runTenkay(args, { env, ...options } = {}) {
  const settings = { maxBuffer: 1 << 30, env: { ...process.env, NODE_OPTIONS: "", ...env }, ...options };
  return new Promise((resolve) => {
    execFile(process.execPath, [CLI, ...args], settings, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}
