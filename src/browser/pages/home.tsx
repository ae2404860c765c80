import type { JSX } from "preact";
import { runDemo } from "../state/demo.ts";
import { buildHref } from "../state/route.ts";
import { runs } from "../state/runs.ts";
import { Icon } from "../ui/icon.tsx";
import { RunList } from "../ui/run/run-list.tsx";
import { DataDrop } from "../ui/study/data-drop.tsx";

const RECENT_RUN_COUNT = 3;

const STEPS = {
  "Add your files": "Filings, and returns for the same firms. You see what each file was read as before anything runs.",
  "Choose a design": "Start from a published one. Each model learns only from what was known at the time.",
  "Read the verdict":
    "Alpha, skill and what the text adds are tested against chance, and adjusted for everything that you tried.",
};

export function HomePage(): JSX.Element {
  const recent = runs.value?.slice(0, RECENT_RUN_COUNT) ?? [];
  return (
    <div class="page">
      <section class="hero">
        <div>
          <h1>Do the words in annual reports predict returns and takeovers?</h1>
          <p class="lead">
            Go from 10-K filings to models, portfolios and a tested verdict. It all runs in this browser tab, so
            licensed data is never uploaded.
          </p>
          <div class="actions">
            <button class="primary large" onClick={() => runDemo("returns.yaml")}>
              <Icon name="play" />
              Run the demo
            </button>
            <button class="large" onClick={() => runDemo("takeovers.yaml")}>
              Takeover demo
            </button>
          </div>
          <p class="soft">The demos use a simulated market, and take a few seconds.</p>
        </div>
        <DataDrop />
      </section>
      <ol class="steps">
        {Object.entries(STEPS).map(([title, text]) => (
          <li>
            <strong>{title}</strong>
            <p class="soft">{text}</p>
          </li>
        ))}
      </ol>
      {recent.length > 0 && (
        <section class="stack">
          <header class="spread">
            <h2>Recent runs</h2>
            <a href={buildHref("runs")}>All runs</a>
          </header>
          <RunList runs={recent} />
        </section>
      )}
    </div>
  );
}
