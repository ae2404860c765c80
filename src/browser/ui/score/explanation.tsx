import type { JSX } from "preact";
import { formatCell } from "../../../report/format.ts";
import { selectTopContributions } from "../../../study/scoring/top-contributions.ts";
import type { ScoredText } from "../../workers/scoring.ts";
import { Notice } from "../notice.tsx";
import { MarkedText, buildMarkId } from "./marked-text.tsx";
import { getSignClass, formatContribution } from "./signs.ts";

const PASSAGE_COUNT = 3;
const TERM_COUNT = 6;

function Terms({ terms }: Pick<ScoredText, "terms">): JSX.Element {
  const topTerms = selectTopContributions(terms, TERM_COUNT);
  const maxContribution = Math.max(...topTerms.map(({ contribution }) => Math.abs(contribution)));
  return (
    <ul class="terms">
      {topTerms.map(({ term, contribution }) => (
        <li class={getSignClass(contribution)}>
          <span>{term}</span>
          <span class="bar" style={{ width: `${(100 * Math.abs(contribution)) / maxContribution}%` }} />
          <span class="amount">{formatContribution(contribution)}</span>
        </li>
      ))}
    </ul>
  );
}

function Passages({ text, passages }: ScoredText): JSX.Element {
  // Filings often repeat a passage verbatim.
  const distinct = [...Map.groupBy(passages, ({ start, end }) => text.slice(start, end)).values()].map(
    ([first]) => first,
  );
  return (
    <ul class="passages">
      {selectTopContributions(distinct, PASSAGE_COUNT).map(({ start, end, contribution }) => (
        <li class={getSignClass(contribution)}>
          <button onClick={() => document.getElementById(buildMarkId(start))?.focus()}>
            <span class="amount">{formatContribution(contribution)}</span>
            <span class="quote">{text.slice(start, end)}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}

export function ScoreExplanation({ scored }: { scored: ScoredText }): JSX.Element {
  const { score, percentile, words, model, timing, simulated, approximate, terms } = scored;
  return (
    <div class="explained">
      <aside class="stack">
        <div>
          <dl class="figures">
            <div>
              <dt>Score</dt>
              <dd title={String(score)}>{formatCell(score)}</dd>
            </div>
            <div>
              <dt>Percentile</dt>
              <dd>{(100 * percentile).toFixed(1)}</dd>
            </div>
            <div>
              <dt>Words</dt>
              <dd>{formatCell(words, "integer")}</dd>
            </div>
          </dl>
          <p class="hint">By {model}. The percentile is among that year's filings.</p>
        </div>
        {simulated && (
          <Notice
            kind="warning"
            text="This model was fitted on simulated data, so its score says nothing about a real firm."
          />
        )}
        {timing === "as-published" && (
          <Notice kind="warning" text="This model was fitted as published, with look-ahead." />
        )}
        {approximate && (
          <Notice kind="note" text="This model is not a sum of its terms, so the contributions are approximate." />
        )}
        <h3>Passages that moved the score most</h3>
        <Passages {...scored} />
        {terms.length > 0 && <h3>Terms that moved it most</h3>}
        {terms.length > 0 && <Terms terms={terms} />}
      </aside>
      <MarkedText {...scored} />
    </div>
  );
}
