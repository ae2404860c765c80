// Recognises documents that are not the text of a report. It reads only their first and last bytes.
import crc32 from "crc-32";
import { isBinary } from "./binary.ts";

/** Each value completes "The document is …". */
export const DEFECTS = {
  errorPage: "an error page",
  binary: "a PDF or other binary data",
  utf16: "UTF-16 text",
  stub: "a stub",
} as const;
export type DocumentDefect = (typeof DEFECTS)[keyof typeof DEFECTS];

export const MAX_STUB_WORDS = 60;
const PREFIX_BYTES = 2048;
const FINGERPRINT_BYTES = 2048;
/** Random bytes have 9% of these, and text has almost none. */
const MAX_CONTROL_SHARE = 0.02;

const SEC_NOTICE =
  /Undeclared Automated Tool|Request Rate Threshold|SEC\.gov\s*\|\s*(File Unavailable|Page Not Found)|Oops! Page Not Found|<Code>(NoSuchKey|AccessDenied)<|You don't have permission to access/i;
const HTTP_STATUS =
  "(?:(?:HTTP )?(?:Error )?[45]\\d\\d\\W{1,3})?(?:(?:Page |File )?Not Found|Forbidden|Access Denied|Too Many Requests|Internal Server Error|Bad Gateway|Service (?:Temporarily )?Unavailable|Gateway Time-?out)";
const HTTP_ERROR = new RegExp(`(?:^|<title>)\\s*${HTTP_STATUS}\\s*(?:<|\\n|$)`, "i");
const STUB_PHRASE =
  /\bnot\s+(be\s+)?(found|applicable|available|required|extracted)\b|\bincorporated\b.{0,40}\bby\s+reference\b|\b(omitted|placeholder)\b|\b(extraction|parsing|download)\s+(failed|error)\b|\b(none|n\/a|nan|null|reserved)\W*$/is;
// eslint-disable-next-line no-control-regex
const CONTROL_CHARACTERS = /[\x01-\x08\x0e-\x19\x1c-\x1f]/g;
/** Latin text in UTF-16 has a zero in every other byte. */
const UTF_16 = /^\0?([^\0]\0){8}/;
const UTF_16_BYTE_ORDER_MARKS = [0xfffe, 0xfeff];

const decoder = new TextDecoder();

function isStub(text: string): boolean {
  const plainText = text.replace(/<[^<>]*>|&#?\w+;/g, " ");
  return (plainText.match(/[a-z]{2,}/gi)?.length ?? 0) <= MAX_STUB_WORDS && STUB_PHRASE.test(plainText);
}

/** Finds every defect except a stub, which is text. */
export function findUnreadableDefect(document: Uint8Array): DocumentDefect | undefined {
  const prefix = decoder.decode(document.subarray(0, PREFIX_BYTES));
  if (UTF_16_BYTE_ORDER_MARKS.includes((document[0] << 8) | document[1]) || UTF_16.test(prefix)) return DEFECTS.utf16;
  const controlCount = prefix.match(CONTROL_CHARACTERS)?.length ?? 0;
  if (isBinary(prefix) || controlCount > Math.max(2, MAX_CONTROL_SHARE * prefix.length)) return DEFECTS.binary;
  return SEC_NOTICE.test(prefix) || HTTP_ERROR.test(prefix) ? DEFECTS.errorPage : undefined;
}

export function findDefect(document: Uint8Array): DocumentDefect | undefined {
  const isShort = document.length <= PREFIX_BYTES;
  return findUnreadableDefect(document) ?? (isShort && isStub(decoder.decode(document)) ? DEFECTS.stub : undefined);
}

/** Returns a key that is equal for equal documents: their length, and the checksums of their start, middle and end. */
export function computeFingerprint(document: Uint8Array): string {
  const lastOffset = Math.max(0, document.length - FINGERPRINT_BYTES);
  const checksums = [0, lastOffset >> 1, lastOffset].map((offset) =>
    crc32.buf(document.subarray(offset, offset + FINGERPRINT_BYTES)),
  );
  return [document.length, ...checksums].join();
}
