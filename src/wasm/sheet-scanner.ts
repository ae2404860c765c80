import { copyParts, getTableRuntime, type LabelDictionary } from "./csv-scanner.ts";

/** The `t` attribute of a worksheet's cell. */
export const SheetCellType = {
  Number: 0,
  SharedString: 1,
  InlineString: 2,
  FormulaString: 3,
  Boolean: 4,
  Error: 5,
  Date: 6,
  Invalid: 7,
} as const;

/** Rows and columns are 1-based. The style is -1 if the cell has none. */
export const SheetCellField = { Row: 0, Column: 1, Type: 2, Style: 3, IsText: 4, Count: 5 } as const;
const StateField = { Row: 0, Column: 1, ConsumedBytes: 2, IsComplete: 3, Count: 4 } as const;

/** The length of `<c><v>1</v></c>`. */
export const MIN_CELL_BYTES = 15;
const decoder = new TextDecoder();

/** The arrays are views of WebAssembly memory, which are valid only during the callback that receives them. */
export interface SheetCells {
  /** `SheetCellField.Count` elements for each cell. */
  fields: Int32Array;
  /** Each cell's number or, if it has IsText, the dictionary code of its XML content. */
  values: Float64Array;
}

/** Scans the XML of an xlsx worksheet, chunk by chunk. */
export class SheetScanner {
  private readonly state = new Int32Array(StateField.Count);
  private readonly dictionary: LabelDictionary;

  constructor(dictionary: LabelDictionary) {
    this.dictionary = dictionary;
  }

  /** Whether the end of the `sheetData` element has been scanned. */
  get isComplete(): boolean {
    return this.state[StateField.IsComplete] === 1;
  }

  /** Passes the complete cells in the concatenation of `parts` to `callback`, and returns the remaining bytes. */
  scan(parts: Uint8Array[], callback: (cells: SheetCells) => void): Uint8Array {
    const { runtime } = getTableRuntime();
    const { abi } = runtime;
    const { state: dictionaryState, texts } = this.dictionary;
    return runtime.scope(() => {
      const text = copyParts(runtime, parts);
      const capacity = Math.ceil(text.length / MIN_CELL_BYTES);
      const state = runtime.copy(Int32Array, this.state);
      const newCells = runtime.allocate(Int32Array, 2 * capacity);
      const fields = runtime.allocate(Int32Array, SheetCellField.Count * capacity);
      const values = runtime.allocate(Float64Array, capacity);
      const joinedCells = runtime.allocate(Uint8Array, text.length);
      const outputs = [newCells.pointer, fields.pointer, values.pointer] as const;
      const cellCount = abi.scanSheet(text.pointer, text.length, state.pointer, dictionaryState.pointer, ...outputs);
      this.state.set(state.view);
      const newCount = abi.takeNewCellCount(dictionaryState.pointer);
      const joinedLength = abi.joinCells(text.pointer, newCells.pointer, newCount, joinedCells.pointer);
      for (const xml of decoder.decode(joinedCells.view.subarray(0, joinedLength)).split("\0", newCount))
        texts.push(xml);
      callback({ fields: fields.view, values: values.view.subarray(0, cellCount) });
      return text.view.slice(this.state[StateField.ConsumedBytes]);
    });
  }
}
