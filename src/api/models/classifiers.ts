import { sum } from "../../util/collections.ts";
import { exp } from "../../wasm/math.ts";
import { linearSvm } from "../../estimators/definitions/linear-svm.ts";
import { logistic } from "../../estimators/definitions/logistic.ts";
import { naiveBayes } from "../../estimators/definitions/naive-bayes.ts";
import { rbfSvm } from "../../estimators/definitions/rbf-svm.ts";
import type { Rows } from "../rows.ts";
import type { Label } from "./labels.ts";
import { Model } from "./model.ts";
import type { LinearOptions, ModelOptions, NaiveBayesOptions, RbfSvmOptions } from "./options.ts";
import { selectBestClasses } from "./trained-model.ts";
import { requireNoOptions } from "../validation.ts";

/** With two classes, a positive score predicts the one that sorts last: 1 rather than 0 or -1, true rather than false. */
export abstract class Classifier<Options extends ModelOptions = ModelOptions> extends Model<Options> {
  /** The class labels, in ascending order. */
  get classes(): Label[] {
    return [...this.trainedModel.classes!];
  }

  /** `y` holds each row's class label. There may be two or more classes. */
  fit(x: Rows, y: ArrayLike<Label>, ...extraArguments: never[]): this {
    requireNoOptions(extraArguments, "fit");
    return this.train(x, y);
  }

  predict(x: Rows): Label[] {
    return selectBestClasses(this.classes, this.scoreAllFits(x));
  }

  /** For each row, each class's score against the rest, in the order of `classes`. */
  scoreClasses(x: Rows): number[][] {
    const scores = this.scoreAllFits(x);
    return Array.from(scores[0], (score, row) =>
      scores.length === 1 ? [-score, score] : scores.map((column) => column[row]),
    );
  }
}

/** A classifier whose scores are log-odds. */
export abstract class ProbabilisticClassifier<Options extends ModelOptions = ModelOptions> extends Classifier<Options> {
  /** For each row, each class's probability, in the order of `classes`. */
  probabilities(x: Rows): number[][] {
    return this.scoreClasses(x).map((scores) => {
      // The shift prevents 0 / 0 when every class has a very negative score.
      const shift = Math.min(0, Math.max(...scores));
      const probabilities = scores.map((score) => 1 / (exp(shift) + exp(shift - score)));
      const total = sum(probabilities);
      return probabilities.map((probability) => probability / total);
    });
  }
}

/** Logistic regression, with an L2 penalty and an unpenalised intercept. By default `c` is 1. */
export class LogisticRegression extends ProbabilisticClassifier<LinearOptions> {
  constructor(options: LinearOptions = {}) {
    super(logistic, options);
  }
}

/** Multinomial naive Bayes, for non-negative counts or weights. By default `alpha` is 1. */
export class NaiveBayes extends ProbabilisticClassifier<NaiveBayesOptions> {
  constructor(options: NaiveBayesOptions = {}) {
    super(naiveBayes, options);
  }
}

/** A linear support vector machine, with hinge loss and an unpenalised intercept. By default `c` is 1. */
export class LinearSvm extends Classifier<LinearOptions> {
  constructor(options: LinearOptions = {}) {
    super(linearSvm, options);
  }
}

/** A support vector machine with a Gaussian kernel. By default `c` is 1, and `gamma` 1 / mean ‖x − x̄‖². */
export class RbfSvm extends Classifier<RbfSvmOptions> {
  constructor(options: RbfSvmOptions = {}) {
    super(rbfSvm, options);
  }
}
