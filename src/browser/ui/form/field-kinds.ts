// Derives a form control from the study schema's entry for a key.
import { parse } from "yaml";
import { listSchemaBranches, findSchemaNodes } from "../../../study/file/issues.ts";

type SchemaNode = ReturnType<typeof findSchemaNodes>[number];

export interface FieldKind {
  control: "checkbox" | "select" | "chips" | "text";
  description?: string;
  choices: string[];
  /** Converts a typed name to a list item, if the list accepts more than `choices`. */
  toCustomItem?: (name: string) => unknown;
  /** The type of value that a text control accepts. */
  valueType: keyof typeof PARSERS;
  /** Whether "none" turns it off. */
  isFilter: boolean;
}

const GROUPED_NUMBER = /^[+-]?[1-9]\d{0,2}([,_' \u00a0\u202f])\d{3}(\1\d{3})*(\.\d+)?$/;
const RANGE = /^(\d+)\s*(?:[-–—:,]|to|\s)\s*(\d+)$/;

/** Any other text, such as a number with a decimal comma, stays a string, which the schema rejects. */
function parseNumber(text: string): number | string {
  const digits = GROUPED_NUMBER.test(text) ? text.replace(/[^\d.+-]/g, "") : text;
  return Number.isFinite(Number(digits)) ? Number(digits) : text;
}

/** In a list of ranges, a lone number is a range of one. */
function parseRanges(text: string): unknown[] {
  return text
    .replace(/\s*(?:[-–—:]|to)\s*/g, "-")
    .split(/[,;\s]+/)
    .filter(Boolean)
    .map((item) => (/^\d+(-\d+)?$/.test(item) ? [item.split("-")[0], item.split("-").at(-1)].map(Number) : item));
}

const splitNames = (text: string): string[] => text.split(/,\s+|,$/).filter(Boolean);

const PARSERS = {
  text: (text: string): unknown => text,
  texts: splitNames,
  paths: (text: string): unknown => (splitNames(text).length === 1 ? splitNames(text)[0] : splitNames(text)),
  number: parseNumber,
  numbers: (text: string): unknown =>
    text
      .split(/[,;\s]+/)
      .filter(Boolean)
      .map(parseNumber),
  range: (text: string): unknown => RANGE.exec(text)?.slice(1).map(Number) ?? text,
  ranges: parseRanges,
};

const isNumeric = ({ type }: SchemaNode): boolean => type === "number" || type === "integer";

function listItemBranches({ items }: SchemaNode): SchemaNode[] {
  return typeof items === "object" && !Array.isArray(items) ? listSchemaBranches(items) : [];
}

function getValueType(branches: SchemaNode[]): FieldKind["valueType"] {
  const [node] = branches;
  const [item] = listItemBranches(node);
  if (Array.isArray(node.items)) return "range";
  if (item) return Array.isArray(item.items) ? "ranges" : isNumeric(item) ? "numbers" : "texts";
  if (isNumeric(node)) return "number";
  return branches.some(({ type }) => type === "array") ? "paths" : "text";
}

function findCustomItemConverter(itemBranches: SchemaNode[]): FieldKind["toCustomItem"] {
  const branch = itemBranches.find((node) => !node.enum);
  if (!branch) return undefined;
  const [key] = Object.keys(branch.properties ?? {});
  return (name) => (key ? { [key]: name } : name);
}

export function getFieldKind(path: string[]): FieldKind {
  const [node] = findSchemaNodes(path);
  const branches = listSchemaBranches(node);
  const [{ type, enum: choices }] = branches;
  const itemBranches = listItemBranches(branches[0]);
  const itemChoices = itemBranches.find((item) => item.enum)?.enum;
  return {
    control: type === "boolean" ? "checkbox" : choices ? "select" : itemChoices ? "chips" : "text",
    description: node.description,
    choices: (choices ?? itemChoices ?? []) as string[],
    toCustomItem: findCustomItemConverter(itemBranches),
    valueType: getValueType(branches),
    isFilter: branches.slice(1).some((branch) => branch.enum?.includes("none")),
  };
}

const isScalar = (value: unknown): boolean => typeof value !== "object" || value === null;

/** What a text control shows. Anything deeper than a list is shown as YAML on one line. */
export function formatFieldValue(value: unknown, valueType?: FieldKind["valueType"]): string {
  if (value === undefined || value === null) return "";
  const items: unknown[] = [value].flat();
  if (valueType === "range" && items.every(isScalar)) return items.join("-");
  if (valueType === "ranges") return items.map((item) => formatFieldValue(item, "range")).join(", ");
  const isPlain = items.every((item) => isScalar(item) && (items.length === 1 || !String(item).includes(",")));
  return isPlain ? items.join(", ") : JSON.stringify(value);
}

export function parseFieldValue(input: string, { valueType, isFilter }: FieldKind): unknown {
  const text = input.trim();
  if (!text || (isFilter && text === "none")) return text || undefined;
  if (valueType === "text" || !/^[[{]/.test(text)) return PARSERS[valueType](text);
  try {
    return JSON.parse(JSON.stringify(parse(text)));
  } catch {
    return text;
  }
}
