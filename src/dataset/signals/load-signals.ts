import { readSequentially, resolveSources } from "../../io/source.ts";
import { readLinks } from "../../market/identifiers/link-table.ts";
import { LinkGraph } from "../../market/identifiers/links.ts";
import type { CorpusContext } from "../corpus/filings-table.ts";
import { type DataContext, loadStudyData } from "../load.ts";
import type { DataSettings } from "../settings.ts";
import type { StudyData } from "../study-data.ts";
import type { SignalContext } from "./read-signals.ts";
import { SIGNAL_ROLES, type Signals } from "./signals.ts";

/**
 * Loads a study's data with its external scores and vectors. Without `settings.filings`, the first signal table is also
 * read as a filings table that has no text.
 */
export async function loadDataWithSignals(
  settings: DataSettings,
  context: DataContext & Pick<CorpusContext, "isTextOptional"> & Pick<SignalContext, "scoreColumns">,
): Promise<StudyData> {
  const roles = SIGNAL_ROLES.filter((role) => settings[role]);
  if (roles.length === 0) return loadStudyData(settings, context);
  const { readSignalTable } = await import("./read-signals.ts");
  const links = new LinkGraph();
  for (const table of await readSequentially(await resolveSources(settings.links, context), readLinks))
    links.add(table.links);
  const signals: Signals = {};
  const inputs = [];
  for (const role of roles) {
    const table = await readSignalTable(role, await resolveSources(settings[role], context), { ...context, links });
    signals[role] = table.signal;
    inputs.push(...table.inputs);
  }
  const data = await loadStudyData({ ...settings, filings: settings.filings ?? settings[roles[0]] }, context);
  return { ...data, signals, inputs: [...inputs, ...data.inputs] };
}
