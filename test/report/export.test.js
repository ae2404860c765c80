import assert from "node:assert/strict";
import * as fc from "fast-check";
import t from "tap";
import { formatLatex } from "#src/report/export/latex.ts";
import { formatMarkdown } from "#src/report/export/markdown.ts";
import { formatTable } from "#src/report/formatted-table.ts";
import { assertProperty } from "../support/properties.js";

const COLUMNS = [
  { name: "section", label: "Section", format: "text" },
  { name: "term", label: "Term", format: "text" },
  { name: "alpha", label: "α", format: "percent" },
  { name: "note", label: "Note", format: "text" },
];

const createTermsTable = (...terms) =>
  formatTable({
    title: "R&D",
    caption: "Yearly.",
    columns: COLUMNS,
    rows: terms.map((term) => ({ section: "mda", term, alpha: -0.0123 })),
  });

const anyText = fc.string({ unit: fc.constantFrom(..."\\{}[]&%$#_^~|<>*`!@\n a1"), minLength: 1 });

t.test("Markdown: an empty column is omitted, and a constant key moves to the caption", async (t) => {
  t.equal(
    formatMarkdown(createTermsTable("a|b", "<i>www.x.org"), []),
    String.raw`### R\&D

Yearly. Section: mda.

| Term | α |
| :-- | --: |
| a\|b | -1.23% |
| \<i\>www\.x.org | -1.23% |
`,
  );
});

t.test("LaTeX escapes special characters", async (t) => {
  const latex = formatLatex("terms", createTermsTable("[a]_b", "\\input{x} 5%"), []);
  t.match(latex, String.raw`\caption[R\&D]{R\&D. Yearly. Section: mda.}\label{tab:terms}`);
  t.match(
    latex,
    String.raw`\begin{tabular}{lr}
\toprule
Term & $\alpha$ \\
\midrule
{[}a{]}\_b & $-$1.23\% \\
\textbackslash{}input\{x\} 5\% & $-$1.23\% \\
\bottomrule`,
  );
});

t.test("LaTeX wraps a long heading of a numeric column", async (t) => {
  const columns = ["Long leg less universe", "Benjamini-Hochberg", "Max-t"].map((name) => ({ name }));
  const rows = [Object.fromEntries(columns.map(({ name }) => [name, 1]))];
  t.match(
    formatLatex("t", formatTable({ columns, rows }), []),
    String.raw`\shortstack[r]{Long leg\\less\\universe} & \shortstack[r]{Benjamini-\\Hochberg} & Max-t \\`,
  );
});

t.test("a long LaTeX table continues in further floats, with its disclaimers", async (t) => {
  const latex = formatLatex("terms", createTermsTable(...Array(81).fill("word")), [
    { label: "Simulated", explanation: "" },
  ]);
  t.same(
    [/begin\{table\}/g, /Simulated/g, /\\label/g, /^word/gm].map((part) => latex.match(part).length),
    [3, 3, 1, 81],
  );
});

t.test("cell text cannot inject a row, a cell or a command", async (t) => {
  const assertEscaped = (text) => {
    const table = createTermsTable(`x${text}`);
    const markdown = formatMarkdown(table, []).split("\n").slice(6).join("").replace(/\\./g, "");
    const [, latex] = formatLatex("t", table, []).match(/\\midrule\n(.*) & \$-\$1.23\\% \\\\\n\\bottomrule/);
    const unescaped = latex.replace(/\\text(backslash|ascii\w+|less|greater|bar)\{\}|\\[&%$#_{}]|\{[[\]*]\}/g, "");
    assert.match(markdown, /^\| [^\\|<>[\]*_`&]+ \| -1.23% \|$/);
    assert.match(unescaped, /^[\w !@]+$/);
  };
  await assertProperty(t, fc.property(anyText, assertEscaped), 300);
});
