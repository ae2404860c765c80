import { Span } from "../span";

/**
 * Whether the first `patternCount` of `tokens` match `patterns`. Word w matches the patterns
 * `wordPatterns[wordStarts[w]…wordStarts[w + 1]]`.
 */
function matchesPatterns(
  tokens: Span<i32>,
  patterns: Span<i32>,
  patternCount: i32,
  wordStarts: Span<i32>,
  wordPatterns: Span<i32>,
): bool {
  for (let offset = 0; offset < patternCount; offset++) {
    let entry = wordStarts[tokens[offset]];
    const end = wordStarts[tokens[offset] + 1];
    while (entry < end && wordPatterns[entry] != patterns[offset]) entry++;
    if (entry == end) return false;
  }
  return true;
}

/**
 * Adds each match of a phrase to the total of its list. Within a list, matches do not overlap. Each pair of a `starts`
 * array and an item array is a ragged array of i32.
 * @param candidates For each word, the phrases that can start with it, longest first.
 * @param wordPatterns For each word, the patterns that it matches.
 * @param phrases For each phrase, its list followed by its patterns.
 * @param matchEnds One i32 per list, which is zero on entry.
 */
export function addPhraseCounts(
  tokens: usize,
  tokenCount: i32,
  candidateStarts: usize,
  candidates: usize,
  wordStarts: usize,
  wordPatterns: usize,
  phraseStarts: usize,
  phrases: usize,
  matchEnds: usize,
  totals: usize,
): void {
  const tokenSpan = Span.wrap<i32>(tokens);
  const startByWord = Span.wrap<i32>(candidateStarts);
  const startByPhrase = Span.wrap<i32>(phraseStarts);
  const endByList = Span.wrap<i32>(matchEnds);
  for (let index = 0; index < tokenCount; index++) {
    const word = tokenSpan[index];
    for (let entry = startByWord[word], end = startByWord[word + 1]; entry < end; entry++) {
      const phraseIndex = Span.wrap<i32>(candidates)[entry];
      const phrase = Span.wrap<i32>(phrases).from(startByPhrase[phraseIndex]);
      const length = startByPhrase[phraseIndex + 1] - startByPhrase[phraseIndex] - 1;
      const list = phrase[0];
      if (index < endByList[list] || index + length > tokenCount) continue;
      const remainingTokens = tokenSpan.from(index);
      if (
        !matchesPatterns(
          remainingTokens,
          phrase.from(1),
          length,
          Span.wrap<i32>(wordStarts),
          Span.wrap<i32>(wordPatterns),
        )
      )
        continue;
      endByList[list] = index + length;
      Span.wrap<u32>(totals)[list] += 1;
    }
  }
}
