import { Span } from "../span";
import { accumulateTermCounts } from "../text/counts";

/**
 * Converts a document's runs to a sparse vector of word counts, and returns its length. Run r consists of the words
 * `words[starts[r]…starts[r + 1]]`, which are looked up once per distinct run rather than once per token.
 * @param counters One i32 per run or word, whichever are more, which is zero on entry and on return.
 * @param scratch Space for 2 * count + 1 i32.
 * @param indices Must have space for every word, as must `values`.
 * @param total Receives the sum of the counts, as an i32.
 */
export function countRunWords(
  runs: usize,
  count: i32,
  starts: usize,
  words: usize,
  counters: usize,
  scratch: usize,
  indices: usize,
  values: usize,
  total: usize,
): i32 {
  const countById = Span.wrap<i32>(counters);
  const distinctRuns = Span.wrap<i32>(scratch);
  const runCount = accumulateTermCounts(Span.wrap<i32>(runs), count, countById, distinctRuns);
  const frequencies = distinctRuns.from(runCount);
  for (let index = 0; index < runCount; index++) {
    frequencies[index] = countById[distinctRuns[index]];
    countById[distinctRuns[index]] = 0;
  }

  const startByRun = Span.wrap<i32>(starts);
  const distinctWords = Span.wrap<i32>(indices);
  let wordCount = 0;
  for (let index = 0; index < runCount; index++) {
    const run = distinctRuns[index];
    for (let entry = startByRun[run], end = startByRun[run + 1]; entry < end; entry++) {
      const word = Span.wrap<i32>(words)[entry];
      if (countById[word] == 0) distinctWords[wordCount++] = word;
      countById[word] += frequencies[index];
    }
  }
  let sum = 0;
  for (let index = 0; index < wordCount; index++) {
    const frequency = countById[distinctWords[index]];
    countById[distinctWords[index]] = 0;
    Span.wrap<f32>(values)[index] = <f32>frequency;
    sum += frequency;
  }
  store<i32>(total, sum);
  return wordCount;
}
