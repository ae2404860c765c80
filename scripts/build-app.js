// Bundles the web app into dist/app: one flat directory of static files, which works from any path of any host.
import { build } from "esbuild";
import { writeFileSync } from "node:fs";
import { formatLicenceComment } from "./licences.js";

export async function buildApp(common) {
  const { metafile } = await build({
    ...common,
    entryPoints: {
      index: "src/browser/index.html",
      frame: "src/browser/frame.html",
      icon: "src/browser/icon.svg",
      style: "src/browser/style/index.css",
      main: "src/browser/main.tsx",
      coordinator: "src/browser/workers/coordinator.ts",
      task: "src/browser/workers/task.ts",
      helper: "src/browser/workers/helper.ts",
    },
    loader: { ".html": "copy", ".svg": "copy" },
    outdir: "dist/app",
    bundle: true,
    splitting: true,
    minify: true,
    metafile: true,
  });
  writeFileSync("dist/app/licences.txt", formatLicenceComment(metafile));
}
