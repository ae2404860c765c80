// Bundles the library into dist/library: an entry for Node and one for browsers, which share all else.
import { build } from "esbuild";
import { relative, resolve } from "node:path";

/**
 * esbuild makes a chunk for each set of lazy modules that share code, and Node takes a millisecond to load each.
 * If every lazy module also imports the library, all that the library needs at once falls into one chunk.
 */
const oneEagerChunk = {
  name: "one-eager-chunk",
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
      if (kind !== "dynamic-import" || /\bnode_modules\b/.test(relative(".", resolveDir))) return undefined;
      return { namespace: "lazy", path: `./${relative(".", resolve(resolveDir, path)).replaceAll("\\", "/")}` };
    });
    bundler.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: `import "./src/api/index.ts"; export * from "${path}";`,
      resolveDir: ".",
    }));
  },
};

export function buildLibrary(common) {
  return build({
    ...common,
    entryPoints: { node: "src/node/library/index.ts", browser: "src/browser/library.ts" },
    outdir: "dist/library",
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    external: ["node:*"],
    plugins: [oneEagerChunk, ...common.plugins],
  });
}
