// The families that have no vocabulary. All their values arrive as the `extraColumns` of `transform`.
import { TenkayError } from "../../util/errors.ts";
import { Matrix } from "../../wasm/matrix.ts";
import type { VectorizerDefinition, VectorizerTags } from "../definition.ts";

/** The state names the columns that precede the meta and covariate columns. */
function defineNumericVectorizer(
  name: string,
  input: VectorizerTags["input"],
  { variantLabel, ...wording }: Pick<VectorizerDefinition, "label" | "description"> & { variantLabel: string },
): VectorizerDefinition<string[]> {
  return {
    name,
    ...wording,
    variants: [{ name, label: variantLabel, ngramRange: "1" }],
    tags: { input, isCountBased: false, hasTermColumns: false, isEmbedding: false },
    settingKeys: [],
    codec: {
      encode: (columns) => ({ numeric: { name, columns } }),
      decode: ({ numeric }: { numeric?: { name: string; columns: string[] } }) =>
        numeric?.name === name ? numeric.columns : undefined,
    },
    fit: () => [],
    transform(core, _fitted, _corpus, extraColumns) {
      if (extraColumns) return Matrix.load(core, extraColumns);
      throw new TenkayError(`The ${name} vectors have no columns. Decrease text.minDf.`);
    },
    countColumns: ({ state }) => state.length,
    getColumnName: ({ state }, columnIndex) => state[columnIndex],
    estimateCost: () => ({ entryCount: 0, pairCount: 0, columnCount: 0, valueCount: 0, seconds: 0 }),
  };
}

export const META = defineNumericVectorizer("meta", "word-lists", {
  label: "word-list counts alone",
  variantLabel: "meta features",
  description: "Counts from word lists, tone and readability. The built-in lists are model-labelled.",
});

export const COVARIATES = defineNumericVectorizer("covariates", "covariates", {
  label: "the baseline without text",
  variantLabel: "covariates",
  description: "No text: log cap, past return, past volatility, industry and your covariates, where they are known.",
});

export const EXTERNAL = defineNumericVectorizer("external", "external", {
  label: "your own vectors from data.vectors",
  variantLabel: "external data",
  description: "Vectors or scores that were computed outside tenkay.",
});

export const NUMERIC_DEFINITIONS = [META, COVARIATES, EXTERNAL];
