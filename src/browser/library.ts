// The package's entry for browsers, and for any other runtime that is not Node.
import type { MeasureDefinition, Measures, StudyDefinition, StudyOptions, StudyRun } from "../api/index.ts";

export * from "../api/index.ts";

/** Runs a study on the calling thread, yielding between tasks. */
export async function runStudy(study: StudyDefinition | string, options: StudyOptions = {}): Promise<StudyRun> {
  const { createLocalEnvironment, runStudyInEnvironment } = await import("../api/study/run.ts");
  return runStudyInEnvironment(createLocalEnvironment(options, "runStudy"), study, options);
}

/** Builds the panel of `tenkay measure`, from a definition or from a study file's YAML. */
export async function measureFilings(
  definition: MeasureDefinition | string,
  options: StudyOptions = {},
): Promise<Measures> {
  const [{ createLocalEnvironment }, { measureInEnvironment }] = await Promise.all([
    import("../api/study/run.ts"),
    import("../api/measure/run.ts"),
  ]);
  return measureInEnvironment(createLocalEnvironment(options, "measureFilings"), definition, options);
}
