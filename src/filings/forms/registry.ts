import type { FormDefinition } from "./definition.ts";
import { FORM_10K } from "./form-10k.ts";
import { FORM_10Q } from "./form-10q.ts";

const FORMS = [FORM_10K, FORM_10Q] as const;

export type FormName = (typeof FORMS)[number]["name"];
export type Item = (typeof FORMS)[number]["items"][number]["id"];
export type Form = FormDefinition<FormName, Item>;

const FORMS_BY_NAME = Object.fromEntries(FORMS.map((form) => [form.name, form])) as Record<FormName, Form>;

/** The form assumed for a document that does not state its type. */
export const DEFAULT_FORM: Form = FORM_10K;

export const FORM_NAMES: readonly FormName[] = FORMS.map(({ name }) => name);

/** The items of all supported forms. */
export const ITEMS: readonly Item[] = FORMS.flatMap(({ items }) => items.map(({ id }) => id));

export function getForm(name: FormName): Form {
  return FORMS_BY_NAME[name];
}

/** Returns the definition for an EDGAR form type such as "10-K405", or undefined if the form is not supported. */
export function findForm(formType: string): Form | undefined {
  return FORMS.find(({ typePattern }) => typePattern.test(formType));
}

export function getItemForm(item: Item): Form {
  return FORMS.find(({ items }) => items.some(({ id }) => id === item)) as Form;
}
