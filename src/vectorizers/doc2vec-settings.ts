/** Distributed memory (DM) or distributed bag of words (DBOW), with hierarchical softmax or negative sampling. */
export const DOC2VEC_ARCHITECTURES = {
  "dm-hs": { isDistributedMemory: true, usesHierarchicalSoftmax: true },
  "dm-ns": { isDistributedMemory: true, usesHierarchicalSoftmax: false },
  "dbow-hs": { isDistributedMemory: false, usesHierarchicalSoftmax: true },
  "dbow-ns": { isDistributedMemory: false, usesHierarchicalSoftmax: false },
};

export type Doc2VecVariant = keyof typeof DOC2VEC_ARCHITECTURES;

export const DOC2VEC_VARIANTS = Object.keys(DOC2VEC_ARCHITECTURES) as Doc2VecVariant[];

export interface Doc2VecSettings {
  dimensions: number;
  /** The number of passes over the documents, in training and in inference. */
  epochs: number;
  /** The maximum number of context words on each side of the target word. DM only. */
  window: number;
  /** The number of noise words sampled per target word. Negative sampling only. */
  negatives: number;
  /** The learning rate decays linearly from `rate` to `finalRate`. */
  rate: number;
  finalRate: number;
  /** Words whose relative frequency is well above this threshold are downsampled. 0 keeps every token. */
  subsampling: number;
}

export const DOC2VEC_DEFAULTS: Readonly<Doc2VecSettings> = {
  dimensions: 300,
  epochs: 10,
  window: 5,
  negatives: 5,
  rate: 0.025,
  finalRate: 0.0001,
  subsampling: 0.001,
};
