import { FORM_10K } from "../forms/form-10k.ts";
import { FORM_NAMES, type FormName, getForm } from "../forms/registry.ts";

/** EDGAR spells form types inconsistently: it has both "10-KSB" and "10KSB", "SC 14D9" and "SC14D9C". */
export function normalizeFormType(form: string): string {
  return form.toUpperCase().replace(/^\s*FORM|[\s\p{Pd}_]/gu, "");
}

/** Returns the form of which `formType` is a variant, such as "10-Q" for "10QSB". Undefined for an amendment. */
export function findOriginalForm(formType: string): FormName | undefined {
  const normalizedType = normalizeFormType(formType);
  return FORM_NAMES.find((name) => getForm(name).originalTypes.includes(normalizedType));
}

/** True for a 10-K or one of its variants, and false for an amendment. */
export function isAnnualReport(form: string): boolean {
  return findOriginalForm(form) === FORM_10K.name;
}

/** The default of `sample.forms`. */
export const DEFAULT_FORMS: readonly string[] = [FORM_10K.name];

/** Returns the same name for the variants of a form, such as 10-K and 10-K405, and undefined for an amendment. */
export function getFormFamily(form: string = FORM_10K.name): string | undefined {
  return findOriginalForm(form) ?? (/\/A$/i.test(form.trim()) ? undefined : normalizeFormType(form));
}

/** Returns a predicate for the variants of `forms`. It rejects amendments, and treats a missing form as a 10-K. */
export function createFormPredicate(forms: readonly string[]): (form?: string) => boolean {
  const families = new Set(forms.flatMap((form) => getFormFamily(form) ?? []));
  return (form) => families.has(getFormFamily(form) ?? "");
}
