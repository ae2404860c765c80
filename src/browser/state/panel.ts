// Builds the panel of `tenkay measure` from the user's files.
import { computed, signal } from "@preact/signals";
import { proxy } from "comlink";
import { TenkayError } from "../../util/errors.ts";
import type { Progress } from "../../util/progress.ts";
import type { Section } from "../../filings/section.ts";
import type { EventWindow } from "../../market/event-columns.ts";
import { validateStudy } from "../../study/file/parse.ts";
import {
  MEASURE_DATA_DEFAULTS,
  MEASURE_ROLES,
  type MeasureSettings,
  toMeasureSettings,
} from "../../study/measure/settings.ts";
import { withEngine } from "../engine/engine.ts";
import type { PanelResult } from "../workers/panel.ts";
import { describeError } from "./describe-error.ts";
import { study, studyData, studySources, toStudyPath } from "./design.ts";
import { readableFiles } from "./files.ts";
import { resources } from "./resources.ts";
import { dataProfile } from "./scan.ts";
import { buildSourceSetting } from "./sources.ts";
import { selectUserFields } from "./suggestions.ts";

/** `windows` is the field's text. Without sections or windows, the command's defaults apply. */
export const panelOptions = signal<{ sections: Section[]; windows: string }>({ sections: [], windows: "" });

export const panelState = signal<{ progress?: Progress; result?: PanelResult; errorMessage?: string }>({});

function parseWindows(text: string): EventWindow[] | undefined {
  const items = text.split(/[,;\s]+/).filter(Boolean);
  if (items.length === 0) return undefined;
  return items.map((item) => {
    const [, start, end] = /^([+-]?\d+):([+-]?\d+)$/.exec(item) ?? [];
    if (start === undefined) throw new TenkayError(`The window "${item}" must be first:last, such as 0:3 or -1:1.`);
    return [Number(start), Number(end)];
  });
}

/** A draft names monthly factors, for its alphas. Unless the user chose those, a panel takes the daily ones instead. */
export const dailyFactorPaths = computed(() => {
  const { detected, root } = dataProfile.value;
  if (!study.value?.isDraft || "data.factors" in selectUserFields(study.value)) return undefined;
  const hasReturns = studySources.value.some(({ role, entry }) => role === "returns" && entry);
  return detected
    .filter(({ role, readAs }) => hasReturns && role === "factors" && readAs.startsWith("daily"))
    .map(({ path }) => toStudyPath(root + path));
});

/** Takes the study's files and word lists, but none of its other settings, which need not be valid. */
function buildSettings(path: string): MeasureSettings {
  const sources = [
    ...studySources.value
      // A draft has a placeholder for each required file that is missing.
      .filter(({ entry }) => entry || !study.value?.isDraft)
      .filter(({ role }) => role !== "factors" || !dailyFactorPaths.value),
    ...(dailyFactorPaths.value ?? []).map((factorPath) => ({ role: "factors", path: factorPath, options: {} })),
  ];
  const entries = MEASURE_ROLES.map((role) => [role, buildSourceSetting(role, sources)] as const);
  const data = { ...MEASURE_DATA_DEFAULTS, ...Object.fromEntries(entries.filter(([, setting]) => setting)) };
  const settings = validateStudy({ data, text: studyData.value?.text }, () => path);
  const { sections, windows } = panelOptions.value;
  return {
    ...toMeasureSettings(settings, path),
    sections: sections.length > 0 ? sections : undefined,
    windows: parseWindows(windows),
  };
}

let controller = new AbortController();

/** Stops a build, or discards its result. */
export function clearPanel(): void {
  controller.abort();
  panelState.value = {};
}

/** A panel is shown only as long as it matches its inputs. */
export function watchPanelInputs(): void {
  for (const input of [studySources, panelOptions]) input.subscribe(clearPanel);
}

export async function buildPanel(): Promise<void> {
  clearPanel();
  const { signal } = (controller = new AbortController());
  const reportProgress = (progress: Progress): void => {
    if (!signal.aborted && panelState.value.progress) panelState.value = { progress };
  };
  panelState.value = { progress: { stage: "Reading tables", done: 0, total: 1 } };
  try {
    const path = study.value?.path ?? "";
    const request = { settings: buildSettings(path), path };
    const result = await withEngine((engine) => engine.measure(request, resources.value, proxy(reportProgress)), {
      files: readableFiles.value,
      signal,
    });
    if (!signal.aborted) panelState.value = { result };
  } catch (error) {
    if (!signal.aborted) panelState.value = { errorMessage: describeError(error) };
  }
}
