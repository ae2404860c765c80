import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { selectTopContributions } from "../../../study/scoring/top-contributions.ts";
import type { ScoredText } from "../../workers/scoring.ts";
import { getSignClass, formatContribution } from "./signs.ts";

/** How many passages of each sign are highlighted. With more, a short section would be highlighted entirely. */
const HIGHLIGHT_LIMITS = { min: 3, share: 0.1, max: 40 };

export const buildMarkId = (start: number): string => `passage-${start}`;

export function MarkedText({ text, passages }: ScoredText): JSX.Element {
  const count = Math.min(
    HIGHLIGHT_LIMITS.max,
    Math.max(HIGHLIGHT_LIMITS.min, Math.round(HIGHLIGHT_LIMITS.share * passages.length)),
  );
  const marked = selectTopContributions(passages, count).sort((a, b) => a.start - b.start);
  const maxContribution = Math.max(...marked.map(({ contribution }) => Math.abs(contribution)));
  const article = useRef<HTMLElement>(null);
  // Scroll to the passage with the largest contribution, since a filing's first pages rarely affect the score.
  useLayoutEffect(() => {
    const first = marked.find(({ contribution }) => Math.abs(contribution) === maxContribution);
    const mark = first && document.getElementById(buildMarkId(first.start));
    if (mark) article.current?.scrollTo(0, mark.offsetTop - article.current.clientHeight / 3);
  }, [passages]);
  return (
    <div class="stack">
      <p class="legend">
        <mark class="raises">Raises the score</mark> <mark class="lowers">Lowers it</mark>
        <span class="soft">A deeper colour moved it more.</span>
      </p>
      <article ref={article} class="filing" tabIndex={0} aria-label="The section as the model saw it">
        {marked.map(({ start, end, contribution }, index) => (
          <>
            {text.slice(marked[index - 1]?.end ?? 0, start)}
            <mark
              id={buildMarkId(start)}
              class={getSignClass(contribution)}
              style={{ "--weight": String(Math.abs(contribution) / maxContribution) }}
              title={formatContribution(contribution)}
              tabIndex={-1}
            >
              {text.slice(start, end)}
            </mark>
          </>
        ))}
        {text.slice(marked.at(-1)?.end ?? 0)}
      </article>
    </div>
  );
}
