// A browser prints only the visible part of a frame, so the page prints a static copy of the report instead of itself.

/** A text node, or an element. frame.html sends this rather than HTML, whose style attributes the policy would block. */
type SerializedNode =
  string | { namespace: string; name: string; attributes: [string, string][]; children: SerializedNode[] };

export interface PrintCopy {
  type: "tenkay-print-copy";
  css: string;
  rootClass: string;
  nodes: SerializedNode[];
}

/** The elements that load or run something, which the sandboxed frame must not get into the page. */
const ACTIVE_ELEMENT = /^(script|style|link|meta|base|iframe|frame|object|embed|form|noscript)$/i;

function createNodes(nodes: SerializedNode[]): (Node | string)[] {
  return nodes.flatMap<Node | string>((node) => {
    if (typeof node === "string") return node;
    if (ACTIVE_ELEMENT.test(node.name)) return [];
    const element = document.createElementNS(node.namespace, node.name) as HTMLElement;
    for (const [name, value] of node.attributes) {
      if (name === "style") element.style.cssText = value;
      else if (!/^on/i.test(name)) element.setAttribute(name, value);
    }
    element.append(...createNodes(node.children));
    return element;
  });
}

/** Replaces the app by `copy` in print, and returns a function that reverts this. The screen is unaffected. */
export function mountPrintCopy({ css, rootClass, nodes }: PrintCopy): () => void {
  const container = Object.assign(document.createElement("div"), { className: "print-copy" });
  container.append(...createNodes(nodes));
  const sheet = new CSSStyleSheet({ media: "print" });
  sheet.replaceSync(`${css}\n#app { display: none; }`);
  const [{ media }] = document.styleSheets;
  media.mediaText = "screen";
  document.adoptedStyleSheets = [sheet];
  document.documentElement.className = rootClass;
  document.body.append(container);
  return () => {
    container.remove();
    document.documentElement.className = "";
    document.adoptedStyleSheets = [];
    media.mediaText = "";
  };
}
