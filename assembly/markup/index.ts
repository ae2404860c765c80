export { findBytes } from "./bytes";
export {
  defineEntity,
  initScanner,
  scanMarkup,
  getScannedByteCount,
  getScannedLineCount,
  getScannerBytes,
} from "./scan";
export { countLines, filterLines, classifyLines } from "./tables";
