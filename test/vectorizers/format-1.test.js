// Files saved by earlier releases must open, give the same output, and be saved again with the same content.
// Never regenerate these fixtures: a failure here means that the file format has changed.
import { readFileSync } from "node:fs";
import t from "tap";
import * as tenkay from "#src/api/index.ts";
import { deserializeStudyModel, serializeStudyModel } from "#src/execution/saved-model.ts";
import { assertClose } from "../support/assertions.js";

const readFixture = (path) => readFileSync(new URL(`../fixtures/format-1/${path}`, import.meta.url));
/** Skips the format number. Latin-1 maps bytes to characters one to one, so a failure prints a readable diff. */
const toLatin1 = (bytes) => Buffer.from(bytes).toString("latin1", 8);
const toPlainJson = (data) =>
  JSON.parse(JSON.stringify(data, (_, value) => (ArrayBuffer.isView(value) ? [...value] : value)));

await tenkay.loadLemmas();

const { trainingTexts, testTexts, cases } = JSON.parse(readFixture("vectorizers/expected.json"));
for (const { file, className, options, terms, vectors } of cases) {
  t.test(`vectorizer ${file}`, async (t) => {
    const bytes = new Uint8Array(readFixture(`vectorizers/${file}`));
    const loaded = tenkay[className].load(bytes);
    t.strictSame(loaded.terms(), terms);
    t.strictSame(toPlainJson(loaded.transform(testTexts)), vectors);
    t.equal(toLatin1(loaded.save()), toLatin1(bytes), "saving the loaded vectorizer gives the same bytes");
    const refitted = new tenkay[className](options).fit(trainingTexts);
    const reloaded = tenkay[className].load(refitted.save());
    t.strictSame(toPlainJson(reloaded.transform(testTexts)), vectors, "a new vectorizer gives the same vectors");
  });
}

const { text, scores } = JSON.parse(readFixture("study-models/scores.json"));
for (const [file, expectedScore] of Object.entries(scores)) {
  t.test(`study model ${file}`, async (t) => {
    const bytes = new Uint8Array(readFixture(`study-models/${file}`));
    const [{ score }] = await tenkay.StudyModel.load(bytes).score([text]);
    assertClose(t, score, expectedScore, 1e-6);
    t.equal(
      toLatin1(serializeStudyModel(deserializeStudyModel(bytes))),
      toLatin1(bytes),
      "saving it again gives the same bytes",
    );
  });
}
