import { onClick } from "./dom.ts";

/** Scrolls to the target explicitly, because in a `srcdoc` iframe "#models" would resolve against the parent's URL. */
export function handleFragmentLinks(): void {
  onClick("a[href^='#']", (link, event) => {
    if (window.parent === window) return;
    event.preventDefault();
    const target = document.getElementById(link.getAttribute("href")!.slice(1))!;
    target.scrollIntoView();
    target.focus({ preventScroll: true });
  });
}
