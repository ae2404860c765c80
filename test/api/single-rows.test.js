// One short text takes other code paths than a corpus, and must give the same bytes.
import t from "tap";
import { AtnVectorizer, CountVectorizer, Doc2Vec, LogisticRegression, TfidfVectorizer } from "#src/api/index.ts";
import { range } from "#src/util/collections.ts";
import { Random } from "#src/util/random.ts";

const random = new Random(1);
const formatWord = (id) => `é${[...String(id)].map((digit) => "abcdefghij"[digit]).join("")}`;
const generateText = (wordCount) =>
  range(0, wordCount)
    .map(() => formatWord(random.nextInt(1 + random.nextInt(2000))))
    .join(" ");
const TRAINING_TEXTS = range(0, 200).map(() => generateText(300));
const SHORT_TEXTS = ["", "unknown words", "éa unknown éa éa éb", ...TRAINING_TEXTS.map((text) => text.slice(0, 60))];

function formatRow({ columns, offsets, indices, values }, row) {
  const [start, end] = offsets ? offsets.subarray(row) : [row * columns, (row + 1) * columns];
  return `${indices?.subarray(start, end)};${values.subarray(start, end)}`;
}

t.test("a text has the same vector alone as in a corpus", async (t) => {
  const vectorizers = [
    new TfidfVectorizer({ ngrams: [1, 2] }),
    new AtnVectorizer({ minDf: 2 }),
    new CountVectorizer({ ngrams: [2, 2], words: "stem" }),
    new Doc2Vec({ dimensions: 8, epochs: 1 }),
  ];
  for (const vectorizer of vectorizers) {
    const x = vectorizer.fit(TRAINING_TEXTS).transform(SHORT_TEXTS);
    const differingTexts = SHORT_TEXTS.filter(
      (text, row) => formatRow(vectorizer.transform([text]), 0) !== formatRow(x, row),
    );
    t.strictSame(differingTexts, [], vectorizer.constructor.name);
  }
});

t.test("a row has the same score alone as in a matrix, and is still validated", async (t) => {
  const vectorizer = new TfidfVectorizer({ ngrams: [1, 2] });
  const labels = TRAINING_TEXTS.map((_, row) => row % 2);
  const model = new LogisticRegression().fit(vectorizer.fitTransform(TRAINING_TEXTS), labels);
  // Computed first, so that WebAssembly memory does not already hold the weights.
  const singleScores = SHORT_TEXTS.map((text) => model.score(vectorizer.transform([text]))[0]);
  const scores = model.score(vectorizer.transform(SHORT_TEXTS));
  t.equal(singleScores.filter((score, row) => score !== scores[row]).length, 0);
  const row = { rows: 1, columns: model.columns, offsets: [0, 3], values: [1, 1, 1] };
  t.throws(() => model.score({ ...row, indices: [9, 4, 9] }), /duplicate column/);
  t.doesNotThrow(() => model.score({ ...row, indices: [9, 4, 8] }));
  t.throws(() => model.score({ ...row, indices: [9, 4, model.columns] }), /outside the range/);
});
