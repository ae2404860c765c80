import type { JSX } from "preact";
import { check } from "../../state/check.ts";
import { DataTable } from "../data-table.tsx";

export function SampleCard(): JSX.Element | null {
  const { result, status } = check.value;
  if (!result) return null;
  const { funnel, years, coverage } = result;
  return (
    <section class="card stack" aria-label="Sample" aria-busy={status === "checking"}>
      <div>
        <h2>Sample</h2>
        <p class="soft">Each filter in turn, before those that need a filing's text. {coverage}</p>
      </div>
      <DataTable table={{ ...funnel, columns: funnel.columns.filter(({ name }) => name !== "applied") }} />
      <details>
        <summary>{years.title}</summary>
        <DataTable table={years} />
      </details>
    </section>
  );
}
