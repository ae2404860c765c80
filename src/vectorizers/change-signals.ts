// Scores that need no training: how much a firm's text has changed since its previous filing.

/** The similarities of two documents' word counts. `cosine` is NaN if either document is empty. */
interface Similarities {
  cosine: number;
  jaccard: number;
}

export interface ChangeSignalDefinition {
  /** The name in reports. */
  label: string;
  /** One or more sentences, for the report. */
  description: string;
  /** Returns NaN if the change is undefined. */
  computeChange(similarities: Similarities): number;
}

/** The `vectors` of a change signal in the results. */
export const CHANGE_VECTORS = { name: "previous-filing", label: "previous filing" };

/** By their names in a study's `models` key. */
export const CHANGE_SIGNALS = {
  "cosine-change": {
    label: "cosine change",
    description:
      "One minus the cosine similarity to the firm's previous filing of the same form, which for a 10-Q is that of a year before. No model is trained.",
    computeChange: ({ cosine }): number => 1 - cosine,
  },
  "jaccard-change": {
    label: "Jaccard change",
    description:
      "One minus the Jaccard similarity to the firm's previous filing of the same form, which for a 10-Q is that of a year before. No model is trained.",
    computeChange: ({ cosine, jaccard }): number => (Number.isNaN(cosine) ? NaN : 1 - jaccard),
  },
} satisfies Record<string, ChangeSignalDefinition>;

export type ChangeSignalName = keyof typeof CHANGE_SIGNALS;

export const CHANGE_SIGNAL_NAMES = Object.keys(CHANGE_SIGNALS) as ChangeSignalName[];

export function isChangeSignal(name: string): name is ChangeSignalName {
  return Object.hasOwn(CHANGE_SIGNALS, name);
}
