// Sorts the files that were dropped on the scoring page into a filing and a model.
import { TenkayError } from "../../util/errors.ts";
import { isFilingCandidate } from "../../filings/file-names.ts";
import { withEngine } from "../engine/engine.ts";

const isModelFile = ({ name }: File): boolean => /\.tenkay$/i.test(name);

async function expandArchive(file: File): Promise<File[]> {
  if (!/\.zip$/i.test(file.name)) return [file];
  const members = await withEngine((engine) => engine.unzip(file));
  return [...members].map(([name, bytes]) => new File([bytes as BlobPart], name));
}

/** @throws TenkayError unless `selected`, with its zips expanded, has one filing, one model or one of each. */
export async function selectScoringInput(selected: File[]): Promise<{ filing?: File; model?: File }> {
  const files = (await Promise.all(selected.map(expandArchive))).flat();
  const models = files.filter(isModelFile);
  const filings = files.filter((file) => !isModelFile(file) && isFilingCandidate(file.name));
  if (models.length > 1) throw new TenkayError(`There are ${models.length} model files. Drop one at a time.`);
  if (filings.length > 1)
    throw new TenkayError(
      `There are ${filings.length} filings. Drop one at a time, or rank them with "tenkay score" on the command line.`,
    );
  if (filings.length + models.length === 0)
    throw new TenkayError(
      `There is no filing in ${selected.map(({ name }) => name).join(", ") || "the selection"}. Drop a 10-K or 10-Q as HTML, text or a full submission.`,
    );
  return { filing: filings.at(0), model: models.at(0) };
}
