import { readdirSync, readFileSync } from "node:fs";

/** A package without a licence file names its licence and its author in package.json. */
function readLicence(directory) {
  const file = readdirSync(directory).find((name) => /^licen[cs]e/i.test(name));
  if (file) return readFileSync(`${directory}/${file}`, "utf8");
  const { license, author } = JSON.parse(readFileSync(`${directory}/package.json`, "utf8"));
  return `${license}, by ${author?.name ?? author ?? "its authors"}\n`;
}

/** The licences of the packages whose code is in some bundles. Takes esbuild's metafiles. */
export function collectLicences(metafiles) {
  const inputs = metafiles.flatMap(({ outputs }) =>
    Object.values(outputs).flatMap(({ inputs }) => Object.entries(inputs)),
  );
  const used = inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0);
  const directories = new Set(used.flatMap(([path]) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const texts = [...directories]
    .sort()
    .map((directory) => `${directory.split("node_modules/").at(-1)}\n${readLicence(directory)}`);
  // An HTML parser turns CR LF into LF, which would change an inline script's hash.
  return texts.join("\n").replaceAll("\r", "");
}

/** The same for one bundle, as a comment. */
export function formatLicenceComment(metafile) {
  return `/*! This script includes the following packages.\n\n${collectLicences([metafile])}*/\n`;
}
