export { copyNormsAndScales, fillGram, fillGramRows } from "./gram";
export { addKernelRows, sumKernelTile } from "./kernel";
export { findRowWithDuplicateColumn, truncateColumns, convertToDense } from "./layout";
export {
  addColumnSquares,
  combineRows,
  combineRowsByScore,
  countColumnEntries,
  measureRows,
  multiplyRows,
  sumParts,
} from "./multiply";
export { packPanel, computePanelBytes } from "./pack";
export { combineQuantizedRows } from "./quantization";
export { getTileScratchBytes } from "./tile";
export { listNonZeros } from "./vector";
