// A task takes and returns structured-cloneable data. Large values are passed through the store, by key.
import { runChangeTask } from "./change.ts";
import { runCountTask } from "./count.ts";
import { runEmbeddingTask } from "./embedding.ts";
import { extractSections } from "./extract.ts";
import { runFitTask } from "./fit.ts";
import { runMeasureTask } from "./measure.ts";
import { runVocabularyTask } from "./vocabulary.ts";
import type { TaskContext } from "./context.ts";

const TASKS = {
  extract: extractSections,
  count: runCountTask,
  change: runChangeTask,
  measure: runMeasureTask,
  vocabulary: runVocabularyTask,
  embedding: runEmbeddingTask,
  fit: runFitTask,
};

export type TaskKind = keyof typeof TASKS;
export type TaskInput<Kind extends TaskKind> = Parameters<(typeof TASKS)[Kind]>[1];
type TaskResults = { [Kind in TaskKind]: Awaited<ReturnType<(typeof TASKS)[Kind]>> };
export type TaskResult<Kind extends TaskKind> = TaskResults[Kind];

export type RunTask = <Kind extends TaskKind>(kind: Kind, task: TaskInput<Kind>) => Promise<TaskResult<Kind>>;

/** The interface that a worker exposes. The caller must send one task at a time. */
export interface TaskService {
  run: RunTask;
}

export function createTaskService(context: TaskContext): TaskService {
  return {
    run: (kind, task) => (TASKS[kind] as (context: TaskContext, task: unknown) => Promise<never>)(context, task),
  };
}
