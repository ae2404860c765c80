import type { Table } from "../../util/table.ts";
import type { Section } from "../../filings/section.ts";
import type { StudyFile } from "../../study/file/schema.ts";
import type { DataDictionary } from "../../study/measure/dictionary.ts";
import type { MeasureRole } from "../../study/measure/settings.ts";

export interface MeasureDefinition {
  /** As in a study. It may omit a table that `options.tables` provides under the name of its role. */
  data?: Partial<Pick<StudyFile["data"], MeasureRole>>;
  /** The default is the sections in the filings table or, for raw filings, the whole report. */
  sections?: Section[];
  /** The paths of word lists. "default" stands for the built-in lists, which are used if this is omitted. */
  lists?: string[];
  /** The first and last trading day of each window. The default is `[[0, 3]]`. */
  windows?: [start: number, end: number][];
}

export interface Measures {
  /** A row for each filing and section. Dates are YYYY-MM-DD, and a blank cell is undefined. */
  panel: Table;
  dictionary: DataDictionary;
  warnings: string[];
  /** Returns the file that `tenkay measure` would write. */
  encode(format: "csv" | "parquet"): Promise<Uint8Array>;
}
