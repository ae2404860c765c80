// Checks docs/wasm.md against the shipped module.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import t from "tap";
import { listFiles } from "../../scripts/source-hash.js";
import { assertAbove } from "../support/assertions.js";
import { ROOT } from "../support/doc-samples.js";

const readText = (path) => readFileSync(resolve(ROOT, path), "utf8");
const [, stable, others] = readText("docs/wasm.md").split(/^## (?:Stable|Other) exports$/m);
const signatures = new Map(
  [...stable.matchAll(/^\| `((\w+)\(.*?)`/gm)].map(([, signature, name]) => [name, signature]),
);
const module = new WebAssembly.Module(readFileSync(new URL(import.meta.resolve("tenkay/core.wasm"))));

await t.test("docs/wasm.md lists exactly the module's exports", async (t) => {
  const documented = [...signatures.keys(), ...Array.from(others.matchAll(/`([a-z]\w+)`/g), ([, name]) => name)];
  const exported = WebAssembly.Module.exports(module).map(({ name }) => name);
  const findMissing = (names, list) => names.filter((name) => !list.includes(name) && !name.startsWith("__"));
  t.same(findMissing(exported, documented), [], "every export is documented");
  t.same(findMissing(documented, exported), [], "every documented name is exported");
  t.same(WebAssembly.Module.imports(module), [{ module: "env", name: "memory", kind: "memory" }]);
});

await t.test("stable exports have the documented signatures", async (t) => {
  const source = listFiles("assembly", /\.ts$/).map(readText).join("\n");
  assertAbove(t, signatures.size, 20);
  for (const [name, signature] of signatures) {
    const [, list, result] = new RegExp(`^export function ${name}\\(([^)]*)\\): (\\w+)`, "m").exec(source);
    const parameters = Array.from(list.matchAll(/(\w+): (\w+)/g), ([declaration, key, type]) =>
      type === "f64" ? declaration : key,
    );
    const returnType = { void: "", f64: ": f64" }[result] ?? ": i32";
    t.equal(`${name}(${parameters.join(", ")})${returnType}`, signature, `${name}: a change needs a new abiVersion`);
  }
});
