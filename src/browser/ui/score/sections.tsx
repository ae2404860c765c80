import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ExtractedItem } from "../../../filings/extract.ts";
import { formatCount } from "../../../report/labels.ts";
import { Dialog } from "../dialog.tsx";

const countWords = (text: string): number => text.match(/\p{L}{2,}/gu)?.length ?? 0;

export function Sections({ items }: { items: ExtractedItem[] }): JSX.Element {
  const [openItem, setOpenItem] = useState<ExtractedItem | undefined>(undefined);
  const absent = items.filter(({ status }) => status === "absent");
  return (
    <section class="card stack" aria-label="Sections">
      <h2>Sections</h2>
      <ul class="sections">
        {items
          .filter((item) => !absent.includes(item))
          .map((item) => (
            <li>
              <button onClick={() => setOpenItem(item)}>
                <span class="badge">{item.item}</span>
                <span class="title">{item.title}</span>
                <span class="soft">
                  {item.hasContent
                    ? formatCount(countWords(item.text), "word") +
                      (item.warning ? `, low confidence: ${item.warning}` : "")
                    : item.status === "by-reference"
                      ? "by reference"
                      : item.reason}
                </span>
              </button>
            </li>
          ))}
      </ul>
      {absent.length === items.length ? (
        <p class="soft">No item of a 10-K or 10-Q was found in this file ({items[0].reason}).</p>
      ) : (
        absent.length > 0 && <p class="soft">Not in this filing: {absent.map(({ item }) => item).join(", ")}.</p>
      )}
      {openItem && (
        <Dialog title={`Item ${openItem.item}`} subtitle={openItem.title} onClose={() => setOpenItem(undefined)}>
          <article class="filing" tabIndex={0}>
            {openItem.text}
          </article>
        </Dialog>
      )}
    </section>
  );
}
