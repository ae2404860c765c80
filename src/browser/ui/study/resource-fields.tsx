import type { JSX } from "preact";
import { resources } from "../../state/resources.ts";

const MAX_THREADS = 64;

export function ResourceFields(): JSX.Element {
  const { threads, memory } = resources.value;
  const updateResource = (name: "threads" | "memory", input: HTMLInputElement, unit = 1): void => {
    if (input.reportValidity()) resources.value = { ...resources.value, [name]: input.valueAsNumber * unit };
  };
  return (
    <details>
      <summary>This computer</summary>
      <div class="fields pair">
        <label class="field">
          Threads
          <input
            type="number"
            required
            min={1}
            max={MAX_THREADS}
            value={threads}
            onChange={(event) => updateResource("threads", event.currentTarget)}
          />
        </label>
        <label class="field">
          Memory budget, GB
          <input
            type="number"
            required
            min={0.1}
            step="any"
            value={memory / 1e9}
            onChange={(event) => updateResource("memory", event.currentTarget, 1e9)}
          />
        </label>
      </div>
      {!crossOriginIsolated && (
        <p class="soft">
          This page is not cross-origin isolated, so each fit runs on one thread. The results are the same.
        </p>
      )}
    </details>
  );
}
