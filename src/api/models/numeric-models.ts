// The models of a numeric outcome.
import { rankSvm } from "../../estimators/definitions/rank-svm.ts";
import { ridge } from "../../estimators/definitions/ridge.ts";
import { svr } from "../../estimators/definitions/svr.ts";
import { threeClass } from "../../estimators/definitions/three-class.ts";
import { predictClasses } from "../../estimators/score.ts";
import { requireKnownKeys, requireNoOptions } from "../validation.ts";
import { type Rows, createRowSource } from "../rows.ts";
import type { Label } from "./labels.ts";
import { Model } from "./model.ts";
import type { LinearOptions, RankSvmOptions, RidgeOptions, SvrOptions } from "./options.ts";
import { applyFits } from "./trained-model.ts";

/** Support vector regression. By default it is linear, with `c` k / mean(x·x) and `epsilon` 0.1·k, where k = sd(y) / 0.4. */
export class Svr extends Model<SvrOptions> {
  constructor(options: SvrOptions = {}) {
    super(svr, options);
  }

  fit(x: Rows, y: ArrayLike<number>, ...extraArguments: never[]): this {
    requireNoOptions(extraArguments, "fit");
    return this.train(x, y);
  }

  predict(x: Rows): Float64Array {
    return this.score(x);
  }
}

/** Least squares with an L2 penalty and an unpenalised intercept. By default `alpha` is mean(x·x). */
export class Ridge extends Model<RidgeOptions> {
  constructor(options: RidgeOptions = {}) {
    super(ridge, options);
  }

  /** With `groups`, such as years, the outcomes of each group are first shifted to the overall mean. */
  fit(x: Rows, y: ArrayLike<number>, options: { groups?: ArrayLike<Label> } = {}): this {
    requireKnownKeys(options, ["groups"], "fit");
    return this.train(x, y, options.groups);
  }

  predict(x: Rows): Float64Array {
    return this.score(x);
  }
}

/** A Ranking SVM: hinge loss over every pair of rows whose outcomes differ. By default `c` is 1 / mean(x·x). */
export class RankSvm extends Model<RankSvmOptions> {
  constructor(options: RankSvmOptions = {}) {
    super(rankSvm, options);
  }

  /** With `groups`, such as queries or years, rows are paired only within a group. */
  fit(x: Rows, y: ArrayLike<number>, options: { groups?: ArrayLike<Label> } = {}): this {
    requireKnownKeys(options, ["groups"], "fit");
    return this.train(x, y, options.groups);
  }
}

/** Linear SVMs for the lowest quarter of the outcomes, the middle half and the highest quarter. */
export class ThreeClassSvm extends Model<LinearOptions> {
  constructor(options: LinearOptions = {}) {
    super(threeClass, options);
  }

  fit(x: Rows, y: ArrayLike<number>, ...extraArguments: never[]): this {
    requireNoOptions(extraArguments, "fit");
    return this.train(x, y);
  }

  /** -1 for the lowest class, 0 for the middle and 1 for the highest. */
  predict(x: Rows): Int8Array {
    return applyFits([this.singleFit], createRowSource(x, this.columns), predictClasses)[0]!;
  }
}
