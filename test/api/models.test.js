import { hash } from "node:crypto";
import * as fc from "fast-check";
import t from "tap";
import * as tenkay from "#src/node/library/index.ts";
import { assertAbove, assertBelow, assertClose } from "../support/assertions.js";
import { createProblem, expectTenkayError, toSparseRows } from "../support/problems.js";
import { assertProperty } from "../support/properties.js";

const { auc, LinearSvm, LogisticRegression, NaiveBayes, rankCorrelation, RankSvm, RbfSvm, Svr, ThreeClassSvm } = tenkay;
const { x, labels, outcomes } = createProblem();
const CLASSIFIERS = [LogisticRegression, LinearSvm, RbfSvm, NaiveBayes];

for (const Model of [...CLASSIFIERS, Svr, RankSvm, ThreeClassSvm]) {
  await t.test(Model.name, async (t) => {
    const y = CLASSIFIERS.includes(Model) ? labels : outcomes;
    const model = new Model().fit(x, y);
    const scores = model.score(x);
    t.equal(model.converged, true);
    assertAbove(t, auc(scores, labels), 0.85);

    const flat = { rows: x.length, columns: 6, values: Float64Array.from(x.flat()) };
    for (const rows of [x.map((row) => Float32Array.from(row)), flat]) {
      t.strictSame(new Model().fit(rows, Float64Array.from(y)).score(rows), scores, "every dense form is the same");
    }
    assertClose(t, model.score(toSparseRows(x)), scores, 1e-3, "sparse rows give the same scores");
    assertAbove(
      t,
      rankCorrelation(new Model().fit(toSparseRows(x), y).score(x), scores),
      0.99,
      "sparse rows give an equivalent fit",
    );

    const bytes = Buffer.from(model.save());
    const loaded = Model.load(bytes);
    t.strictSame(loaded.save(), model.save());
    bytes.fill(0);
    t.strictSame(loaded.score(x), scores, "a loaded model scores the same, and owns its memory");

    const { values, base } = model.explain([x[0]]);
    assertClose(
      t,
      values.reduce((sum, value) => sum + value, base),
      scores[0],
      1e-6,
      "contributions sum to the score",
    );

    t.throws(() => model.fit(x, y.slice(1)), expectTenkayError(/y.length \(119\) .* \(120\)/));
    t.strictSame(model.score(x), scores, "a failed fit changes nothing");
    t.throws(() => new Model().score(x), expectTenkayError(/has not been fitted/));
    t.throws(() => model.score([[1, 2]]), expectTenkayError(/fitted on 6 columns, and these rows have 2/));
    t.same(model.score({ rows: 0, columns: 6, values: [] }).length, 0);
    t.same(model.score([]).length, 0, "an empty batch has no scores");
  });
}

await t.test("classifiers accept more than two classes, with string labels", async (t) => {
  const rows = [0, 1, 2].flatMap((classIndex) =>
    [3, 4, 5].map((size) => [0, 1, 2].map((index) => (index === classIndex ? size : 1))),
  );
  const names = ["loss", "gain", "flat"].flatMap((name) => [name, name, name]);
  for (const Model of CLASSIFIERS) {
    const model = Model.load(new Model().fit(rows, names).save());
    t.same(model.classes, ["flat", "gain", "loss"]);
    t.same(model.predict(rows), names, Model.name);
    t.throws(() => model.score(rows), expectTenkayError(/no single score/));
  }
  // Each class's smoothed shares are 13/21 for its own column and 4/21 for the others.
  const [probabilities] = new NaiveBayes().fit(rows, names).probabilities([[1, 0, 0]]);
  assertClose(t, probabilities, [4 / 21, 4 / 21, 13 / 21], 1e-9, "naive Bayes is the multinomial model");
});

await t.test("RankSvm pairs rows only within a group", async (t) => {
  // Within each group the outcome rises with the column, and across them it falls.
  const [rows, y] = [[0, 1, 10, 11].map((value) => [value]), [10, 11, 0, 1]];
  assertAbove(t, new RankSvm().fit(rows, y, { groups: ["a", "a", "b", "b"] }).weights[0], 0);
  assertBelow(t, new RankSvm().fit(rows, y).weights[0], 0);
});

await t.test("invalid input raises an error that names the cause", async (t) => {
  const csr = { rows: 2, columns: 2, offsets: [0, 1, 2], indices: [0, 1], values: [1, 1] };
  const fit = (rows, y = [0, 1], options = {}) => new LogisticRegression(options).fit(rows, y);
  const cases = [
    [() => fit([[1], [NaN]]), /Row 2 .* NaN/],
    [() => fit([[1], [null]]), /Row 2 must hold numbers, and item 1 is null/],
    [() => fit([[1], [1, 2]]), /Row 2 has 2 values/],
    [() => fit(["good", "bad"]), /through a vectorizer/],
    [() => fit(undefined), /must be an array of rows/],
    [() => fit([], []), /no rows/],
    [() => fit({ rows: 2, columns: 2, values: [1] }), /values.length \(1\) must equal rows × columns \(2 × 2\)/],
    [() => fit({ ...csr, indices: [0, 2] }), /Row 2 .* outside the range 0 to 1/],
    [() => fit({ ...csr, indices: Int32Array.of(0, -1) }), /Row 2 .* outside the range 0 to 1/],
    [() => fit({ ...csr, offsets: [0, 3, 2] }), /Offsets must be non-decreasing/],
    [() => fit({ ...csr, offsets: [0, 2, 2], indices: [1, 1] }), /Row 1 has a duplicate column index/],
    [() => fit({ ...csr, columns: 1e9 }), /limit is 50000000/],
    [() => fit(csr, [1, 1]), /one class/],
    [() => fit(csr, [1, "0"]), /Item 2 of the outcomes/],
    [() => fit(csr, [0, 1], { C: 1 }), /no option "C"/],
    [() => fit(csr, [0, 1], { c: -1 }), /c is -1/],
    [() => fit(x, outcomes), /use svr or rank-svm/],
    [() => new NaiveBayes().fit([[1], [-1]], [0, 1]), /negative/],
    [() => new Svr().fit(csr, [0, Infinity]), /Item 2 of the outcomes is Infinity/],
    [() => Svr.load(fit(csr).save()), /is logistic, not svr/],
    [() => Svr.load(fit(csr).save().slice(0, -8)), /damaged/],
    [() => Svr.load("model.tenkay"), /not a model saved by tenkay/],
    [() => auc([1, 2], [0]), /number of classes \(1\) must equal the row count \(2\)/],
    [() => rankCorrelation([1, 2], ["a", "b"]), /must hold numbers/],
  ];
  for (const [attempt, message] of cases) t.throws(attempt, expectTenkayError(message), String(message));
  t.equal(auc([1, 2, 3], ["ham", "spam", "spam"]), 1);
});

await t.test("a corrupt matrix gives finite scores or an error, never a trap", async (t) => {
  const validRows = toSparseRows(x.slice(0, 12));
  const edgeValue = fc.constantFrom(-1, 0, 0.5, 1, 5, 6, 40, 2 ** 31, 2 ** 32 - 1, 1e-40, 1e11, 1e39, NaN, null, "1");
  const corruption = fc.tuple(fc.constantFrom(...Object.keys(validRows)), fc.nat(), edgeValue);
  const observedResults = new Set();
  const property = fc.property(
    fc.constantFrom(...CLASSIFIERS, Svr, RankSvm),
    corruption,
    (Model, [key, index, value]) => {
      const original = validRows[key];
      const rows = {
        ...validRows,
        [key]: Array.isArray(original) ? original.with(index % original.length, value) : value,
      };
      try {
        const scores = new Model().fit(rows, labels.slice(0, 12)).score(rows);
        observedResults.add("fitted");
        return scores.every(Number.isFinite);
      } catch (error) {
        observedResults.add("rejected");
        if (!(error instanceof tenkay.TenkayError)) throw error;
      }
    },
  );
  await assertProperty(t, property, 600);
  t.equal(observedResults.size, 2);
});

await t.test("the thread count does not affect the saved bytes", async (t) => {
  const large = createProblem(3000, 40);
  const [singleThreaded, multiThreaded] = [1, 3].map((threads) => {
    tenkay.setThreads(threads);
    return new RbfSvm().fit(large.x, large.labels).save();
  });
  t.equal(hash("sha256", multiThreaded), hash("sha256", singleThreaded));
  t.throws(() => tenkay.setThreads(0), expectTenkayError(/from 1 to 256/));
});
