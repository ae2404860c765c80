import { TenkayError } from "../../util/errors.ts";
import { isZip, unzip } from "../../io/zip.ts";
import { DownloadSession, type DownloadOptions } from "./download.ts";
import { getFrenchUrl, FRENCH_SERVICE } from "./services.ts";

const FACTOR_FILES = [
  "F-F_Research_Data_Factors",
  "F-F_Momentum_Factor",
  "F-F_Research_Data_5_Factors_2x3",
  "Portfolios_Formed_on_ME",
  "ME_Breakpoints",
];

const MONTHLY_ROW_PATTERN = /(?<=^|[\r\n]) *(\d{4})(\d\d) *,/g;

/** Saves French's files unmodified, so that each keeps the line that states its vintage. */
export function fetchFactors(options: DownloadOptions): Promise<void> {
  const baseUrl = getFrenchUrl();
  return DownloadSession.run("factors", options, async (download) => {
    download.assertReplaceable(...FACTOR_FILES.map((name) => `${name}.csv`));
    const client = download.createClient(FRENCH_SERVICE);
    const summaries = new Map<string, string>();
    await download.runJobs("Downloading factors", FACTOR_FILES, String, async (name) => {
      const { bytes, description } = await client.getParsed(new URL(`${name}_CSV.zip`, baseUrl), unzipFactorFile);
      download.writeTable(`${name}.csv`, bytes);
      summaries.set(name, `${download.resolvePath(`${name}.csv`)}: ${description}`);
    });
    return FACTOR_FILES.flatMap((name) => summaries.get(name) ?? []).join("\n");
  });
}

function unzipFactorFile(archive: Uint8Array): { bytes: Uint8Array; description: string } {
  const [member] = isZip(archive) ? unzip(archive, "the reply") : [];
  const text = new TextDecoder("latin1").decode(member?.bytes);
  const [, year, month] = [...text.matchAll(MONTHLY_ROW_PATTERN)].at(-1) ?? [];
  if (!year) throw new TenkayError("the reply is not a zip archive of monthly figures");
  const vintage = /\d{6} CRSP/.exec(text)?.[0];
  return {
    bytes: member.bytes,
    description: `through ${year}-${month}${vintage ? `, from the ${vintage} database` : ""}`,
  };
}
