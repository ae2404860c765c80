// Converts Zod's issues into messages that name the key, its value and the valid alternatives.
import type * as z from "zod/mini";
import { suggestChoices } from "../../util/suggest.ts";
import { buildStudyJsonSchema } from "./schema.ts";

type SchemaIssue = z.core.$ZodIssue;
type SchemaNode = z.core.JSONSchema.JSONSchema;
export type KeyPath = PropertyKey[];

export interface ValidationIssue {
  path: KeyPath;
  message: string;
}

const TYPE_DESCRIPTIONS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list, such as [a, b]",
  tuple: "a list of two, such as [2000, 3999]",
  object: "keys and values",
};

export function listSchemaBranches(node: SchemaNode): SchemaNode[] {
  return node.anyOf?.flatMap(listSchemaBranches) ?? [node];
}

let jsonSchema: SchemaNode | undefined;

/** Returns the JSON Schema nodes for the key at `path`, one for each union branch that has the key. */
export function findSchemaNodes(path: KeyPath): SchemaNode[] {
  let nodes = [(jsonSchema ??= buildStudyJsonSchema())];
  for (const key of path) {
    const children = nodes
      .flatMap(listSchemaBranches)
      .map((node) => (typeof key === "number" ? node.items : node.properties?.[String(key)]));
    nodes = children.filter((child) => typeof child === "object") as SchemaNode[];
  }
  return nodes;
}

export function listSchemaKeys(path: KeyPath): string[] {
  return findSchemaNodes(path)
    .flatMap(listSchemaBranches)
    .flatMap((node) => Object.keys(node.properties ?? {}));
}

export function getValueAtPath(root: unknown, path: KeyPath): unknown {
  return path.reduce((value, key) => (value as Record<PropertyKey, unknown> | undefined)?.[key], root);
}

/** Returns the issues of the first union branch whose type matches `value`, which the user most likely intended. */
function selectMatchingBranch(branches: SchemaIssue[][], value: unknown): SchemaIssue[] {
  // Text with digits, such as "1,5", is a malformed number rather than a misspelt "none".
  const isMalformedNumber = typeof value === "string" && /^[^a-z]*\d[^a-z]*$/i.test(value);
  const isTypeMismatch = ([issue]: SchemaIssue[]): boolean =>
    issue.path.length === 0 &&
    (issue.code === "invalid_type" ||
      (issue.code === "invalid_value" &&
        (isMalformedNumber || !issue.values.some((choice) => typeof choice === typeof value && choice !== null))));
  return branches.find((branch) => !isTypeMismatch(branch)) ?? branches[0];
}

function describeIssue(issue: SchemaIssue, value: unknown): string {
  const formattedValue = JSON.stringify(value);
  if (value === undefined) return "is missing.";
  if (value === null) return "has no value. Give one, or remove the key.";
  switch (issue.code) {
    case "invalid_value":
      return `cannot be ${formattedValue}. ${suggestChoices(typeof value === "string" ? value : formattedValue, issue.values.filter(Boolean).map(String))}`;
    case "invalid_type":
      return `must be ${TYPE_DESCRIPTIONS[issue.expected] ?? issue.expected}, not ${formattedValue}.`;
    case "too_small":
      if (typeof value !== "number") return "is empty or too short.";
      return `must be ${issue.inclusive ? "at least" : "above"} ${issue.minimum}, not ${formattedValue}.`;
    case "too_big":
      return typeof value === "number"
        ? `must be at most ${issue.maximum}, not ${formattedValue}.`
        : "has too many items.";
    default:
      return `cannot be ${formattedValue}: ${issue.message}.`;
  }
}

function formatKeyPath(path: KeyPath): string {
  return path.filter((key) => typeof key === "string").join(".") || "The study";
}

export function toValidationIssues(issues: SchemaIssue[], root: unknown, basePath: KeyPath = []): ValidationIssue[] {
  return issues.flatMap((issue) => {
    const path = [...basePath, ...issue.path];
    const value = getValueAtPath(root, path);
    if (issue.code === "invalid_union")
      return toValidationIssues(selectMatchingBranch(issue.errors, value), root, path);
    if (issue.code !== "unrecognized_keys")
      return { path, message: `${formatKeyPath(path)} ${describeIssue(issue, value)}` };
    const parentClause = path.length > 0 ? ` under "${formatKeyPath(path)}"` : "";
    return issue.keys.map((key) => ({
      path: [...path, key],
      message: `There is no key "${key}"${parentClause}. ${suggestChoices(key, listSchemaKeys(path))}`,
    }));
  });
}
