import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

interface Props {
  title: string;
  setCount: number;
  hasIssue: boolean;
  children: ComponentChildren;
}

/** Collapsible fields. The group opens when one of them becomes invalid. */
export function Group({ title, setCount, hasIssue, children }: Props): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  useLayoutEffect(() => void (hasIssue && setOpen(true)), [hasIssue]);
  return (
    <details class="group" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {title}
        {hasIssue ? (
          <span class="badge error">Invalid</span>
        ) : (
          setCount > 0 && <span class="badge">{setCount} set</span>
        )}
      </summary>
      {isOpen && <div class="fields">{children}</div>}
    </details>
  );
}
