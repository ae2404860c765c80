import * as fc from "fast-check";
import { syllable } from "syllable";
import { problematic } from "syllable/problematic.js";
import t from "tap";
import { loadDocumentAnalyzer } from "#src/text/document-analyzer.ts";
import { getBuiltInLists } from "#src/text/lexicons/built-in/index.ts";
import { splitIntoWords } from "#src/text/normalizer.ts";
import { isComplexWord } from "#src/text/syllables.ts";
import { range } from "#src/util/collections.ts";
import { assertProperty } from "../support/properties.js";

const analyzeText = (analyzer, text) => analyzer.analyzeDocument(new TextEncoder().encode(text));

await t.test("phrase counts equal those of a regular expression", async (t) => {
  const words = ["aa", "ab", "ba", "bb"];
  const entry = fc.array(fc.constantFrom(...words, "a*"), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(
    fc.array(fc.array(entry, { minLength: 1 })),
    fc.array(fc.array(fc.constantFrom(...words), { maxLength: 40, size: "max" }), { maxLength: 3 }),
    async (lists, documents) => {
      const entries = lists.map((list) => list.map((parts) => parts.join(" ")));
      const analyzer = await loadDocumentAnalyzer(entries, 3);
      return documents.every((document) => {
        const text = document.join(" ");
        const expected = lists.map((list) => {
          const alternatives = list.toSorted((a, b) => b.length - a.length).map((parts) => parts.join(" "));
          return text.match(new RegExp(`\\b(${alternatives.join("|").replaceAll("*", "\\w")})\\b`, "g"))?.length ?? 0;
        });
        return analyzeText(analyzer, text).statistics.listCounts.join() === expected.join();
      });
    },
  );
  await assertProperty(t, property, 150);
});

await t.test("word counts do not depend on earlier documents", async (t) => {
  // U+FDFA normalises to four words, which is more than one per three bytes.
  const parts = ["loss", "Loss", "a", " ", ". ", "—", "é", "\ufdfa", "internationalization", "9"];
  const analyzer = await loadDocumentAnalyzer([["loss"], ["going concern"]], 3);
  const property = fc.property(fc.string({ unit: fc.constantFrom(...parts), maxLength: 60, size: "max" }), (text) => {
    const words = splitIntoWords(text);
    const { statistics, vector } = analyzeText(analyzer, text);
    const expected = [words.length, new Set(words).size, words.filter((word) => word === "loss").length];
    return [statistics.wordCount, vector.indices.length, statistics.listCounts[0]].join() === expected.join();
  });
  await assertProperty(t, property, 500);
});

await t.test("vectors stay comparable when the table grows, and a large vocabulary is released", async (t) => {
  const toWord = (number) => `zz${number.toString(16).replace(/\d/g, (digit) => "ghjkpqtvwx"[digit])}`;
  const analyzer = await loadDocumentAnalyzer([], 20);
  const first = analyzeText(analyzer, range(0, 27_000).map(toWord).join(" "));
  const second = analyzeText(analyzer, range(0, 270_000).reverse().map(toWord).join(" "));
  t.equal(analyzer.compareVectors(first.vector, second.vector).jaccard, 0.1);
  const { vector } = analyzeText(await loadDocumentAnalyzer([], 20), "new words");
  t.same([...vector.indices], [0, 1]);
});

await t.test("the bounds on syllables agree with the package's count", async (t) => {
  const isConsistent = (word) => isComplexWord(word, syllable(word)) && !isComplexWord(word, syllable(word) + 1);
  const exceptions = Object.keys(problematic).flatMap((word) => [word, `${word}s`, word.replace(/y$/, "ies")]);
  const realWords = Object.values(getBuiltInLists()).flatMap((words) => words.map((word) => word.replace("*", "")));
  t.same(
    [...exceptions, ...realWords, "café", "naïveté"].filter((word) => !isConsistent(word)),
    [],
  );
  const affixes =
    "e es ed ing tion ly ful less some ment side ship er ness fore none pre over micro mc bl sm nt union ology cial ious gue awe busi";
  const part = fc.constantFrom(..."abcdefghijklmnopqrstuvwxyz", ...affixes.split(" "));
  await assertProperty(t, fc.property(fc.string({ unit: part, minLength: 2, maxLength: 7 }), isConsistent), 20_000);
});
