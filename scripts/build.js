import { build } from "esbuild";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { buildApp } from "./build-app.js";
import { buildCore } from "./build-core.js";
import { buildLibrary } from "./build-library.js";
import { buildReport } from "./build-report.js";
import { lexiconAsJson } from "./lexicon-as-json.js";
import { collectLicences } from "./licences.js";
import { hashFiles, hashSources, isBuildCurrent, listFiles, STAMP_PATH } from "./source-hash.js";

const PROGRAMS = {
  cli: "src/node/cli/main.ts",
  worker: "src/node/worker.ts",
  helper: "src/node/thread-pool-worker.ts",
  "hash-worker": "src/node/hash-worker.ts",
  "extract-worker": "src/node/extract/worker.ts",
  "score-worker": "src/node/scoring/worker.ts",
};

if (isBuildCurrent()) process.exit();
const sourceHash = hashSources();
rmSync(STAMP_PATH, { force: true });

await buildCore();
await buildReport();

const sources = listFiles("src", /(?<!\.d)\.tsx?$/);
const version = JSON.parse(readFileSync("package.json", "utf8")).version;
const digest = hashFiles(["build/core.wasm", ...sources]).slice(0, 16);
writeFileSync("build/build-info.js", `export const VERSION = "${version}";\nexport const BUILD = "${digest}";\n`);
writeFileSync("build/build-info.d.ts", "export const VERSION: string;\nexport const BUILD: string;\n");
const common = {
  format: "esm",
  target: "es2025",
  logLevel: "warning",
  metafile: true,
  plugins: [lexiconAsJson],
};

rmSync("dist", { recursive: true, force: true });

// The app keeps its licences in its own directory.
const [, ...bundles] = await Promise.all([
  buildApp(common),
  // The command bundles its packages: resolving them file by file would double its start-up.
  // Built together, the programs would share code, and each would load it as dozens of small files.
  ...Object.entries(PROGRAMS).map(([name, entry]) =>
    build({
      ...common,
      entryPoints: { [name]: entry },
      outdir: "dist",
      chunkNames: `chunks/${name}/[name]-[hash]`,
      platform: "node",
      bundle: true,
      splitting: true,
      minifyWhitespace: true,
      minifySyntax: true,
      lineLimit: 200,
      external: ["bullmq", "ioredis"],
      banner: {
        js: 'import { createRequire as requireAt } from "node:module"; const require = requireAt(import.meta.url);',
      },
    }),
  ),
  buildLibrary(common),
]);

copyFileSync("build/core.wasm", "dist/core.wasm");
writeFileSync("dist/LICENCES.txt", collectLicences(bundles.map(({ metafile }) => metafile)));
writeFileSync(STAMP_PATH, sourceHash);
