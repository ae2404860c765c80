import type { RunRecord } from "../study/result.ts";

/** A warning that is printed in the report and in every exported table. */
export interface Disclaimer {
  label: string;
  explanation: string;
}

const AS_PUBLISHED: Disclaimer = {
  label: "As-published timing",
  explanation: "These results use information from the future, and could not have been earned.",
};

const SIMULATED: Disclaimer = {
  label: "Simulated data",
  explanation: "These results say nothing about real firms or markets.",
};

const EXTERNAL_SIGNALS: Disclaimer = {
  label: "External signals",
  explanation:
    "The guarantee against look-ahead cannot cover how these scores or vectors were made: a language model may have read later text.",
};

export const hasExternalSignals = ({ settings: { data } }: RunRecord): boolean => Boolean(data.scores ?? data.vectors);

export function getDisclaimers(record: RunRecord): Disclaimer[] {
  const { timing, settings } = record;
  return [
    ...(timing === "as-published" ? [AS_PUBLISHED] : []),
    ...(settings.simulated ? [SIMULATED] : []),
    ...(hasExternalSignals(record) ? [EXTERNAL_SIGNALS] : []),
  ];
}
