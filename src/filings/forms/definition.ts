/** The subject of an item. Extraction rules name a topic and never a number, so that they apply to every form. */
export type Topic =
  | "business"
  | "riskFactors"
  | "properties"
  | "legalProceedings"
  | "selectedData"
  | "mda"
  | "marketRisk"
  | "statements"
  | "disagreements"
  | "controls"
  | "exhibits";

export interface ItemDefinition<Id extends string> {
  /** The item's number in the current version of the form, such as "7A" or "II-1A". */
  id: Id;
  topic?: Topic;
  title: string;
  /** Matches the title's key (see `toTitleKey`), including former titles and common misspellings. */
  titlePattern: RegExp;
  /** A caption with a longer key is not this item's title, even if `titlePattern` matches its start. */
  maxTitleKeyLength?: number;
  /** A text with fewer words is implausibly short. Undefined if one sentence can be the whole item. */
  minWordCount?: number;
}

/** The structure of an SEC form. `Id` is the union of its item numbers. */
export interface FormDefinition<Name extends string, Id extends string> {
  name: Name;
  /** Matches the EDGAR form types of the form and its variants, including amendments. */
  typePattern: RegExp;
  /** The form types that are not amendments, after `normalizeFormType`. */
  originalTypes: readonly string[];
  /** The numerals of the parts, if item numbers restart in each. An `Id` is then `<part>-<number>`. */
  parts?: readonly string[];
  /** In the order in which the form lists them. */
  items: readonly ItemDefinition<Id>[];
  /** Maps the item numbers of the form's small-business variant to `Id`, where they differ. */
  smallBusinessNumbers: Partial<Record<string, NoInfer<Id>>>;
  /** Items that every version of the form has. A missing one is searched for by its title. */
  requiredItems: readonly NoInfer<Id>[];
  /** The item on risk factors, if every report since its introduction must have it. */
  requiredRiskItem?: NoInfer<Id>;
  /** A report with fewer numbered headings of `requiredItems` is organised in chapters of its own. */
  minNumberedItemCount: number;
  /** Items whose titles occur nowhere else in a report, so that an unnumbered title ends the preceding item. */
  uniquelyTitledItems: readonly NoInfer<Id>[];
  /** Groups of items whose headings may be printed consecutively above one shared text. */
  sharedTextGroups: readonly (readonly NoInfer<Id>[])[];
  /** Items whose cross-references are resolved. */
  resolvableItems: readonly NoInfer<Id>[];
  /** Items that only update the last annual report, so that a reference to that report is their content. */
  updateItems?: readonly NoInfer<Id>[];
  /** Items whose titles can be subsections of an MD&A that has no numbered heading, and so do not end it. */
  mdaSubsectionItems: Record<"inExhibit" | "inReport", readonly NoInfer<Id>[]>;
  /** Whether the main statements are condensed. Otherwise only a schedule of the parent company's accounts is. */
  hasCondensedStatements: boolean;
  /** A part whose items may all be answered by one sentence under its heading. `titleKey` is that heading's key. */
  incorporatedPart?: { titleKey: string; items: readonly NoInfer<Id>[] };
  /** The item that holds the financial statements. A file truncated before its end has no usable whole report. */
  statementsItem: NoInfer<Id>;
}

/** Infers the literal types of the form's name and item numbers. */
export function defineForm<const Name extends string, const Id extends string>(
  definition: FormDefinition<Name, Id>,
): FormDefinition<Name, Id> {
  return definition;
}
