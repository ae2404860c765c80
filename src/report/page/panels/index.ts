import { drawAlphaChecks, drawPlaceboHistogram } from "./alpha.ts";
import { drawCutComparison, drawSpreadsByCut } from "./cuts.ts";
import { drawGrowth } from "./growth.ts";
import { drawHoldings, drawOpenPositions } from "./holdings.ts";
import { drawQuantileAlphas, drawQuantileReturns } from "./quantiles.ts";
import { drawDeciles, drawPortfolioYears, drawSkill } from "./ranking.ts";
import { drawClassReturns, drawFirmCounts, drawWordCounts } from "./sample.ts";
import { createTablePanel } from "./table.ts";
import { drawMetaWeights, drawTermWeights } from "./weights.ts";

/** The keys are the values of the `data-panel` attribute. */
export const PANELS = {
  growth: drawGrowth,
  "alpha-checks": drawAlphaChecks,
  placebos: drawPlaceboHistogram,
  "quantile-returns": drawQuantileReturns,
  "quantile-alphas": drawQuantileAlphas,
  skill: drawSkill,
  deciles: drawDeciles,
  years: drawPortfolioYears,
  cuts: drawSpreadsByCut,
  terms: drawTermWeights,
  meta: drawMetaWeights,
  "open-positions": drawOpenPositions,
  holdings: drawHoldings,
  firms: drawFirmCounts,
  words: drawWordCounts,
  "class-returns": drawClassReturns,
  "cuts-compared": drawCutComparison,
  alphas: createTablePanel("alphas"),
  "fama-macbeth": createTablePanel("fama-macbeth"),
  fits: createTablePanel("fits"),
  "portfolios-by-year": createTablePanel("portfolios-by-year"),
};

export type PanelName = keyof typeof PANELS;
