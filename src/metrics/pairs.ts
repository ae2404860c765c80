/** Returns copies of `a` and `b` without the indices at which either is NaN. */
export function dropNaNPairs(a: ArrayLike<number>, b: ArrayLike<number>): [Float64Array, Float64Array] {
  if (a.length !== b.length) throw new RangeError(`Cannot pair ${a.length} values with ${b.length}.`);
  const [left, right] = [new Float64Array(a.length), new Float64Array(a.length)];
  let count = 0;
  for (let index = 0; index < a.length; index++) {
    if (Number.isNaN(a[index]) || Number.isNaN(b[index])) continue;
    left[count] = a[index];
    right[count++] = b[index];
  }
  return [left.subarray(0, count), right.subarray(0, count)];
}
