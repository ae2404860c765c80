import type { ModelData, PageData, PortfolioData } from "../data/page-data.ts";

export interface PortfolioSelection {
  model: ModelData;
  portfolio: PortfolioData;
}

/** The input of a function that draws a panel. */
export interface PanelView extends PortfolioSelection {
  data: PageData;
  /** The value of the panel's year menu, if it has one. */
  year: number;
  /** In pixels. */
  width: number;
}

/** The elements to show, or a sentence that explains why there are none. */
export type PanelContent = Element[] | string;
