// The library's exports, except `runStudy` and `measureFilings`, which each platform's entry point adds.
// Large modules are imported on first use.
import { VERSION as PACKAGE_VERSION } from "#build-info";

export type { FactorModel } from "../backtest/factor-models.ts";
export type { Regression } from "../backtest/factor-regression.ts";
export type { Verdict } from "../inference/verdicts/verdict.ts";
export { TenkayError } from "../util/errors.ts";
export type { Progress } from "../util/progress.ts";
export type { Table } from "../util/table.ts";
export type { DenseData, SparseData } from "../wasm/matrix.ts";
export type { Contributions } from "../estimators/explain.ts";
export type { DataDictionary } from "../study/measure/dictionary.ts";
export type { CovariateValues } from "../study/scoring/covariates.ts";
export type { Explanation } from "../study/scoring/explain.ts";
export type { DocumentScore } from "../study/scoring/score.ts";
export { setThreads } from "./runtimes.ts";
export { extractFiling, type Filing } from "./extract.ts";
export { type FactorOptions, factorRegression } from "./factor-regression.ts";
export type { MeasureDefinition, Measures } from "./measure/types.ts";
export { auc, rankCorrelation } from "./metrics.ts";
export { LinearSvm, LogisticRegression, NaiveBayes, RbfSvm } from "./models/classifiers.ts";
export type { Classifier } from "./models/classifiers.ts";
export type { Label } from "./models/labels.ts";
export type { Model } from "./models/model.ts";
export { RankSvm, Ridge, Svr, ThreeClassSvm } from "./models/numeric-models.ts";
export type {
  LinearOptions,
  NaiveBayesOptions,
  RankSvmOptions,
  RbfSvmOptions,
  RidgeOptions,
  SvrOptions,
} from "./models/options.ts";
export { ols, type OlsOptions, type OlsResult } from "./ols.ts";
export type { DenseRows, Rows, SparseRows } from "./rows.ts";
export { StudyModel, type StudyModelCard } from "./study-model.ts";
export type { StudyDefinition, StudyOptions, StudyRun } from "./study/types.ts";
export type { SvmlightData, SvmlightOptions } from "./svmlight-reader.ts";
export { formatSvmlight, parseSvmlight } from "./svmlight.ts";
export { Doc2Vec, type Doc2VecOptions } from "./vectorizers/doc2vec.ts";
export { metaFeatures, type MetaOptions } from "./vectorizers/meta.ts";
export {
  AtnVectorizer,
  CountVectorizer,
  LogTfidfVectorizer,
  type TermOptions,
  type TfidfOptions,
  TfidfVectorizer,
} from "./vectorizers/terms.ts";
export type { Vectorizer } from "./vectorizers/vectorizer.ts";
export { loadLemmas, type Texts, type WordOptions } from "./vectorizers/words.ts";

// Declared here, so that the published declarations do not refer to the build directory.
export const VERSION: string = PACKAGE_VERSION;
