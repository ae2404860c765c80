export interface Verdict {
  /**
   * "opposite" means significant in the wrong direction. "unknown" means that there is too little data, that the test
   * is disabled, or that a significant result rests on the returns of surviving firms only.
   */
  finding: "found" | "none" | "opposite" | "unknown";
  /** One sentence. */
  headline: string;
  /** The supporting statistics, in a few sentences. */
  detail: string;
}

/** The verdicts, in the order in which every interface shows them. */
export const VERDICT_DEFINITIONS = [
  { name: "alpha", label: "Alpha", question: "Are there abnormal returns?" },
  { name: "skill", label: "Skill", question: "Do the scores rank the outcome?" },
  { name: "increment", label: "Increment", question: "Do the scores add to a baseline?" },
] as const;

export type Verdicts = Record<(typeof VERDICT_DEFINITIONS)[number]["name"], Verdict>;
