import { createDay } from "../util/calendar.ts";
import type { ParsedDocument } from "./document.ts";
import { FORM_10K } from "./forms/form-10k.ts";
import { FORM_10Q } from "./forms/form-10q.ts";
import { DEFAULT_FORM, findForm, type Form } from "./forms/registry.ts";
import type { FilingHeader } from "./header.ts";

/** The kind of report, from the submission header or else from the first page. */
export interface CoverInfo {
  /** As in "10-K405" or "10-Q/A". Undefined if neither the header nor the cover states it. */
  formType?: string;
  /** Undefined if the form is not supported. */
  form?: Form;
  isSmallBusiness: boolean;
  isAmendment: boolean;
  /** Whether the form had an Item 1A at the time. Before that, risk factors were only a part of another item. */
  hasRiskItem: boolean;
  /** Whether the document is the error page that EDGAR sends to a blocked client. */
  isBlockPage: boolean;
}

const COVER_LINES = 80;
/** Item 1A applies to fiscal years that ended on or after 1 December 2005. */
const FIRST_RISK_PERIOD = createDay(2005, 12, 1);
const FIRST_RISK_FILING = createDay(2006, 3, 1);
const FORM_TYPE = String.raw`\s*(1 ?0\W{0,3}[KQ](?:[ -]?SB|T|405)?|[24]0-F|(?:6|8|11)-K)(\s?[/-]\s?A(?![a-zA-Z])|A\b)?`;
/** A cover also mentions other forms, so the type must start a line, possibly after a page number, or be in capitals. */
const TYPE_AT_LINE_START = new RegExp(
  String.raw`^[\W\d]{0,8}f ?o ?r ?m${FORM_TYPE}[^a-z\n]{0,40}(?:$|\(|annual|quarterly|amend)`,
  "im",
);
const TYPE_IN_CAPITALS = new RegExp(String.raw`(?<!\b(?:ON|AND|TO)\s)FORM${FORM_TYPE}`);
const REPORT_KIND =
  /\b(annual|quarterly) report\s+(?:pursuant\s+to|under)\s+section\s+1[35]|^for (?:the )?(quarter)(?:ly period)? ended/im;
const AMENDMENT =
  /^[\s(]*amendment\s+(?:no\.?|number|#)\s*\w{1,5}\b(?!\s+to (?!form 10|(the )?(annual|quarterly)))|\(amendment no\.? ?\d+\)/im;
const COVER_PHRASE = /commission\s+(washington|file)|(pursuant\s+to|under)\s+section\s+1[235]/i;
const MAX_TITLE_OFFSET = 600;
const PERIOD_YEAR = /(?:year|period|quarter)\s+end(?:ed|ing)[^]{0,30}?((?:19|20)\d\d)/i;
const BLOCK_PAGE = /Undeclared Automated Tool|Request Rate Threshold Exceeded/i;

/** Returns the form type that the cover's `text` states, as EDGAR would write it. */
function parseStatedType(text: string): string | undefined {
  const matches = [TYPE_AT_LINE_START.exec(text), TYPE_IN_CAPITALS.exec(text)].filter((match) => match !== null);
  const match = matches.sort((a, b) => a.index - b.index).at(0);
  const [, type, amendmentSuffix] = match ?? [];
  // A file that holds only one section can have the form's name in a running footer.
  if (match && type && (match.index < MAX_TITLE_OFFSET || COVER_PHRASE.test(text)))
    return type.toUpperCase().replace(/^1 ?0\W*([KQ])\W?/, "10-$1") + (amendmentSuffix ? "/A" : "");
  const kind = REPORT_KIND.exec(text);
  return kind ? (/annual/i.test(kind[0]) ? FORM_10K : FORM_10Q).name : undefined;
}

export function parseCover({ lines }: ParsedDocument, { form, period, filed, accession }: FilingHeader): CoverInfo {
  const text = lines
    .slice(0, COVER_LINES)
    .map((line) => line.slice(0, 2000))
    .join("\n");
  const statedType = parseStatedType(text);
  // The type of a standalone exhibit does not identify the form that it belongs to.
  let formType = (form?.startsWith("EX-") ? undefined : form) ?? statedType;
  // Only EDGAR's header reliably marks an amendment. A document's own type tag often does not.
  if (formType && !accession && !formType.includes("/A") && (statedType?.endsWith("/A") || AMENDMENT.test(text)))
    formType += "/A";
  const isSmallBusiness = /[KQ]-?SB/i.test(formType ?? "");
  const isRecent = period
    ? period >= FIRST_RISK_PERIOD
    : filed
      ? filed >= FIRST_RISK_FILING
      : Number(PERIOD_YEAR.exec(text)?.[1]) > 2005;
  return {
    formType,
    form: formType ? findForm(formType) : DEFAULT_FORM,
    isSmallBusiness,
    isAmendment: /\/A/i.test(formType ?? ""),
    hasRiskItem: isRecent && !isSmallBusiness,
    isBlockPage: lines.length < COVER_LINES && BLOCK_PAGE.test(text),
  };
}
