// Compiles assembly/ for plain and for shared memory, and embeds both binaries in a JavaScript module.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { hashFiles, listFiles } from "./source-hash.js";

const BINARIES_PATH = "build/binaries.js";

async function compile(target) {
  const asc = spawn(process.execPath, ["node_modules/assemblyscript/bin/asc.js", "--target", target], {
    stdio: "inherit",
  });
  const [status] = await once(asc, "exit");
  if (status !== 0) process.exit(1);
}

export async function buildCore() {
  const stamp = `// ${hashFiles(["asconfig.json", ...listFiles("assembly", /\.ts$/)])}\n`;
  if (existsSync(BINARIES_PATH) && readFileSync(BINARIES_PATH, "utf8").startsWith(stamp)) return;
  await Promise.all([compile("plain"), compile("shared")]);
  const renderConstant = (name, path) => `export const ${name} = "${readFileSync(path, "base64")}";\n`;
  writeFileSync("build/binaries.d.ts", "export const plain: string;\nexport const shared: string;\n");
  writeFileSync(
    BINARIES_PATH,
    stamp + renderConstant("plain", "build/core.wasm") + renderConstant("shared", "build/core.shared.wasm"),
  );
}
