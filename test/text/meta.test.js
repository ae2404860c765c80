import * as fc from "fast-check";
import assert from "node:assert/strict";
import t from "tap";
import { loadText } from "#src/wasm/text/raw-tokens.ts";
import { countSentences } from "#src/wasm/text-statistics.ts";
import { getBuiltInLists } from "#src/text/lexicons/built-in/index.ts";
import { createListMatcher } from "#src/text/list-matcher.ts";
import { getMetaFeatureNames, computeMetaFeatures } from "#src/text/meta-features.ts";
import { countSections } from "#src/text/preprocessing.ts";
import { ViewDetachingRuntime } from "../support/view-detaching-runtime.js";
import { assertProperty } from "../support/properties.js";

const runtime = new ViewDetachingRuntime();
const LISTS = { money: ["cash", "profit*"], optimism: ["good", "improv*"], pessimism: ["weak"], risk: ["may"] };
// 15 words in 3 sentences. Three have three syllables or more (company, profitable, improving), and three have two.
const TEXT = "The company is profitable. Good profits and cash are improving! Weak demand may hurt Acme 2.5%.";

/** Returns the features before the logarithm is applied, by name. */
function getRawFeatures({ values, columns }, row = 0) {
  const getRawValue = (_, column) => Number(Math.expm1(values[row * columns + column]).toFixed(3));
  return Object.fromEntries(getMetaFeatureNames(LISTS).map((name, column) => [name, getRawValue(name, column)]));
}

const computeFeatures = (texts, options) =>
  computeMetaFeatures(
    runtime,
    texts.map((text) => Buffer.from(text)),
    LISTS,
    options,
  );

t.test("the features follow the ranking paper's equation 4", async (t) => {
  const features = await computeFeatures([TEXT, "", "Weak cash"]);
  const counts = { money: 3, optimism: 2, pessimism: 1, risk: 1 };
  t.strictSame(getRawFeatures(features), { ...counts, tone: 1.333, readability: 0.4 * (15 / 3 + (100 * 3) / 15) });
  t.strictSame(getRawFeatures(features, 1), { money: 0, optimism: 0, pessimism: 0, risk: 0, tone: 1, readability: 0 });
  t.strictSame(getRawFeatures(features, 2), {
    money: 1,
    optimism: 0,
    pessimism: 1,
    risk: 0,
    tone: 0,
    readability: 0.8,
  });
  t.equal(
    getRawFeatures(await computeFeatures([TEXT], { complexSyllables: 2 })).readability,
    0.4 * (15 / 3 + (100 * 6) / 15),
  );
  t.equal(getMetaFeatureNames(getBuiltInLists()).length, 36);
});

t.test("stems, stop words and markup do not affect the features", async (t) => {
  const preprocessing = { words: "stem", stopWords: ["may", "the"], removeHeadings: true, removeTables: true };
  const html = `<html><body><p>${TEXT.replace("cash", '<b class="weak">cash</b>')}</p></body></html>`;
  const { meta } = await countSections(runtime, [Buffer.from(html)], preprocessing, {
    meta: { lists: LISTS, complexSyllables: 3 },
  });
  t.strictSame(getRawFeatures(meta), getRawFeatures(await computeFeatures([TEXT])));
});

t.test("abbreviations, decimals and dot leaders do not end a sentence", async (t) => {
  const cases = [
    ["Sales rose. Did costs? Yes!", 3],
    ["Acme Inc. Europe paid $3.5 million to Mr. Lee in the U.S. District Court.", 1],
    ["See our Form 10-K. It is at www.acme.com. Read it.", 3],
    ["He said “We grew.” Then he left.\u00a0(So did we.) Fine.", 4],
    ["Revenue ........ 12\nCosts ........ 7", 0],
    ["Sales rose.Costs fell.", 2],
    ["", 0],
  ];
  for (const [text, sentences] of cases)
    t.equal(countSentences(runtime, loadText(runtime, Buffer.from(text))), sentences, text);
});

t.test("a word matches each list at most once, exactly or by prefix", async (t) => {
  const word = fc.stringMatching(/^[ab]{1,4}$/);
  const lists = fc.array(
    fc.array(
      fc.oneof(
        word,
        word.map((prefix) => `${prefix}*`),
      ),
    ),
    { maxLength: 4 },
  );
  const assertMatchesReference = (wordLists, queryWord) => {
    const isMatch = (entry) => (entry.endsWith("*") ? queryWord.startsWith(entry.slice(0, -1)) : entry === queryWord);
    assert.deepEqual(
      createListMatcher(wordLists)(queryWord).toSorted(),
      [...wordLists.keys()].filter((index) => wordLists[index].some(isMatch)),
    );
  };
  await assertProperty(t, fc.property(lists, word, assertMatchesReference), 300);
});
