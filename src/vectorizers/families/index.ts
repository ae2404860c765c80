import type { VectorizerDefinition } from "../definition.ts";
import { ATN } from "./atn.ts";
import { BOW } from "./bow.ts";
import { DOC2VEC } from "./doc2vec.ts";
import { LOGTFIDF } from "./logtfidf.ts";
import { NUMERIC_DEFINITIONS } from "./numeric.ts";
import { TFIDF } from "./tfidf.ts";

/** Every vectorizer family, in the order in which the study schema and the report list them. */
export const VECTORIZER_DEFINITIONS: readonly VectorizerDefinition[] = [
  BOW,
  TFIDF,
  LOGTFIDF,
  ATN,
  DOC2VEC,
  ...NUMERIC_DEFINITIONS,
];
