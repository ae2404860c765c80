// The publications whose exhibits the report follows.
import type { BacktestSettings } from "../backtest/settings.ts";

interface Publication {
  /** The author-year citation. */
  citation: string;
  reference: string;
}

const RANKING_PAPER: Publication = {
  citation: "Qiu (2010)",
  reference:
    "Qiu, X. Y. (2010). Towards Building Ranking Models with Annual Reports. Journal of Digital Information Management, 8(5).",
};

const TAKEOVER_THESIS: Publication = {
  citation: "de Jager (2020)",
  reference:
    "de Jager, T. (2020). Identifying Takeover Targets using Text Analytics. Master's thesis, Erasmus University.",
};

export const PUBLICATIONS = [RANKING_PAPER, TAKEOVER_THESIS];

/** By table or panel name: its number in the paper, whose outcome is continuous, and in the thesis, whose outcome is binary. */
const EXHIBITS: Record<string, { paper?: string; thesis?: string } | undefined> = {
  "outcomes-by-cut": { paper: "Table 1" },
  "leg-sizes": { paper: "Table 2", thesis: "Table 3" },
  "classifier-vs-ranking": { paper: "Table 3" },
  "meta-weights": { paper: "Table 4" },
  "power-laws": { paper: "Figure 2" },
  "cuts-compared": { paper: "Figure 2" },
  funnel: { thesis: "Table 1" },
  tuning: { thesis: "Table 4" },
  "hit-rates": { thesis: "Table 5" },
  "hit-rates-by-year": { thesis: "Table 7" },
  firms: { thesis: "Figure 1" },
  "class-returns": { thesis: "Figure 2" },
  words: { thesis: "Figure 3" },
};

/** Returns the exhibit that the table or panel `name` follows, such as "Qiu (2010), Table 1". */
export function findCitation(name: string, { outcome }: BacktestSettings): string | undefined {
  const { paper, thesis } = EXHIBITS[name] ?? {};
  if (thesis && outcome.binary) return `${TAKEOVER_THESIS.citation}, ${thesis}`;
  return paper && `${RANKING_PAPER.citation}, ${paper}`;
}
