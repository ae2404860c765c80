// Shared by every suite: the peers' environment, scratch directories and timing.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const PEER_ENVIRONMENT = join(homedir(), ".cache", "tenkay-peers");
const PACKAGES =
  "python=3.12 scikit-learn scikit-learn-intelex statsmodels gensim pandas polars pyarrow openpyxl xlsxwriter pyyaml edgartools pytz pyrate-limiter<4";

export { CLI } from "../test/support/cli.js";
export { resolveSharedPath } from "../test/support/shared.js";

export const PYTHON = join(PEER_ENVIRONMENT, "bin", "python");

export const resolvePeerScript = (script) => fileURLToPath(new URL(`peers/${script}`, import.meta.url));

export function installPeers() {
  const isInstalled = (module) => existsSync(join(PEER_ENVIRONMENT, "lib/python3.12/site-packages", module));
  if (["edgar", "polars", "openpyxl"].every(isInstalled)) return;
  const subcommand = existsSync(PYTHON) ? "install" : "create";
  execFileSync("micromamba", [subcommand, "-y", "-p", PEER_ENVIRONMENT, "-c", "conda-forge", ...PACKAGES.split(" ")], {
    stdio: ["ignore", 2, 2],
  });
}

/** Runs a script of bench/peers and returns what it printed. */
export function runPython(script, ...args) {
  return execFileSync(PYTHON, [resolvePeerScript(script), ...args.map(String)], {
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
}

/** Returns a directory for generated inputs, which is kept between runs. */
export function getScratchDirectory(name) {
  const directory = join(tmpdir(), "tenkay-bench", name);
  mkdirSync(directory, { recursive: true });
  return directory;
}

/** The shortest wall time of `repeats` calls, in seconds, and the last call's result. */
export async function timeFastest(callback, repeats = 3) {
  let seconds = Infinity;
  let result;
  for (let repeat = 0; repeat < repeats; repeat++) {
    const start = performance.now();
    result = await callback();
    seconds = Math.min(seconds, (performance.now() - start) / 1000);
  }
  return { seconds, result };
}

/** Wall time, peak resident memory and output of a whole command. */
export function measureCommand(command, ...args) {
  return JSON.parse(runPython("time_command.py", command, ...args));
}
