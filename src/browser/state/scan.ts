// Scans the files whenever they change, as `tenkay init` does.
import { batch, effect, signal } from "@preact/signals";
import { withEngine } from "../engine/engine.ts";
import { describeError } from "./describe-error.ts";
import { files } from "./files.ts";
import type { DataProfile } from "./suggestions.ts";

const EMPTY_PROFILE: DataProfile = {
  detected: [],
  skipped: [],
  studyFiles: [],
  sections: [],
  root: "",
  rejectedOutcomes: {},
};

/** The previous profile stays during a scan. */
export const dataProfile = signal(EMPTY_PROFILE);
export const scanState = signal<{ isBusy?: boolean; errorMessage?: string }>({});

/** @param onScan Called in the same batch in which `dataProfile` changes. */
export function watchFiles(onScan: () => void): void {
  const publishProfile = (profile: Partial<DataProfile>, errorMessage?: string): void =>
    batch(() => {
      dataProfile.value = { ...EMPTY_PROFILE, ...profile };
      scanState.value = { errorMessage };
      onScan();
    });
  effect(() => {
    if (files.value.size === 0) return publishProfile({});
    const controller = new AbortController();
    const { signal } = controller;
    scanState.value = { isBusy: true };
    withEngine((engine) => engine.scanFiles(), { files: files.value, signal }).then(
      (profile) => signal.aborted || publishProfile(profile),
      (error: unknown) => signal.aborted || publishProfile({}, describeError(error)),
    );
    return () => controller.abort();
  });
}
