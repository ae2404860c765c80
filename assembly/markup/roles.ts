import { Ascii } from "../ascii";
import { Scanner } from "./scanner";

/** The effect of an element on the extracted text. */
export const enum Role {
  Inline,
  Emphasis,
  Anchor,
  Division,
  Block,
  Heading,
  Preformatted,
  LineBreak,
  Hidden,
  Row,
  Cell,
  Rule,
  // The remaining roles also apply to the tags in EDGAR's plain-text format.
  Table,
  PageBreak,
  Marker,
}

/**
 * Whether `name` is in the space-separated `list`. A name is its first eight lower-case bytes as a little-endian u64.
 */
function isListed(name: u64, list: string): bool {
  let word: u64 = 0;
  let length: u64 = 0;
  for (let index = 0; index < list.length; index++) {
    const letter = list.charCodeAt(index);
    if (letter == Ascii.Space) {
      if (word == name) return true;
      word = length = 0;
    } else if (length < 8) word |= (<u64>letter) << (8 * length++);
  }
  return word == name;
}

function lookUpRole(name: u64): Role {
  if (isListed(name, "b strong u")) return Role.Emphasis;
  if (isListed(name, "a")) return Role.Anchor;
  if (isListed(name, "div")) return Role.Division;
  if (isListed(name, "p li ul ol dl dt center blockquote section article address body")) return Role.Block;
  if (isListed(name, "h1 h2 h3 h4 h5 h6")) return Role.Heading;
  if (isListed(name, "pre")) return Role.Preformatted;
  if (isListed(name, "br")) return Role.LineBreak;
  if (isListed(name, "script style title xml ix:header ix:hidden")) return Role.Hidden;
  if (isListed(name, "tr")) return Role.Row;
  if (isListed(name, "td th dd")) return Role.Cell;
  if (isListed(name, "table")) return Role.Table;
  if (isListed(name, "hr")) return Role.Rule;
  if (isListed(name, "page")) return Role.PageBreak;
  if (isListed(name, "caption s c r fn f1 f2 f3 f4 f5 f6 f7 f8 f9")) return Role.Marker;
  return Role.Inline;
}

export function getRole(scanner: Scanner, name: u64): Role {
  const slot = scanner.getCacheSlot(name);
  if (slot.name != name) {
    slot.name = name;
    slot.value = lookUpRole(name);
  }
  return slot.value;
}
