// Vector names, such as "tfidf-12+meta". Only this file parses them.
import { TenkayError } from "../util/errors.ts";
import type {
  CorpusSize,
  GlossaryEntry,
  VectorizerCost,
  VectorizerDefinition,
  VectorizerSettings,
  VectorizerVariant,
} from "./definition.ts";
import { VECTORIZER_DEFINITIONS } from "./families/index.ts";
import { hasBigrams, type NgramRange } from "./feature-index.ts";

/** The optional counts of a batch. Unigrams are always counted. */
export interface RequiredCounts {
  bigrams: boolean;
  tokens: boolean;
}

/** A parsed vector name. */
export interface VectorSpec {
  definition: VectorizerDefinition;
  variant: VectorizerVariant;
  requiredCounts: RequiredCounts;
  hasMetaFeatures: boolean;
  hasCovariates: boolean;
  /** Whether the vectors depend on the documents. */
  usesText: boolean;
}

const META_SUFFIX: GlossaryEntry = {
  term: "+meta",
  description: "Adds counts from word lists, tone and readability. The built-in lists are model-labelled.",
};

const COVARIATES_SUFFIX: GlossaryEntry = {
  term: "+covariates",
  description:
    "Adds log cap, past return, past volatility, industry and your covariates, where they are known. " +
    "Each is penalised according to its relevance in the training window.",
};

export function getRequiredCounts({ tags }: VectorizerDefinition, ngramRange: NgramRange): RequiredCounts {
  return { bigrams: hasBigrams(ngramRange), tokens: tags.isEmbedding };
}

const SPECS_BY_NAME = new Map<string, VectorSpec>();
for (const definition of VECTORIZER_DEFINITIONS) {
  for (const variant of definition.variants) {
    const { input } = definition.tags;
    const spec: VectorSpec = {
      definition,
      variant,
      requiredCounts: getRequiredCounts(definition, variant.ngramRange),
      hasMetaFeatures: input === "word-lists",
      hasCovariates: input === "covariates",
      usesText: input === "terms" || input === "word-lists",
    };
    SPECS_BY_NAME.set(variant.name, spec);
    if (input === "terms") SPECS_BY_NAME.set(variant.name + META_SUFFIX.term, { ...spec, hasMetaFeatures: true });
  }
}
for (const [name, spec] of [...SPECS_BY_NAME]) {
  if (!spec.hasCovariates) SPECS_BY_NAME.set(addCovariates(name), { ...spec, hasCovariates: true });
}

/** `name` must not have covariates already. */
export function addCovariates(name: string): string {
  return name + COVARIATES_SUFFIX.term;
}

/** Returns the distinct names that remain when the covariates are removed from `names`. */
export function removeCovariates(names: readonly string[]): string[] {
  const baseNames = names.map((name) => name.replace(COVARIATES_SUFFIX.term, ""));
  return [...new Set(baseNames)].filter((name) => !parseVectorName(name).hasCovariates);
}

export function isExternalVectorName(name: string): boolean {
  return parseVectorName(name).definition.tags.input === "external";
}

/** Every valid value of a study's `vectors` key. */
export const VECTOR_NAMES = [...SPECS_BY_NAME.keys()];

/** @throws TenkayError if `name` is not in `VECTOR_NAMES`. */
export function parseVectorName(name: string): VectorSpec {
  const spec = SPECS_BY_NAME.get(name);
  if (!spec) throw new TenkayError(`Unknown vector name "${name}". ${describeVectorChoices()}`);
  return spec;
}

/**
 * Returns a name in words, such as "tf-idf and meta features of the MD&A plus covariates". An invalid name is unchanged.
 * @param source Follows the vectors that are computed from text, as in " of the MD&A".
 */
export function formatVectorLabel(name: string, source = ""): string {
  const spec = SPECS_BY_NAME.get(name);
  if (!spec) return name;
  return [
    spec.variant.label,
    name.includes(META_SUFFIX.term) ? " and meta features" : "",
    spec.usesText ? source : "",
    name.includes(COVARIATES_SUFFIX.term) ? " plus covariates" : "",
  ].join("");
}

/** Whether any of the named vectorizers reads the setting `key`. Invalid names are ignored. */
export function usesVectorizerSetting(names: readonly string[], key: keyof VectorizerSettings): boolean {
  return names.some((name) => SPECS_BY_NAME.get(name)?.definition.settingKeys.includes(key));
}

/** Keeps the settings that `definition` reads, so that a change to any other leaves its cache entries valid. */
export function selectVectorizerSettings(
  definition: VectorizerDefinition,
  settings: VectorizerSettings,
): VectorizerSettings {
  return Object.fromEntries(definition.settingKeys.map((key) => [key, settings[key]]));
}

export function estimateVectorizerCost(name: string, size: CorpusSize, settings: VectorizerSettings): VectorizerCost {
  const { definition, variant } = parseVectorName(name);
  return definition.estimateCost(variant, size, selectVectorizerSettings(definition, settings));
}

/** The glossary of the suffixes in `names`: those of their families, then the "+" suffixes. */
export function describeVectorSuffixes(names: readonly string[]): GlossaryEntry[] {
  return [
    ...new Set(names.flatMap((name) => parseVectorName(name).definition.suffixes ?? [])),
    ...[META_SUFFIX, COVARIATES_SUFFIX].filter(({ term }) => names.some((name) => name.includes(term))),
  ];
}

/** Describes every family and suffix, for the `vectors` field of the app's form. */
export function describeVectorChoices(): string {
  const families = VECTORIZER_DEFINITIONS.map(({ name, label }) => `${label} (${name})`);
  const suffixes = new Set(VECTORIZER_DEFINITIONS.flatMap((definition) => definition.suffixes ?? []));
  return [
    `Choose from ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(families)}.`,
    ...[...suffixes, META_SUFFIX, COVARIATES_SUFFIX].map(({ term, description }) => `${term}: ${description}`),
  ].join(" ");
}
