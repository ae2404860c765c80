export { addListCounts } from "./lists";
export { addPhraseCounts } from "./phrases";
export { countSentences } from "./sentences";
export { countRunWords } from "./words";
