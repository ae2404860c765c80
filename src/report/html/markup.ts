/** Text that is known to be safe HTML. */
export class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

/** Undefined and false render as nothing, which allows `condition && html`…``. */
export type HtmlContent = Markup | string | number | undefined | false | readonly HtmlContent[];

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

function renderContent(content: HtmlContent): string {
  if (content instanceof Markup) return content.text;
  if (content === undefined || content === false) return "";
  if (typeof content === "object") return content.map(renderContent).join("");
  return String(content).replace(/[&<>"']/g, (character) => ENTITIES[character]);
}

/** A template tag that escapes every value except instances of `Markup`. */
export function html(parts: TemplateStringsArray, ...values: HtmlContent[]): Markup {
  return new Markup(
    values.reduce<string>((text, value, index) => text + renderContent(value) + parts[index + 1], parts[0]),
  );
}

/** Renders an element without the whitespace of an `html` template, for elements that occur thousands of times. */
export function renderElement(tag: string, className: string | false, content: HtmlContent): Markup {
  return new Markup(
    `<${tag}${className ? ` class="${renderContent(className)}"` : ""}>${renderContent(content)}</${tag}>`,
  );
}
