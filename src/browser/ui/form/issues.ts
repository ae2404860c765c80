// Assigns errors to the form's fields, and words them in the form's terms.
import { computed } from "@preact/signals";
import { listSchemaKeys, type ValidationIssue } from "../../../study/file/issues.ts";
import { check } from "../../state/check.ts";
import { studyData } from "../../state/design.ts";
import { validateStudyData } from "../../state/study-text.ts";
import { findMentionedKeys, toFormMessage } from "./messages.ts";

/** The study's invalid keys or, if it has none, the keys that the check's error names. */
export const studyIssues = computed<ValidationIssue[]>(() => {
  const issues = studyData.value ? validateStudyData(studyData.value) : [];
  if (issues.length > 0) return issues.map(({ path, message }) => ({ path, message: toFormMessage(message) }));
  const { errorMessage = "" } = check.value;
  const message = toFormMessage(errorMessage);
  return findMentionedKeys(errorMessage)
    .map((name) => ({ path: name.split("."), message }))
    .filter(({ path }) => listSchemaKeys([]).includes(path[0]));
});

/** Ignores list indices in the issues' paths. */
export function filterIssuesByKey(issues: ValidationIssue[], name: string): ValidationIssue[] {
  return issues.filter(({ path }) =>
    `${path.filter((key) => typeof key === "string").join(".")}.`.startsWith(`${name}.`),
  );
}
