/** Expands all collapsed elements for printing, and collapses them again afterwards. */
export function expandDetailsForPrint(): void {
  let collapsedElements: HTMLDetailsElement[] = [];
  addEventListener("beforeprint", () => {
    collapsedElements = [...document.querySelectorAll<HTMLDetailsElement>("details:not([open])")];
    for (const details of collapsedElements) details.open = true;
  });
  addEventListener("afterprint", () => {
    for (const details of collapsedElements) details.open = false;
  });
}
