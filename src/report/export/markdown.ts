import type { Disclaimer } from "../disclaimers.ts";
import type { FormattedTable } from "../formatted-table.ts";

/** Characters that would start Markdown syntax, HTML, mathematics or an autolink. */
const SPECIAL_CHARACTERS = /[\\`*_[\]<>|&~$#@]|:(?=\/\/)|(?<=www)\./gi;

const escapeMarkdown = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, " ").replace(SPECIAL_CHARACTERS, "\\$&");

export function formatMarkdown({ title, caption, columns, rows }: FormattedTable, disclaimers: Disclaimer[]): string {
  const formatRow = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const tableLines = [
    formatRow(columns.map(({ label }) => escapeMarkdown(label))),
    formatRow(columns.map(({ kind }) => (kind === "number" ? "--:" : ":--"))),
    ...rows.map((row) => formatRow(row.map(escapeMarkdown))),
  ];
  const disclaimerLines = disclaimers.map(({ label, explanation }) => `> **${label}.** ${explanation}`);
  return `${[`### ${escapeMarkdown(title)}`, ...disclaimerLines, escapeMarkdown(caption), tableLines.join("\n")].join("\n\n")}\n`;
}
