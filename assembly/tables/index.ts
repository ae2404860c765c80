export { scanRecords, findOverlongRecord, writeCellBounds, joinCells } from "./records";
export { getDictionaryBytes, initDictionary, takeNewCellCount } from "./dictionary";
export { readLabels, readNumbers } from "./columns";
export { scanSheet } from "./sheet";
