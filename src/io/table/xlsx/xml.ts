// Tokenises the XML of a workbook's parts. Element and attribute names lose their namespace prefixes.
import { decodeXML } from "entities/decode";

export interface XmlToken {
  /** The name of an element that starts here. */
  start?: string;
  /** The name of an element that ends here. An empty element has both `start` and `end`. */
  end?: string;
  attributeText?: string;
  text?: string;
}

const TOKEN =
  /<!\[CDATA\[(.*?)(?:\]\]>|$)|<!--.*?(?:-->|$)|<(\/?)(?:[\w.-]+:)?([\w.-]+)(?=[\s/>])((?:"[^"<]*"|'[^'<]*'|[^<>"'])*)>|<[^<>]*>?|([^<]+)/gs;
const ATTRIBUTE = /\s(?:[\w.-]+:)?([\w.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g;
const PLAIN_TEXT_ELEMENT = /^<t>([^<]*)<\/t>$/;

export function* tokenizeXml(xml: string): Generator<XmlToken> {
  for (const [, cdata, slash, name, attributeText, text] of xml.matchAll(TOKEN)) {
    if (!name) yield { text: text ? decodeXML(text) : cdata };
    else if (slash) yield { end: name };
    else yield { start: name, end: attributeText.endsWith("/") ? name : undefined, attributeText };
  }
}

export function parseAttributes({ attributeText = "" }: XmlToken): Record<string, string | undefined> {
  const matches = attributeText.matchAll(ATTRIBUTE);
  return Object.fromEntries(matches.map(([, name, value, otherValue]) => [name, decodeXML(value ?? otherValue)]));
}

/** Returns the attributes of each element called `name`. */
export function findElements(xml: string, name: string): Record<string, string | undefined>[] {
  return tokenizeXml(xml)
    .filter(({ start }) => start === name)
    .map(parseAttributes)
    .toArray();
}

/** Decodes escapes such as _x000D_, which represent the characters that XML cannot hold. */
export const unescapeString = (text: string): string =>
  text.replace(/_x([\dA-Fa-f]{4})_/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));

/** Returns the character data of XML content. */
export const decodeContent = (xml: string): string => Array.from(tokenizeXml(xml), ({ text }) => text).join("");

/** Yields the text of each `si` element, without phonetic annotations. */
export function* decodeRichTexts(xml: string): Generator<string> {
  let [item, isInText, isPhonetic] = ["", false, false];
  for (const { start, end, text } of tokenizeXml(xml)) {
    if (text && isInText && !isPhonetic) item += text;
    if ((start ?? end) === "t") isInText = !end;
    if ((start ?? end) === "rPh") isPhonetic = !end;
    if (end !== "si") continue;
    yield unescapeString(item);
    item = "";
  }
}

/** Returns the text of an inline string, given the content of its `is` element. */
export function decodeInlineString(xml: string): string {
  const plainText = PLAIN_TEXT_ELEMENT.exec(xml)?.[1];
  if (plainText !== undefined) return unescapeString(decodeXML(plainText));
  const [text = ""] = decodeRichTexts(`${xml}</si>`);
  return text;
}
