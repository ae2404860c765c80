export { findUuencodeHeader } from "./attachments";
export { addFrequencies, countTerms, hashTokens, selectTerms, selectTokens } from "./counts";
export { scatterAdd, fillSequence, gather, planCountingSort, scatter } from "./indices";
export { listBigrams, locateBigrams, indexBigrams } from "./bigrams";
export { compareRows } from "./similarity";
export { listRuns, moveRuns, runTableBytes, runTableInit, runTableSize, spellRuns, tokenize } from "./tokenize";
export { weighAtn, weighLogTfIdf, weighTfIdf } from "./weights";
