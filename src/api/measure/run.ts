import * as z from "zod/mini";
import { TenkayError } from "../../util/errors.ts";
import { resolveRelativePath } from "../../util/files.ts";
import { concatBytes } from "../../io/table/buffered-reader.ts";
import { sectionSchema, toSectionName } from "../../dataset/section-label.ts";
import { BUILT_IN_LISTS } from "../../text/lexicons/word-lists.ts";
import { dataSchema } from "../../dataset/settings.ts";
import { toValidationIssues } from "../../study/file/issues.ts";
import { parseStudy } from "../../study/file/parse.ts";
import { readCell } from "../../study/measure/columns.ts";
import { PANEL_ENCODERS } from "../../study/measure/formats.ts";
import { executeMeasure } from "../../study/measure/pipeline.ts";
import {
  MEASURE_DATA_DEFAULTS,
  MEASURE_ROLES,
  type MeasureSettings,
  toMeasureSettings,
} from "../../study/measure/settings.ts";
import { assertTablesUsed, type StudyEnvironment, validateTables } from "../study/run.ts";
import type { StudyOptions } from "../study/types.ts";
import { requireChoice, requireKnownKeys } from "../validation.ts";
import type { MeasureDefinition, Measures } from "./types.ts";

const definitionSchema = z.object({
  data: z.extend(dataSchema, { returns: z.optional(dataSchema.shape.returns) }),
  sections: z.optional(z.array(sectionSchema).check(z.minLength(1))),
  lists: z.optional(z.array(z.string()).check(z.minLength(1))),
  windows: z.optional(z.array(z.tuple([z.int(), z.int()]))),
});

function parseSettings(
  definition: MeasureDefinition | string,
  path: string,
  { tables = {} }: StudyOptions,
): MeasureSettings {
  validateTables(tables);
  if (typeof definition === "string")
    return toMeasureSettings(parseStudy(definition, "The study", MEASURE_DATA_DEFAULTS), path);
  requireKnownKeys(definition, Object.keys(definitionSchema.shape), "measureFilings");
  requireKnownKeys(definition.data ?? {}, MEASURE_ROLES, "data");
  const roles = MEASURE_ROLES.filter((role) => Object.hasOwn(tables, role));
  const input = {
    ...definition,
    data: { ...Object.fromEntries(roles.map((role) => [role, role])), ...definition.data },
  };
  const { data: settings, error } = definitionSchema.safeParse(input);
  if (error) throw new TenkayError(`measureFilings: ${toValidationIssues(error.issues, input)[0].message}`);
  assertTablesUsed(tables, settings.data);
  return {
    ...settings,
    sections: settings.sections && [...new Set(settings.sections.map(toSectionName))],
    lists: settings.lists?.map((name) => (name === BUILT_IN_LISTS ? name : resolveRelativePath(path, name))),
  };
}

export async function measureInEnvironment(
  environment: StudyEnvironment,
  definition: MeasureDefinition | string,
  options: StudyOptions,
): Promise<Measures> {
  const [{ path, files }, { tables, onProgress, signal }] = [environment, options];
  const settings = parseSettings(definition, path, options);
  signal?.throwIfAborted();
  const executor = environment.createExecutor();
  try {
    const panel = await executeMeasure({ settings, path, files, tables }, executor, { onProgress, signal });
    const { columns, rows, dictionary } = panel;
    return {
      panel: {
        columns: columns.map(({ name }) => ({ name })),
        rows: rows.map((row) => Object.fromEntries(columns.map((column) => [column.name, readCell(column, row)]))),
      },
      dictionary,
      warnings: dictionary.warnings,
      async encode(format) {
        requireChoice(format, Object.keys(PANEL_ENCODERS), "format");
        return concatBytes(await PANEL_ENCODERS[format](panel));
      },
    };
  } finally {
    await executor.close();
  }
}
