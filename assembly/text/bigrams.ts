// Bigram indexing without a hash table: once bigrams are grouped by first word, the second word indexes a small array.
// The bigrams that start with word w have the ids [starts[w], starts[w + 1]), and `followers[id]` is the second word.
import { Span } from "../span";
import { gather, planCountingSort, scatter } from "./indices";

/**
 * Assigns `ids[i]` to each bigram `(first[i], second[i])`, lists the distinct bigrams, and returns their number.
 * `scratch` must hold count + wordCount integers, and `followers` count + 1.
 */
export function indexBigrams(
  first: usize,
  second: usize,
  count: i32,
  wordCount: i32,
  scratch: usize,
  ids: usize,
  starts: usize,
  followers: usize,
): i32 {
  planCountingSort(first, count, wordCount, starts, ids);
  scatter(ids, second, count, scratch);

  const grouped = Span.wrap<i32>(scratch);
  const lastIdByFollower = grouped.from(count);
  const startByWord = Span.wrap<i32>(starts);
  memory.fill(lastIdByFollower.address(0), 0xff, (<usize>wordCount) << 2);
  let distinctCount = 0;
  for (let word = 0; word < wordCount; word++) {
    const start = startByWord[word];
    startByWord[word] = distinctCount;
    distinctCount = indexGroup(
      grouped.from(start),
      startByWord[word + 1] - start,
      distinctCount,
      lastIdByFollower,
      Span.wrap<i32>(followers),
    );
  }
  startByWord[wordCount] = distinctCount;
  gather(scratch, ids, count, ids);
  return distinctCount;
}

/** Replaces one word's followers with bigram ids, starting at `firstId`, and returns the next unused id. */
function indexGroup(group: Span<i32>, size: i32, firstId: i32, lastIdByFollower: Span<i32>, followers: Span<i32>): i32 {
  let nextId = firstId;
  for (let index = 0, nextFollower = group[0]; index < size; index++) {
    const follower = nextFollower;
    nextFollower = group[index + 1];
    const lastId = lastIdByFollower[follower];
    const isNew = lastId < firstId;
    const id = select<i32>(nextId, lastId, isNew);
    followers[nextId] = follower;
    lastIdByFollower[follower] = id;
    group[index] = id;
    nextId += <i32>isNew;
  }
  return nextId;
}

/**
 * Expands a bigram table into parallel arrays, mapping words through `wordMap`, and returns the number written. It
 * omits bigrams with a word that maps to a negative id, or with a weight below `minWeight`.
 */
export function listBigrams(
  starts: usize,
  followers: usize,
  wordCount: i32,
  weights: usize,
  minWeight: i32,
  wordMap: usize,
  first: usize,
  second: usize,
  keptWeights: usize,
): i32 {
  const mappedIds = Span.wrap<i32>(wordMap);
  let keptCount = 0;
  for (let word = 0; word < wordCount; word++) {
    const firstWord = mappedIds[word];
    if (firstWord < 0) continue;
    for (let index = Span.wrap<i32>(starts)[word], end = Span.wrap<i32>(starts)[word + 1]; index < end; index++) {
      const secondWord = mappedIds[Span.wrap<i32>(followers)[index]];
      const weight = Span.wrap<i32>(weights)[index];
      Span.wrap<i32>(first)[keptCount] = firstWord;
      Span.wrap<i32>(second)[keptCount] = secondWord;
      Span.wrap<i32>(keptWeights)[keptCount] = weight;
      keptCount += <i32>((secondWord | (weight - minWeight)) >= 0);
    }
  }
  return keptCount;
}

/**
 * Looks up a batch's bigrams in a vocabulary, and writes each one's entry of `columns`, or -1, to `out`.
 * @param wordMap Maps the batch's word ids to the vocabulary's, or to -1.
 * @param scratch Space for vocabularyWordCount + 1 integers.
 */
export function locateBigrams(
  starts: usize,
  followers: usize,
  wordCount: i32,
  wordMap: usize,
  vocabularyStarts: usize,
  vocabularyFollowers: usize,
  vocabularyWordCount: i32,
  columns: usize,
  scratch: usize,
  out: usize,
): void {
  const startByWord = Span.wrap<i32>(starts);
  const followerSpan = Span.wrap<i32>(vocabularyFollowers);
  // The element at index -1, which unknown words select, always holds -1.
  const columnByFollower = Span.wrap<i32>(scratch).from(1);
  memory.fill(scratch, 0xff, (<usize>(vocabularyWordCount + 1)) << 2);
  gather(wordMap, followers, startByWord[wordCount], out);
  for (let batchWord = 0; batchWord < wordCount; batchWord++) {
    const word = Span.wrap<i32>(wordMap)[batchWord];
    const start = word < 0 ? 0 : Span.wrap<i32>(vocabularyStarts)[word];
    const size = word < 0 ? 0 : Span.wrap<i32>(vocabularyStarts)[word + 1] - start;
    const group = Span.wrap<i32>(out).address(startByWord[batchWord]);
    scatter(followerSpan.address(start), Span.wrap<i32>(columns).address(start), size, columnByFollower.address(0));
    gather(columnByFollower.address(0), group, startByWord[batchWord + 1] - startByWord[batchWord], group);
    for (let bigram = start; bigram < start + size; bigram++) columnByFollower[followerSpan[bigram]] = -1;
  }
}
