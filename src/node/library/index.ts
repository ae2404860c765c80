// The package's entry point for Node.
import type { MeasureDefinition, Measures, StudyDefinition, StudyOptions, StudyRun } from "../../api/index.ts";
import { enableThreads } from "./threads.ts";

export * from "../../api/index.ts";

enableThreads();

/** Runs a study, given as an object or as a study file's YAML. In Node its tasks run on worker threads. */
export async function runStudy(study: StudyDefinition | string, options: StudyOptions = {}): Promise<StudyRun> {
  const [{ createWorkerEnvironment }, { runStudyInEnvironment }] = await Promise.all([
    import("./run-study.ts"),
    import("../../api/study/run.ts"),
  ]);
  return runStudyInEnvironment(createWorkerEnvironment(options, "runStudy"), study, options);
}

/** Builds the panel of `tenkay measure`, from a definition or from a study file's YAML. */
export async function measureFilings(
  definition: MeasureDefinition | string,
  options: StudyOptions = {},
): Promise<Measures> {
  const [{ createWorkerEnvironment }, { measureInEnvironment }] = await Promise.all([
    import("./run-study.ts"),
    import("../../api/measure/run.ts"),
  ]);
  return measureInEnvironment(createWorkerEnvironment(options, "measureFilings"), definition, options);
}
