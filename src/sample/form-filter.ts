import { createFormPredicate, DEFAULT_FORMS, getFormFamily, isAnnualReport } from "../filings/edgar/form-types.ts";
import { isSectionInForm, isStandardSection, type Section } from "../filings/section.ts";
import { createWarning, DiagnosticError } from "../io/diagnostic.ts";
import type { Candidate } from "../outcomes/candidate.ts";
import type { SampleFilters } from "./design.ts";
import type { Funnel } from "./funnel.ts";

const MAX_LISTED_FORMS = 8;

/**
 * Removes amendments and the forms that `sample.forms` omits. A filing without a form is assumed to be a 10-K, unless
 * `section` is a custom label, whose text need not come from an SEC form.
 * @throws DiagnosticError if no filing remains.
 */
export function applyFormFilter(funnel: Funnel<Candidate>, section: Section, filters: SampleFilters): void {
  const isCustom = !isStandardSection(section);
  if (isCustom && !filters.forms)
    return funnel.applyFilter("Without amendments", ({ filing }) => getFormFamily(filing.form) !== undefined);
  // A form that lacks the section must not displace an earlier filing as the firm's latest.
  const forms = (filters.forms ?? DEFAULT_FORMS).filter((form) => isSectionInForm(section, form));
  const presentForms = [...new Set(funnel.items.map(({ filing }) => filing.form))];
  const keptForms = new Set(presentForms.filter(createFormPredicate(forms)));
  if (isCustom && presentForms.includes(undefined)) keptForms.add(undefined);
  const step = `${forms.every(isAnnualReport) ? "Annual reports" : `Form ${forms.join(" or ")}`}, without amendments`;
  funnel.applyFilter(step, ({ filing }) => keptForms.has(filing.form));

  const missingForms = forms.filter((form) => !presentForms.some(createFormPredicate([form])));
  if (missingForms.length === 0 || (isCustom && keptForms.has(undefined))) return;
  const examples = presentForms.slice(0, MAX_LISTED_FORMS).map((form) => form ?? "none stated");
  const message = `No ${section} filing has the form ${missingForms.join(" or ")}. Their forms are: ${examples.join(", ")}.`;
  const hint = 'Change sample.forms, or add those filings with their type in a "form" column.';
  if (keptForms.size === 0) throw new DiagnosticError("missing-form", message, { hint });
  funnel.warnings.push(createWarning("missing-form", message, { hint }));
}
