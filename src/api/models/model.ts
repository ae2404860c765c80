import { sum } from "../../util/collections.ts";
import { TenkayError } from "../../util/errors.ts";
import { computeContributions, type Contributions } from "../../estimators/explain.ts";
import type { EstimatorDefinition } from "../../estimators/definition.ts";
import type { FittedModel, ModelName } from "../../estimators/model.ts";
import { scoreModel } from "../../estimators/score.ts";
import { throwNotFitted, requireKnownKeys } from "../validation.ts";
import { type Rows, createRowSource } from "../rows.ts";
import { deserializeTrainedModel, serializeTrainedModel } from "./codec.ts";
import type { ModelOptions, NumericOptions } from "./options.ts";
import { applyFits, scoreFits, type TrainedModel, trainModel } from "./trained-model.ts";

/** The base class of the models. All state is in JavaScript arrays, so there is nothing to free. */
export abstract class Model<Options extends ModelOptions = ModelOptions> {
  readonly #estimator: EstimatorDefinition<ModelName>;
  #options: Options;
  #trainedModel?: TrainedModel;

  /** @internal */
  protected constructor(estimator: EstimatorDefinition<ModelName>, options: Options) {
    requireKnownKeys(options, Object.keys(estimator.hyperparameters), estimator.name);
    this.#estimator = estimator;
    this.#options = { ...options };
  }

  /** Loads bytes from `save`, or a file written by `tenkay train`. */
  static load<M extends Model>(this: new () => M, bytes: Uint8Array | ArrayBuffer): M {
    const model = new this();
    const trainedModel = deserializeTrainedModel(bytes, "The data");
    const { name } = model.#estimator;
    if (trainedModel.name !== name) throw new TenkayError(`The saved model is ${trainedModel.name}, not ${name}.`);
    model.#options = trainedModel.settings;
    model.#trainedModel = trainedModel;
    return model;
  }

  /** The options given to the constructor. */
  get options(): Options {
    return { ...this.#options };
  }

  /** The numeric hyperparameters that the fit used, including the defaults computed from the data. */
  get parameters(): NumericOptions {
    return { ...this.trainedModel.fits[0].parameters };
  }

  get columns(): number {
    return this.trainedModel.fits[0].columnCount;
  }

  /** False if the solver reached its iteration limit before its tolerance. */
  get converged(): boolean {
    return this.trainedModel.fits.every((fit) => fit.converged);
  }

  get iterations(): number {
    return sum(this.trainedModel.fits.map((fit) => fit.iterations));
  }

  /** A linear model's weight for each column. */
  get weights(): Float64Array {
    const fit = this.singleFit;
    if (fit.form === "linear") return fit.weights.slice();
    throw new TenkayError("An RBF model has no weights. Use explain, for one row at a time.");
  }

  get intercept(): number {
    return this.singleFit.intercept;
  }

  /** Returns each row's decision value, like scikit-learn's `decision_function`. */
  score(x: Rows): Float64Array {
    return applyFits([this.singleFit], createRowSource(x, this.columns), scoreModel)[0];
  }

  /** Returns each column's contribution to the score of `x`, which must have one row. */
  explain(x: Rows): Contributions {
    return applyFits([this.singleFit], createRowSource(x, this.columns), computeContributions)[0];
  }

  /** Serialises the model. The same data and options give the same bytes on any machine. */
  save(): Uint8Array {
    return serializeTrainedModel(this.trainedModel);
  }

  /** @internal */
  protected get trainedModel(): TrainedModel {
    return this.#trainedModel ?? throwNotFitted("model");
  }

  /** @internal */
  protected get singleFit(): FittedModel {
    const { fits } = this.trainedModel;
    if (fits.length === 1) return fits[0];
    const hint = "Use predict or scoreClasses, or fit one class against the rest.";
    throw new TenkayError(`With ${fits.length} classes, there is no single score. ${hint}`);
  }

  /** @internal */
  protected scoreAllFits(x: Rows): Float64Array[] {
    return scoreFits(this.#estimator, this.trainedModel.fits, createRowSource(x, this.columns));
  }

  /** @internal If the fit throws, the model is unchanged. */
  protected train(x: Rows, y: unknown, groups?: unknown): this {
    this.#trainedModel = trainModel(this.#estimator, this.#options, createRowSource(x), y, groups);
    return this;
  }
}
