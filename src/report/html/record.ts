import { encodeSettings } from "../../study/run-record-codec.ts";
import { usesVectorizerSetting } from "../../vectorizers/vector-names.ts";
import { renderDefinition, renderFigure, type ReportSection } from "./components.ts";
import { html } from "./markup.ts";
import type { ReportInput } from "../input.ts";
import { formatCount } from "../labels.ts";
import { hasFittedModels } from "../model-names.ts";

/** Removes the directory, because a shared report should not reveal its author's paths. */
const getFileName = (path: string): string => path.replace(/^.*[\\/](?=.)/s, "");

/** Matches the settings whose values can be paths. */
const PATH_SETTINGS = /^(data\.|text\.(stopWords|wordLists))/;

/** Lists every setting under its dotted name, such as "portfolio.cuts". */
function flattenSettings(value: unknown, name: string): [name: string, value: string][] {
  if (value === undefined) return [];
  const formatValue = (item: unknown): string => (PATH_SETTINGS.test(name) ? getFileName(String(item)) : String(item));
  if (typeof value !== "object" || value === null) return [[name, formatValue(value)]];
  if (Array.isArray(value) && value.every((item) => typeof item !== "object")) {
    return value.length > 0 ? [[name, value.map(formatValue).join(", ")]] : [];
  }
  return Object.entries(value).flatMap(([key, item]) => flattenSettings(item, name ? `${name}.${key}` : key));
}

export function buildRecordSection({ record }: ReportInput): ReportSection {
  const storedSettings = encodeSettings(record.settings);
  const usesDoc2Vec = usesVectorizerSetting(record.settings.vectors, "doc2vec");
  const usedSettings = {
    ...storedSettings,
    ...(usesDoc2Vec ? {} : { doc2vec: undefined }),
    ...(hasFittedModels(record) ? {} : { vectors: undefined, tune: undefined }),
  };
  const settings = flattenSettings(usedSettings, "").map(([name, value]) => renderDefinition(name, value));
  const inputs = record.inputs.map(({ role, path, readAs, rows, sha256, notes }) =>
    renderDefinition(
      role,
      html`<b>${getFileName(path)}</b><br />${readAs}; ${formatCount(rows, "row")}. ${notes.join(" ")}<br /><code
          >${sha256}</code
        >`,
    ),
  );
  const documents = renderDefinition(
    "documents",
    html`The text of every filing in the sample.<br /><code>${record.documents}</code>`,
  );
  return {
    id: "record",
    title: "Settings and inputs",
    body: [
      renderFigure(
        "Settings",
        "The study's settings after applying its preset and the defaults. run.json has the same settings with full paths.",
        html`<dl class="settings">${settings}</dl>`,
      ),
      renderFigure(
        "Inputs",
        `How each file was read, and its SHA-256. With these files and settings, tenkay ${record.version} gives the same results.`,
        html`<dl class="inputs">${inputs}${documents}</dl>`,
      ),
    ],
  };
}
