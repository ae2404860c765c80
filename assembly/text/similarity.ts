import { Span } from "../span";

/**
 * Compares rows `row` and `row + 1` of a sparse count matrix. Writes two f64 to `out`: their cosine similarity, and the
 * Jaccard index of their columns. `dense` holds one f32 per column, which is zero on entry and on return.
 */
export function compareRows(offsets: usize, indices: usize, values: usize, row: i32, dense: usize, out: usize): void {
  const indexSpan = Span.wrap<i32>(indices);
  const valueSpan = Span.wrap<f32>(values);
  const firstRow = Span.wrap<f32>(dense);
  const start = Span.wrap<i32>(offsets)[row];
  const middle = Span.wrap<i32>(offsets)[row + 1];
  const end = Span.wrap<i32>(offsets)[row + 2];
  let firstSquares: f64 = 0;
  for (let entry = start; entry < middle; entry++) {
    firstRow[indexSpan[entry]] = valueSpan[entry];
    firstSquares += <f64>valueSpan[entry] * valueSpan[entry];
  }
  let secondSquares: f64 = 0;
  let dotProduct: f64 = 0;
  let sharedCount = 0;
  for (let entry = middle; entry < end; entry++) {
    const firstValue = firstRow[indexSpan[entry]];
    secondSquares += <f64>valueSpan[entry] * valueSpan[entry];
    dotProduct += <f64>valueSpan[entry] * firstValue;
    sharedCount += <i32>(firstValue != 0);
  }
  for (let entry = start; entry < middle; entry++) firstRow[indexSpan[entry]] = 0;
  Span.wrap<f64>(out)[0] = dotProduct / Math.sqrt(firstSquares * secondSquares);
  Span.wrap<f64>(out)[1] = <f64>sharedCount / <f64>(end - start - sharedCount);
}
