// The format-1 file of a library model or of `tenkay train`. `StoredModel` and its key order are the file format.
import { decodeFittedModel, encodeFittedModel, type StoredFittedModel } from "../../estimators/codec.ts";
import type { ModelName } from "../../estimators/model.ts";
import { serializeModel, deserializeModel } from "../../io/model-file.ts";
import { toBytes } from "../validation.ts";
import type { TrainedModel } from "./trained-model.ts";

const FILE_KIND = "model";

interface StoredModel {
  name: string;
  /** The keys are the documented option names, in the order in which the user gave them. */
  settings: Record<string, number | string | boolean | undefined>;
  classes?: (number | string | boolean)[];
  fits: StoredFittedModel[];
  zeroBased?: boolean;
}

export function serializeTrainedModel(model: TrainedModel): Uint8Array {
  const stored: StoredModel = {
    name: model.name,
    settings: model.settings,
    classes: model.classes,
    fits: model.fits.map(encodeFittedModel),
    zeroBased: model.zeroBased,
  };
  return serializeModel(FILE_KIND, stored);
}

/**
 * The result shares no memory with `bytes`.
 * @param sourceName Identifies `bytes` in error messages.
 */
export function deserializeTrainedModel(bytes: Uint8Array | ArrayBuffer, sourceName: string): TrainedModel {
  const stored = deserializeModel<StoredModel>(FILE_KIND, toBytes(bytes, sourceName).slice(), sourceName);
  return {
    name: stored.name as ModelName,
    settings: stored.settings,
    classes: stored.classes,
    fits: stored.fits.map(decodeFittedModel),
    zeroBased: stored.zeroBased,
  };
}
