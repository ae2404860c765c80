import { splitIntoChunks } from "../../util/collections.ts";
import type { Disclaimer } from "../disclaimers.ts";
import type { ColumnKind, FormattedTable } from "../formatted-table.ts";
import { splitWideTable } from "../split-table.ts";

/** A float cannot break across pages, so a longer table is continued in another. */
const LINES_PER_PAGE = 40;
/** The approximate width of a prose column. */
const CHARS_PER_LINE = 40;

/** Matches as many words as fit in nine characters, or one longer word. */
const HEADING_LINE = /\S.{0,8}(?= |$)|[^ -]+-?|-/g;

const ALIGNMENTS: Record<ColumnKind, string> = { number: "r", word: "l", prose: "p{20em}" };

const ESCAPES: Record<string, string> = {
  ...Object.fromEntries([..."&%$#_{}"].map((character) => [character, `\\${character}`])),
  // At the start of a row, these would be parsed as options of the preceding line break.
  "[": "{[}",
  "]": "{]}",
  "*": "{*}",
  "`": "\\textasciigrave{}",
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  α: "$\\alpha$",
  β: "$\\beta$",
  γ: "$\\gamma$",
  ε: "$\\varepsilon$",
  "²": "$^2$",
  "×": "$\\times$",
  "≥": "$\\geq$",
  "≤": "$\\leq$",
  "−": "$-$",
};

function escapeLatex(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/[^\d a-z.,]/gi, (character) => ESCAPES[character] ?? character)
    .replace(/-(?=-)/g, "-{}");
}

/** Wraps a long heading of a numeric column, so that it does not force the table to be scaled down. */
function formatHeading({ label, kind }: FormattedTable["columns"][number]): string {
  const lines = kind === "number" ? (label.match(HEADING_LINE) ?? []) : [];
  return lines.length > 1 ? `\\shortstack[r]{${lines.map(escapeLatex).join("\\\\")}}` : escapeLatex(label);
}

/** @param name The suffix of the table's label, as in \ref{tab:summary}. */
export function formatLatex(name: string, table: FormattedTable, disclaimers: Disclaimer[]): string {
  const { title, caption } = table;
  const formatRow = (cells: string[]): string => `${cells.join(" & ")} \\\\`;
  const formatLatexCell = (text: string, kind: ColumnKind): string =>
    kind === "number"
      ? escapeLatex(text).replace(/^-/, () => "$-$")
      : escapeLatex(text).replace(/ -(?=\d)/g, () => " $-$");
  const disclaimerText = disclaimers.map(({ label, explanation }) => ` \\textbf{${label}. ${explanation}}`).join("");
  const heading = escapeLatex(/[.?]$/.test(title) ? title : `${title}.`);
  const pages = splitWideTable(table).flatMap(({ columns, rows }) => {
    const linesPerRow = Math.ceil(
      rows.flat().reduce((maxLength, { length }) => Math.max(maxLength, length), 1) / CHARS_PER_LINE,
    );
    return splitIntoChunks(rows, Math.ceil(LINES_PER_PAGE / linesPerRow)).map((page) => ({ columns, page }));
  });
  const floats = pages.flatMap(({ columns, page }, pageIndex) => [
    "\\begin{table}[htbp]",
    "\\centering\\small\\setlength{\\tabcolsep}{4pt}",
    pageIndex === 0
      ? `\\caption[${escapeLatex(title)}]{${heading}${disclaimerText} ${escapeLatex(caption)}}\\label{tab:${name}}`
      : `Table~\\ref{tab:${name}}, continued.${disclaimerText}\\par`,
    "\\smallskip",
    "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%",
    `\\begin{tabular}{${columns.map(({ kind }) => ALIGNMENTS[kind]).join("")}}`,
    "\\toprule",
    formatRow(columns.map(formatHeading)),
    "\\midrule",
    ...page.map((row) => formatRow(row.map((text, columnIndex) => formatLatexCell(text, columns[columnIndex].kind)))),
    "\\bottomrule",
    "\\end{tabular}}",
    "\\end{table}",
  ]);
  return ["% Needs \\usepackage{booktabs,graphicx}.", ...floats, ""].join("\n");
}
