/** The indices of the `count` largest values above zero, largest first. A `sign` of -1 gives the most negative. */
export function selectTopIndices(values: ArrayLike<number>, count: number, sign: 1 | -1): number[] {
  const topIndices: number[] = [];
  let threshold = 0;
  for (let index = 0; index < values.length; index++) {
    const value = sign * values[index];
    if (!(value > threshold)) continue;
    topIndices.splice(topIndices.findLastIndex((other) => sign * values[other] >= value) + 1, 0, index);
    if (topIndices.length > count) topIndices.pop();
    if (topIndices.length === count) threshold = sign * values[topIndices[count - 1]];
  }
  return topIndices;
}
