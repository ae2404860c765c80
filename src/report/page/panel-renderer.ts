import type { PageData } from "../data/page-data.ts";
import { html } from "../html/markup.ts";
import { parseElements } from "./dom.ts";
import { type PanelName, PANELS } from "./panels/index.ts";
import type { PortfolioSelection } from "./view.ts";

/**
 * The printable width of A4 and US Letter, in pixels. It cannot be measured, because "beforeprint" fires before layout.
 */
const PRINT_WIDTH = { full: 680, half: 330 };

const findYearMenu = (panel: HTMLElement): HTMLSelectElement | null => panel.closest("figure")!.querySelector("select");

/** Draws each panel when it approaches the viewport, and all panels before printing. */
export class PanelRenderer {
  private readonly panels = [...document.querySelectorAll<HTMLElement>("[data-panel]")];
  private readonly nearViewport = new Set<HTMLElement>();
  /** The width at which each up-to-date panel was drawn. */
  private readonly drawnWidths = new Map<HTMLElement, number>();
  private selection!: PortfolioSelection;
  private isPrinting = false;
  private readonly data: PageData;

  constructor(data: PageData) {
    this.data = data;
    const observer = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries)
          this.nearViewport[isIntersecting ? "add" : "delete"](target as HTMLElement);
        this.drawStalePanels();
      },
      { rootMargin: "600px" },
    );
    for (const panel of this.panels) {
      observer.observe(panel);
      findYearMenu(panel)?.addEventListener("change", () => this.drawPanel(panel, panel.clientWidth));
    }
    addEventListener("resize", () => this.drawStalePanels());
    addEventListener("beforeprint", () => {
      this.isPrinting = true;
      for (const panel of this.panels)
        this.drawPanel(panel, panel.closest(".pair") ? PRINT_WIDTH.half : PRINT_WIDTH.full);
    });
    addEventListener("afterprint", () => {
      this.isPrinting = false;
      this.drawStalePanels();
    });
  }

  setSelection(selection: PortfolioSelection): void {
    this.selection = selection;
    this.drawnWidths.clear();
    this.drawStalePanels();
  }

  private drawStalePanels(): void {
    if (this.isPrinting) return;
    const widths = [...this.nearViewport].map((panel) => [panel, panel.clientWidth] as const);
    for (const [panel, width] of widths)
      if (width > 0 && this.drawnWidths.get(panel) !== width) this.drawPanel(panel, width);
  }

  private drawPanel(panel: HTMLElement, width: number): void {
    const year = Number(findYearMenu(panel)?.value);
    const content = PANELS[panel.dataset.panel as PanelName]({ ...this.selection, data: this.data, year, width });
    panel.replaceChildren(
      ...(typeof content === "string" ? parseElements(html`<p class="empty">${content}</p>`) : content),
    );
    this.drawnWidths.set(panel, width);
  }
}
