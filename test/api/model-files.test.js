// Format-1 model files, saved by an earlier build, must keep loading and scoring as they did.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import t from "tap";
import * as tenkay from "#src/node/library/index.ts";
import { CLI } from "../support/cli.js";

const FIXTURE_DIRECTORY = join(import.meta.dirname, "../fixtures/format-1/models");
const readFixture = (file) => readFileSync(join(FIXTURE_DIRECTORY, file));
/** Everything after the format number. */
const getContent = (bytes) => Buffer.from(bytes).toString("latin1", 8);
const { testRows, library, commands } = JSON.parse(readFixture("expected.json"));

for (const { file, className } of [...library, ...commands]) {
  await t.test(`${file} is saved again with the same content`, async (t) => {
    const bytes = readFixture(file);
    t.equal(getContent(tenkay[className].load(bytes).save()), getContent(bytes));
  });
}

for (const { file, className, properties, scores, predictions } of library) {
  await t.test(`${file} has the recorded properties, scores and predictions`, async (t) => {
    const model = tenkay[className].load(readFixture(file));
    for (const [key, expected] of Object.entries(properties)) t.strictSame(model[key], expected, key);
    t.strictSame(model.classes ? model.scoreClasses(testRows) : [...model.score(testRows)], scores);
    t.strictSame(model.predict && [...model.predict(testRows)], predictions);
  });
}

for (const { file, input, output } of commands) {
  await t.test(`tenkay predict ${file} prints the recorded output`, async (t) => {
    const args = [CLI, "predict", join(FIXTURE_DIRECTORY, file), "-", "--json"];
    t.strictSame(JSON.parse(execFileSync(process.execPath, args, { input })), output);
  });
}
