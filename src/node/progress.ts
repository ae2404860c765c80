import { Presets, SingleBar } from "cli-progress";
import type { OnProgress } from "../util/progress.ts";

/**
 * Shows progress on standard error while `callback` runs: one bar per stage on a terminal, otherwise one line per
 * stage.
 */
export async function withProgress<T>(callback: (onProgress: OnProgress) => Promise<T>): Promise<T> {
  let currentStage: string | undefined;
  let bar: SingleBar | undefined;
  try {
    return await callback(({ stage, done, total }) => {
      if (stage !== currentStage) {
        currentStage = stage;
        bar?.stop();
        if (!process.stderr.isTTY) return void process.stderr.write(`${stage} (${total})\n`);
        const format = `${stage.padEnd(22)} {bar} {value}/{total}  {duration_formatted}`;
        bar = new SingleBar({ format, barsize: 30, linewrap: true }, Presets.shades_classic);
        bar.start(total, done);
      }
      bar?.setTotal(total);
      bar?.update(done);
    });
  } finally {
    bar?.stop();
  }
}
