const SNIFF_BYTES = 16_384;
const LESS_THAN = 0x3c;
const MAX_TAG_START_BYTES = 24;

/**
 * Tags that EDGAR's plain text never has. The pattern is strict so that prose such as "a <b and p> 1" does not match.
 */
const HTML_TAG =
  /^<(!doctype\s+html|\/?(html|body|div|p|br|font|span|t[dr]|pre|h[1-6]|li)(\s*\/?>|\s+[a-z:-]+\s*=)|html\s|\/[abi]>)/i;

function hasHtmlTag(bytes: Uint8Array): boolean {
  for (let offset = bytes.indexOf(LESS_THAN); offset >= 0; offset = bytes.indexOf(LESS_THAN, offset + 1)) {
    if (HTML_TAG.test(String.fromCharCode(...bytes.subarray(offset, offset + MAX_TAG_START_BYTES)))) return true;
  }
  return false;
}

/** Examines `sniffBytes` at both ends, because a fragment can start in the middle of a long paragraph. */
export function isHtml(bytes: Uint8Array, sniffBytes = SNIFF_BYTES): boolean {
  return hasHtmlTag(bytes.subarray(0, sniffBytes)) || hasHtmlTag(bytes.subarray(-sniffBytes));
}
