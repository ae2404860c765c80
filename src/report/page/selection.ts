import { formatCut } from "../../util/wording.ts";
import type { PageData } from "../data/page-data.ts";
import { onClick } from "./dom.ts";
import type { PortfolioSelection } from "./view.ts";

/** Calls `onSelect` with the initial portfolio, and whenever the reader selects one from the menus or by a link. */
export function watchSelection(
  { models, initialSelection }: PageData,
  onSelect: (selection: PortfolioSelection) => void,
): void {
  const [modelMenu, cutMenu] = ["model", "cut"].map((id) => document.getElementById(id) as HTMLSelectElement);

  const selectPortfolio = (modelIndex: number, requestedIndex: number): void => {
    const model = models[modelIndex];
    const portfolioIndex = Math.min(requestedIndex, model.portfolios.length - 1);
    const portfolio = model.portfolios[portfolioIndex];
    modelMenu.selectedIndex = modelIndex;
    cutMenu.replaceChildren(...model.portfolios.map(({ cut }) => new Option(cut ? formatCut(cut) : "Classes")));
    cutMenu.selectedIndex = portfolioIndex;
    cutMenu.disabled = model.portfolios.length === 1;

    const name = `${model.name}${portfolio.cut ? `, ${formatCut(portfolio.cut)} cut` : ""}`;
    for (const label of document.querySelectorAll("[data-chosen]")) label.textContent = name;
    for (const link of document.querySelectorAll<HTMLElement>(".models [data-choice]"))
      link.closest("tr")!.classList.toggle("current", link.dataset.choice === `${modelIndex} ${portfolioIndex}`);
    onSelect({ model, portfolio });
  };

  for (const menu of [modelMenu, cutMenu])
    menu.addEventListener("change", () => selectPortfolio(modelMenu.selectedIndex, cutMenu.selectedIndex));
  onClick("[data-choice]", ({ dataset }) =>
    selectPortfolio(...(dataset.choice!.split(" ").map(Number) as [number, number])),
  );
  selectPortfolio(...initialSelection);
}
