// Looks up a form's items by number or by title.
import type { ItemDefinition, Topic } from "./forms/definition.ts";
import { type Form, FORM_NAMES, getForm, type Item } from "./forms/registry.ts";

/** Returns the form's item numbers, in order. */
export function listItems(form: Form): Item[] {
  return form.items.map(({ id }) => id);
}

interface FormLookup {
  indexByItem: Map<string, number>;
  /** Matches the key of any of the form's titles. Most captions are rejected by this one test. */
  anyTitlePattern: RegExp;
}

function buildLookup({ items }: Form): FormLookup {
  return {
    indexByItem: new Map(items.map(({ id }, index) => [id, index])),
    anyTitlePattern: new RegExp(`^(?:${items.map(({ titlePattern }) => titlePattern.source).join("|")})`),
  };
}

const formLookups = new Map(FORM_NAMES.map(getForm).map((form) => [form, buildLookup(form)]));
const getLookup = (form: Form): FormLookup => formLookups.get(form) as FormLookup;

export function isItem(form: Form, text: string): text is Item {
  return getLookup(form).indexByItem.has(text);
}

export function getItemIndex(form: Form, item: Item): number {
  return getLookup(form).indexByItem.get(item) ?? -1;
}

export function getItemDefinition(form: Form, item: Item): ItemDefinition<Item> {
  return form.items[getItemIndex(form, item)];
}

/** Reduces a title to its lower-case letters, so that it matches even if markup or letter-spacing has split its words. */
export function toTitleKey(title: string): string {
  return (title.includes(" & ") ? title.replaceAll(" & ", "and") : title).toLowerCase().replace(/[^a-z]+/g, "");
}

/** If `titleKey` matches several items, returns `expected` if it is one of them, and otherwise the first. */
export function findItemByTitle(form: Form, titleKey: string, expected?: Item): Item | undefined {
  if (!getLookup(form).anyTitlePattern.test(titleKey)) return undefined;
  if (expected && getItemDefinition(form, expected).titlePattern.test(titleKey)) return expected;
  return form.items.find(({ titlePattern }) => titlePattern.test(titleKey))?.id;
}

export function getTopic(form: Form, item: Item | undefined): Topic | undefined {
  return item && getItemDefinition(form, item).topic;
}

export function findItemByTopic(form: Form, topic: Topic): Item | undefined {
  return form.items.find((definition) => definition.topic === topic)?.id;
}

/** Returns the number that a heading prints, such as "1A" for "II-1A". */
export function getItemNumber(item: Item): string {
  return item.slice(item.indexOf("-") + 1);
}

/** Returns the index in `form.parts` of the part that has `item`, or 0 if the form's numbers do not restart. */
export function getPartIndex(form: Form, item: Item): number {
  return form.parts?.indexOf(item.split("-")[0]) ?? 0;
}

/** If several parts have an item with `number`, returns the one in the part at `partIndex`. */
export function findItemByNumber(
  form: Form,
  number: string,
  isSmallBusiness: boolean,
  partIndex = 0,
): Item | undefined {
  const ids = form.parts ? [form.parts[partIndex], ...form.parts].map((part) => `${part}-${number}`) : [number];
  return ids.map((id) => (isSmallBusiness && form.smallBusinessNumbers[id]) || id).find((id) => isItem(form, id));
}
