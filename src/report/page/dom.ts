import type { Markup } from "../html/markup.ts";

export function parseElements({ text }: Markup): Element[] {
  const template = document.createElement("template");
  template.innerHTML = text;
  return [...template.content.children];
}

/** Registers a delegated click handler, which also applies to elements that are added later. */
export function onClick(selector: string, handler: (target: HTMLElement, event: MouseEvent) => void): void {
  document.addEventListener("click", (event) => {
    const target = (event.target as Element).closest<HTMLElement>(selector);
    if (target) handler(target, event);
  });
}
