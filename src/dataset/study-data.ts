import type { Covariates } from "../market/covariates.ts";
import type { Factors } from "../market/factors/factors.ts";
import type { SizePortfolios } from "../market/factors/size-portfolios.ts";
import type { InputFile } from "../io/input-file.ts";
import type { Deal } from "../market/deals/deal.ts";
import type { FirmEvent } from "../market/events.ts";
import type { Signals } from "./signals/signals.ts";
import type { Filing } from "./filing.ts";
import type { Market } from "../market/market.ts";

/** Everything that a study's `data:` block refers to, parsed and linked by CIK. */
export interface StudyData {
  filings: Filing[];
  market: Market;
  deals?: Deal[];
  events?: FirmEvent[];
  factors: Factors;
  sizePortfolios?: SizePortfolios;
  covariates?: Covariates;
  /** Set if the returns appear to cover only surviving firms. */
  survivorshipEvidence?: string;
  signals?: Signals;
  inputs: InputFile[];
}
