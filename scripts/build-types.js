// Bundles the library's type declarations into one file, which needs no other package.
import { copyFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { hashFiles, listFiles } from "./source-hash.js";

const OUTPUT_DIRECTORY = "build/types";
const BUNDLE_PATH = "build/index.d.ts";

async function emitDeclarations() {
  const { default: ts } = await import("typescript");
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ".");
  // Checking is the job of `npm run typecheck`.
  const emitting = { noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true, stripInternal: true };
  ts.createProgram(["src/node/library/index.ts"], {
    ...options,
    ...emitting,
    types: [],
    outDir: OUTPUT_DIRECTORY,
  }).emit();
}

/** In the source, zod infers this type. Spelt out, it also shows each key's description in an editor. */
async function emitStudyFileDeclaration() {
  const { compile } = await import("json-schema-to-typescript");
  const { buildStudyJsonSchema } = await import("#src/study/file/schema.ts");
  const options = { bannerComment: "", ignoreMinAndMaxItems: true };
  const declaration = await compile({ ...buildStudyJsonSchema(), title: "StudyFile" }, "", options);
  writeFileSync(`${OUTPUT_DIRECTORY}/study/file/schema.d.ts`, declaration);
}

async function bundleDeclarations(banner) {
  const [{ rollup }, { dts }] = await Promise.all([import("rollup"), import("rollup-plugin-dts")]);
  const input = `${OUTPUT_DIRECTORY}/node/library/index.d.ts`;
  const bundle = await rollup({ input, plugins: [dts()], external: /^#/, treeshake: { moduleSideEffects: false } });
  const { output } = await bundle.generate({});
  writeFileSync(BUNDLE_PATH, banner + output[0].code);
}

const stamp = `// ${hashFiles(["scripts/build-types.js", ...listFiles("src", /\.ts$/)])}\n`;
if (!existsSync(BUNDLE_PATH) || !readFileSync(BUNDLE_PATH, "utf8").startsWith(stamp)) {
  rmSync(OUTPUT_DIRECTORY, { recursive: true, force: true });
  await emitDeclarations();
  await emitStudyFileDeclaration();
  await bundleDeclarations(stamp);
}
copyFileSync(BUNDLE_PATH, "dist/library/index.d.ts");
