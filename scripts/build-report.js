// Bundles the script and the style that every report inlines, with their hashes for the content security policy.
import { build } from "esbuild";
import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { formatLicenceComment } from "./licences.js";

const bundle = (entry) =>
  build({ entryPoints: [entry], bundle: true, minify: true, write: false, metafile: true, target: "es2025" });

const toHashSource = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

export async function buildReport() {
  const [code, sheet] = await Promise.all(["src/report/page/main.ts", "src/report/page/style/index.css"].map(bundle));
  const script = formatLicenceComment(code.metafile) + code.outputFiles[0].text;
  const style = sheet.outputFiles[0].text;
  const assets = Object.entries({ script, style, scriptHash: toHashSource(script), styleHash: toHashSource(style) });
  const renderModule = (line) =>
    assets.map(([name, text]) => `export const ${line(name, JSON.stringify(text))};\n`).join("");
  writeFileSync(
    "build/report-assets.js",
    renderModule((name, text) => `${name} = ${text}`),
  );
  writeFileSync(
    "build/report-assets.d.ts",
    renderModule((name) => `${name}: string`),
  );
}
