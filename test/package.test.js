// The package as `npm pack` makes it, in a project outside the checkout that has no other package.
import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import t from "tap";
import { launchChromium, needsChromium } from "./support/chromium.js";
import { ROOT } from "./support/doc-samples.js";
import { createProblem } from "./support/problems.js";
import { createTempDirectory, generateSmallMarket, formatStudyFile, readCsvFiles } from "./support/studies.js";
import { assertAbove, assertBelow } from "./support/assertions.js";

const MODELS = "LinearSvm, LogisticRegression, NaiveBayes, RankSvm, RbfSvm, Svr, ThreeClassSvm";
const STUDY = formatStudyFile({
  sections: ["mda"],
  outcome: "return",
  schedule: { form: "annual", month: 3, trainYears: 1 },
  text: { words: "lemma" },
  vectors: ["atn-1+meta"],
  models: ["svr"],
  checks: { placebos: 20 },
});
const market = generateSmallMarket({ firms: 30, years: 4 });

const project = createTempDirectory({
  ...market,
  "package.json": '{ "type": "module" }',
  "study.yaml": STUDY,
  "problem.js": readFileSync(join(ROOT, "test/support/problems.js")),
});

/** The timeout fails a process that a leftover worker keeps alive. */
function run(command, ...args) {
  const env = { ...process.env, NODE_OPTIONS: "", npm_config_update_notifier: "false" };
  return execFileSync(command, args, { cwd: project, env, encoding: "utf8", stdio: "pipe", timeout: 120_000 });
}

const evaluate = (code) => run(process.execPath, "--expose-gc", "--input-type=module", "--eval", code).trimEnd();

/** Packs a copy without scripts, so that "prepare" cannot write to dist/ while other tests read it. */
function install() {
  execFileSync(process.execPath, ["scripts/build-types.js"], { cwd: ROOT });
  const manifest = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const copy = createTempDirectory({ "package.json": JSON.stringify({ ...manifest, scripts: {} }) });
  for (const name of manifest.files) cpSync(join(ROOT, name), join(copy, name), { recursive: true });
  const tarball = run("npm", "pack", "--offline", "--silent", copy).trim();
  mkdirSync(join(project, "node_modules/tenkay"), { recursive: true });
  run("tar", "-xzf", tarball, "-C", "node_modules/tenkay", "--strip-components=1");
  return join("node_modules/tenkay", manifest.bin.tenkay);
}

async function bundle(contents) {
  const options = { bundle: true, minify: true, format: "esm", write: false, logLevel: "error" };
  return (await build({ ...options, stdin: { contents, resolveDir: project } })).outputFiles[0].text;
}

/** Returns the script's default export, evaluated on a page without cross-origin isolation. */
async function evaluateInChromium(t, script) {
  const server = createServer(({ url }, response) => {
    const isScript = url === "/script.js";
    response.setHeader("content-type", isScript ? "text/javascript" : "text/html").end(isScript ? script : "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.teardown(() => void server.close());
  const browser = await launchChromium();
  t.teardown(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  return page.evaluate(async () => (await import("/script.js")).default);
}

const command = install();
run(process.execPath, command, "run", "study.yaml", "--out", "out", "--no-cache", "--threads", "2");
const expected = readCsvFiles(join(project, "out"));

await t.test("the library runs a study as the command does, and leaves no worker behind", async (t) => {
  const scores = evaluate(`
    import { RbfSvm, runStudy, setThreads } from "tenkay";
    import { createProblem } from "./problem.js";
    setThreads(2);
    const { x, labels } = createProblem(2500, 40);
    new RbfSvm().fit(x, labels);
    const controller = new AbortController();
    const onProgress = ({ stage }) => stage.startsWith("Count") && controller.abort();
    await runStudy(${STUDY}, { folder: ".", onProgress, signal: controller.signal }).catch(({ name }) => console.log(name));
    await runStudy(${STUDY}).catch(({ name }) => console.log(name));
    console.log((await runStudy(${STUDY}, { folder: "." })).files["scores.csv"]);`);
  assertAbove(t, expected["scores.csv"].split("\n").length, 30);
  t.equal(scores, `AbortError\nTenkayError\n${expected["scores.csv"].trimEnd()}`);
});

await t.test("thousands of fits and failed fits do not leak memory", async (t) => {
  const growth = evaluate(`
    import { CountVectorizer, ${MODELS} } from "tenkay";
    const models = [${MODELS}];
    const texts = ["sales rose", "sales fell", "profit rose", "profit fell", "costs fell", "costs rose"];
    const x = new CountVectorizer().fitTransform(texts);
    const y = [1, 0, 1, 0, 1, 0];
    function measureMemoryAfter(fits) {
      for (let fit = 0; fit < fits; fit++) {
        const model = new models[fit % models.length]().fit(x, y);
        if (fit % 10 === 0) try { model.fit(new CountVectorizer().fitTransform(texts), [0, 1]); } catch {}
      }
      gc();
      gc();
      const { heapUsed, external } = process.memoryUsage();
      return heapUsed + external;
    }
  console.log(-measureMemoryAfter(2000) + measureMemoryAfter(10_000));`);
  assertBelow(t, Number(growth), 1e6, "growth in bytes");
});

await t.test("the declarations need no other package, and reject invalid calls", async (t) => {
  cpSync(join(ROOT, "test/support/library-types.mts"), join(project, "types.mts"));
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "--skipDefaultLibCheck"];
  t.equal(run(process.execPath, join(ROOT, "node_modules/@typescript/native/bin/tsc"), ...options, "types.mts"), "");
});

const { x, labels } = createProblem(40);
const FITS = `import { ${MODELS} } from "tenkay";
  const [x, y] = ${JSON.stringify([x, labels])};
  const scores = [${MODELS}].map((Model) => Array.from(Model.load(new Model().fit(x, y).save()).score(x)));`;

await t.test("a bundle of the models holds nothing else", async (t) => {
  const { length } = gzipSync(await bundle(`export { ${MODELS} } from "tenkay";`));
  assertBelow(t, length, 160_000, "gzipped bytes");
});

await t.test("a browser gets Node's results", needsChromium, async (t) => {
  const script = `${FITS}
    import { runStudy } from "tenkay";
    const { files } = await runStudy(${STUDY}, { files: ${JSON.stringify(market)} });
    export default { scores, alphas: files["alphas.csv"] };`;
  const { scores, alphas } = await evaluateInChromium(t, await bundle(script));
  t.strictSame(scores, JSON.parse(evaluate(`${FITS} console.log(JSON.stringify(scores));`)));
  t.equal(alphas, expected["alphas.csv"]);
});
