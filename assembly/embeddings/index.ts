export { doc2vecSetDocument, doc2vecGetDocumentBytes } from "./batch";
export { dbowGetBagBytes, dbowFillBag, dbowInfer, dbowGetScratchBytes, dbowTrainShard } from "./dbow";
export { dmInfer, dmGetInferenceBytes } from "./dm-infer";
export { dmTrain, dmGetTrainingBytes } from "./dm-train";
export {
  doc2vecInit,
  doc2vecComputeNorms,
  doc2vecGetNetworkBytes,
  doc2vecRandomise,
  doc2vecGetRowStride,
  doc2vecGetShardCount,
  doc2vecCountWords,
  doc2vecUseNoise,
  doc2vecUseTree,
} from "./network";
