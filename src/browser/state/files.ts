// The user's files.
import { computed, signal } from "@preact/signals";
import type { DroppedFiles } from "../files/dropped-files.ts";
import { PathResolver } from "../files/path-resolver.ts";

export const files = signal<DroppedFiles>(new Map());
/** The zips whose members are in `files`. A study may name either. */
export const archives = signal<DroppedFiles>(new Map());
export const readableFiles = computed<DroppedFiles>(() => new Map([...archives.value, ...files.value]));
export const pathResolver = computed(() => new PathResolver(readableFiles.value.keys()));

export const isStudyFile = (path: string): boolean => /\.ya?ml$/i.test(path);

export const getTopLevelName = (path: string): string => path.split("/")[0];
