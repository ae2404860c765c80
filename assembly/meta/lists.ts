import { Span } from "../span";

/** Adds each of a document's word counts to the total of every list in `lists[starts[word]…starts[word + 1]]`. */
export function addListCounts(
  words: usize,
  counts: usize,
  length: i32,
  starts: usize,
  lists: usize,
  totals: usize,
): void {
  const startByWord = Span.wrap<i32>(starts);
  const totalByList = Span.wrap<u32>(totals);
  for (let index = 0; index < length; index++) {
    const word = Span.wrap<i32>(words)[index];
    const count = <u32>Span.wrap<f32>(counts)[index];
    for (let entry = startByWord[word], end = startByWord[word + 1]; entry < end; entry++) {
      totalByList[Span.wrap<i32>(lists)[entry]] += count;
    }
  }
}
