// Recognises chapters that have no title from the standard wording of their first sentence.
import { LineFlag } from "../wasm/markup.ts";
import type { TextDocument } from "./document.ts";

const AUDITORS_OPENING =
  /^(We have (audited|examined) the |We have reviewed the (accompanying|(condensed |consolidated )+(balance|statements? of))|In our opinion, (based [^,]{0,60}, )?the (accompanying|(consolidated )?financial statements (listed|appearing)))/;
const ADDRESSEE =
  /^(to\b|the )?.{0,40}\b(board of (directors|trustees)|s(hare|tock) ?(holders|owners))\b[^.]*([^a-z]|inc|corp|co|ltd)?\.?:?$/i;
const MAX_ADDRESS_LINES = 4;
const MAX_ADDRESS_LINE_LENGTH = 140;
const MDA_OPENING =
  /^(the following|this|the purpose of (this|the following)|(presented|set forth) below)\b[^.]{0,60}\b(discussion|analysis|review|commentary)\b[^.]{0,120}\b(financial (condition|position)|results of operations)/i;
const OPENING_LINES = 3;

/** If an auditor's letter opens on `line`, returns the line of its addressee or, without one, `line`. */
export function findAuditorsLetterStart({ lines }: TextDocument, line: number): number | undefined {
  if (!AUDITORS_OPENING.test(lines[line])) return undefined;
  let start = line;
  for (let index = line - 1; index >= Math.max(0, line - MAX_ADDRESS_LINES); index--) {
    if (lines[index].length > MAX_ADDRESS_LINE_LENGTH) break;
    if (ADDRESSEE.test(lines[index])) start = index;
    else if (/ [a-z]{4,}\.$/.test(lines[index])) break;
  }
  return start;
}

/** Matches a sentence such as "The following discussion analyses our financial condition". */
export function isMdaOpening({ lines, flags }: TextDocument, line: number): boolean {
  if (flags[line] & LineFlag.numeric || !/^(th|pres|set)/i.test(lines[line])) return false;
  return MDA_OPENING.test(
    lines
      .slice(line, line + OPENING_LINES)
      .map((text) => text.slice(0, 300))
      .join(" "),
  );
}
