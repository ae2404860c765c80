import { sum } from "../../util/collections.ts";
import { TenkayError } from "../../util/errors.ts";
import { getDefaultRuntime } from "../../wasm/runtime.ts";
import { formatCell } from "../../report/format.ts";
import { explainDocument } from "../../study/scoring/explain.ts";
import { selectTopContributions } from "../../study/scoring/top-contributions.ts";
import { formatTextTable } from "../text-table.ts";
import { loadCovariateLookup, readModel, readSection, type ScoringOptions } from "./read.ts";

const MAX_PASSAGE_LENGTH = 140;

function formatContributionTable(label: string, rows: { contribution: number; text: string }[]): string {
  return formatTextTable({
    columns: [
      { name: "contribution", label: "Contribution", format: "general" },
      { name: "text", label },
    ],
    rows,
  });
}

export async function runExplainCommand(
  modelPath: string,
  path: string,
  options: ScoringOptions & { top: number },
): Promise<void> {
  const { savedModel } = await readModel(modelPath);
  const section = await readSection(savedModel, { name: path, path }, options.as);
  const covariates = (await loadCovariateLookup(savedModel, options))?.(path);
  const { text, passages, ...explanation } = await explainDocument(
    getDefaultRuntime(),
    savedModel,
    section.text,
    covariates,
  );
  const { score, percentile, words, base, terms, approximate } = explanation;
  if (words === 0) throw new TenkayError(`${path} cannot be scored: it has no words.`);
  const quotedPassages = passages.map(({ start, end, contribution }) => ({
    contribution,
    text: text.slice(start, end).replace(/\s+/g, " ").trim(),
  }));
  if (options.json)
    return console.log(
      JSON.stringify({ file: path, readAs: section.readAs, ...explanation, passages: quotedPassages }, undefined, 2),
    );

  const totalContribution = sum(terms.map(({ contribution }) => contribution));
  const topPassages = selectTopContributions(quotedPassages, Math.ceil(options.top / 2)).map((passage) =>
    passage.text.length > MAX_PASSAGE_LENGTH
      ? { ...passage, text: `${passage.text.slice(0, MAX_PASSAGE_LENGTH)}...` }
      : passage,
  );
  const parts = [
    `Score ${formatCell(score)}, above ${formatCell(percentile, "percent")} of the model's test year. ${words} words, read as a ${section.readAs}.\n` +
      `A base of ${formatCell(base)}, and ${formatCell(totalContribution)} from ${terms.length} terms.`,
    approximate && "This model is not a sum of its terms, so these contributions are approximate.",
    !savedModel.vectorizer.definition.tags.isEmbedding &&
      formatContributionTable(
        "Term",
        selectTopContributions(terms, options.top).map(({ term, contribution }) => ({ contribution, text: term })),
      ),
    formatContributionTable("Passage", topPassages),
  ];
  console.log(parts.filter(Boolean).join("\n\n"));
}
