// Runs the code samples of a Markdown page in order, in one temporary directory, as a reader would.
import { marked } from "marked";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { parse } from "yaml";
import { generateDemoFiles } from "#src/study/demo/index.ts";
import { validateStudy } from "#src/study/file/parse.ts";
import { studySchema } from "#src/study/file/schema.ts";
import { CLI } from "./cli.js";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));

const TIMEOUT_MS = 120_000;
const PYTHON = process.env.PYTHON ?? "python3";
/** Setting up the checkout is what CI itself does, before any test. */
const SETUP_LINE = /^\s*(npm |git clone |cd tenkay\s*(#|&&|$)).*$/gm;
const FETCH_COMMAND = /\b(tenkay|cli\.js)\s+fetch\b/;
const { scripts } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

/** The Markdown tokens of one type, such as "code" or "link", at any depth. */
export function findTokens(page, type) {
  const tokens = [];
  marked.walkTokens(marked.lexer(readFileSync(join(ROOT, page), "utf8")), (token) => {
    if (token.type === type) tokens.push(token);
  });
  return tokens;
}

function writeFile(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

let demo;

/** Returns a temporary directory in which tenkay is installed. */
function createSampleDirectory(t, needsDemo) {
  const directory = mkdtempSync(join(tmpdir(), "tenkay-docs-"));
  t.teardown(() => rmSync(directory, { recursive: true, force: true }));
  mkdirSync(join(directory, "node_modules/.bin"), { recursive: true });
  symlinkSync(ROOT, join(directory, "node_modules/tenkay"));
  symlinkSync(CLI, join(directory, "node_modules/.bin/tenkay"));
  for (const [name, content] of needsDemo ? Object.entries((demo ??= generateDemoFiles())) : []) {
    writeFile(join(directory, "tenkay-demo", name), content);
  }
  return directory;
}

/**
 * Returns a function that resolves to the command's standard output. Background processes are stopped when the page's
 * test ends.
 */
async function runCommand({ t, directory, env }, command, ...args) {
  const child = spawn(command, args, { cwd: directory, env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const stop = () => {
    try {
      process.kill(-child.pid);
    } catch {
      // The process group has already exited.
    }
  };
  const timer = setTimeout(stop, TIMEOUT_MS);
  t.teardown(stop);
  const output = Promise.all([text(child.stdout), text(child.stderr)]);
  const [status, signal] = await once(child, "exit");
  clearTimeout(timer);
  if (status === 0) return async () => (await output)[0];
  stop();
  throw new Error(`It ended with ${status ?? signal}:\n${(await output)[1]}`);
}

/** The tests install neither of these programs, and the docs say that their samples are not run. */
const UNTESTED_LANGUAGES = ["text", "r", "stata"];

/** Returns the reason to skip a sample in `language`, or false. */
function getSkipReason(language) {
  if (language !== "python" || process.env.CI) return false;
  const { status } = spawnSync(PYTHON, ["-c", "import pandas, statsmodels"]);
  return status !== 0 && "needs python3, or $PYTHON, with pandas and statsmodels";
}

const RUNNERS = {
  python: (code, context) => runCommand(context, PYTHON, "-c", code),

  /** Each `// → text` is a line that the sample must print. */
  async js(code, context) {
    const stdout = await runCommand(context, process.execPath, "--input-type=module", "--eval", code);
    const printed = (await stdout()).split("\n");
    for (const [, line] of code.matchAll(/\/\/ → (.*)/g)) {
      if (!printed.includes(line)) throw new Error(`It did not print "${line}", but:\n${printed.join("\n")}`);
    }
  },

  async sh(code, context) {
    for (const [, name] of code.matchAll(/\bnpm run (?:-\S+ )*([\w:-]+)/g)) {
      if (!(name in scripts)) throw new Error(`package.json has no script "${name}".`);
    }
    await runCommand(context, "bash", "-e", "-o", "pipefail", "-c", code.replace(SETUP_LINE, ""));
  },

  /** A whole study, or some of a study's keys. A first line such as `# study.yaml` saves it under that name. */
  yaml(code, { directory }) {
    const study = parse(code);
    if (study.data?.filings && study.data.returns) validateStudy(study, (path) => path.join("."));
    else studySchema.parse({ ...study, data: { filings: "filings.csv", returns: "returns.csv", ...study.data } });
    const name = /^# (\S+\.ya?ml)\s*\n/.exec(code)?.[1];
    if (name) writeFile(join(directory, name), `${code}\n`);
  },

  json: (code) => JSON.parse(code),
};

/**
 * Adds an assertion to `t` for each sample of `page`, a path from the repository root, and returns the working
 * directory. It starts with the demo's files in tenkay-demo/, if a sample names that. Options:
 * - `env`: additional environment variables.
 * - `rewrite(code)`: changes a sample before it runs, for example to point it at a local server.
 * - `prepare(directory)`: adds the files that the page assumes.
 * - `hasLocalEdgar`: allows `tenkay fetch`. The caller must have pointed it at a local server.
 */
export async function runSamples(t, page, { env, rewrite = (code) => code, prepare, hasLocalEdgar } = {}) {
  const samples = findTokens(page, "code").filter(({ lang }) => !UNTESTED_LANGUAGES.includes(lang));
  const needsDemo = samples.some(({ text: code }) => code.includes("tenkay-demo"));
  const directory = createSampleDirectory(t, needsDemo);
  await prepare?.(directory);
  const environment = {
    ...process.env,
    PATH: [join(directory, "node_modules/.bin"), process.env.PATH].join(delimiter),
    NODE_OPTIONS: "",
    TENKAY_CACHE: join(directory, ".cache"),
    npm_config_offline: "true",
    ...env,
  };
  for (const [index, { lang, text: code }] of samples.entries()) {
    const runSample = async () => {
      if (!Object.hasOwn(RUNNERS, lang ?? "")) throw new Error(`Mark it as text, ${Object.keys(RUNNERS).join(", ")}.`);
      if (FETCH_COMMAND.test(code) && !hasLocalEdgar)
        throw new Error("It would download. Move it to docs/downloads.md.");
      await RUNNERS[lang](rewrite(code), { t, directory, env: environment });
    };
    const [name, skip] = [`${page}, sample ${index + 1}: ${code.split("\n")[0]}`, getSkipReason(lang)];
    if (skip) t.pass(name, { skip });
    else await t.resolves(runSample(), name);
  }
  return directory;
}
