// Loops over a dictionary-encoded column. They are separate small functions so that the JIT compiles each once,
// quickly.

export type CodeArray = Int32Array | Uint16Array | Uint8Array;

/** Fills `output` with the value of each row's code. `computeValue` is called with the first row of each code. */
export function decodeCodes<T extends CodeArray>(
  codes: Int32Array,
  codeCount: number,
  output: T,
  computeValue: (row: number) => number,
): T {
  const [isSeen, valueByCode] = [new Uint8Array(codeCount), new Int32Array(codeCount)];
  for (let row = 0; (row = mapSeenCodes(codes, row, isSeen, valueByCode, output)) < codes.length;) {
    valueByCode[codes[row]] = computeValue(row);
    isSeen[codes[row]] = 1;
  }
  return output;
}

/** Maps the rows from `row` up to the first one whose code has not been seen, and returns that row. */
function mapSeenCodes(
  codes: Int32Array,
  row: number,
  isSeen: Uint8Array,
  values: Int32Array,
  output: CodeArray,
): number {
  for (let previousCode = -1, value = 0; row < codes.length; row++) {
    const code = codes[row];
    if (code !== previousCode) {
      if (isSeen[code] === 0) break;
      value = values[(previousCode = code)];
    }
    output[row] = value;
  }
  return row;
}

export function mapCodes<T extends CodeArray>(codes: Int32Array, valueByCode: CodeArray, output: T): T {
  for (let row = 0; row < codes.length; row++) output[row] = valueByCode[codes[row]];
  return output;
}
