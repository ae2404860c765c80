// Converts the section labels of tables and study files to section names.
import * as z from "zod/mini";
import { getSectionDefinition, type Section, SECTIONS } from "../filings/section.ts";

/** A section name is part of a saved model's file name, which file systems limit to 255 bytes. */
const MAX_LABEL_BYTES = 100;

export const LABEL_REQUIREMENT = `a section label needs a letter or a digit, and at most ${MAX_LABEL_BYTES} bytes`;

/** Keeps only lower-case letters and digits, joined by hyphens, which are inert in paths, CSV, HTML and LaTeX. */
export function toLabelSlug(label: string): string {
  const words = label
    .normalize("NFKC")
    .toLowerCase()
    .match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu);
  return words?.join("-") ?? "";
}

/** Returns the standard section that `label` spells, or else its slug. */
export function toSectionName(label: string): Section {
  const slug = toLabelSlug(label);
  return SECTIONS.find((section) => getSectionDefinition(section).namePattern.test(slug.replaceAll("-", ""))) ?? slug;
}

export function isValidLabel(label: string): boolean {
  const { length } = new TextEncoder().encode(toSectionName(label));
  return length > 0 && length <= MAX_LABEL_BYTES;
}

/** The enum comes first so that editors and the app offer the standard sections. */
export const sectionSchema = z.union([z.enum(SECTIONS), z.string().check(z.refine(isValidLabel, LABEL_REQUIREMENT))]);
