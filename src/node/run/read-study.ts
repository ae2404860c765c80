import type { DataSettings } from "../../dataset/settings.ts";
import type { Study } from "../../study/pipeline.ts";
import { parseStudy } from "../../study/file/parse.ts";
import { diskFiles, toPosixPath } from "../disk-files.ts";

export async function readStudy(nativePath: string, dataDefaults?: Partial<DataSettings>): Promise<Study> {
  const path = toPosixPath(nativePath);
  return {
    settings: parseStudy(new TextDecoder().decode(await diskFiles.read(path)), path, dataDefaults),
    path,
    files: diskFiles,
  };
}
