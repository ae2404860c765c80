import type { Diagnostic } from "../io/diagnostic.ts";
import type { FunnelRow } from "./observation.ts";

/** True keeps an item and false removes it. Undefined removes it because the value to test is missing. */
export type FilterResult = boolean | undefined;

/** Applies filters in sequence and records how many items each one removed. */
export class Funnel<Item> {
  readonly rows: FunnelRow[] = [];
  readonly warnings: Diagnostic[] = [];
  items: Item[];
  private readonly isTarget?: (item: Item) => boolean;

  constructor(items: Item[], initialStep: string, isTarget?: (item: Item) => boolean) {
    this.items = items;
    this.isTarget = isTarget;
    this.appendRow({ step: initialStep });
  }

  applyFilter(step: string, predicate: (item: Item, index: number) => FilterResult, note?: string): void {
    const results = this.items.map(predicate);
    const countResults = (expected: FilterResult): number => results.filter((result) => result === expected).length;
    this.items = this.items.filter((_, index) => results[index]);
    this.appendRow({ step, removed: countResults(false), blank: countResults(undefined), note });
  }

  skipFilter(step: string, note: string): void {
    this.appendRow({ step, applied: false, note });
  }

  private appendRow(row: Partial<FunnelRow> & { step: string }): void {
    const targetCount = this.isTarget && this.items.filter(this.isTarget).length;
    this.rows.push({ applied: true, removed: 0, blank: 0, remaining: this.items.length, targets: targetCount, ...row });
  }
}
