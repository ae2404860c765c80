import { Workspace } from "../linalg/workspace";
import { Span } from "../span";

/** A bounded min-heap that retains the `capacity` rows with the highest priorities. */
@unmanaged
export class TopKHeap extends Workspace {
  size: i32;
  capacity: i32;
  /** A row is inserted only if its priority exceeds this. */
  threshold: f64;
  priorities: Span<f64>;
  rows: Span<i32>;

  @inline static getBytes(capacity: i32): usize {
    return (
      Workspace.headerSize<TopKHeap>() + Workspace.alignedSize<f64>(capacity) + Workspace.alignedSize<i32>(capacity)
    );
  }

  static allocateIn(owner: Workspace, capacity: i32): TopKHeap {
    const heap = Workspace.create<TopKHeap>(owner.nextAddress);
    heap.priorities = heap.allocate<f64>(capacity);
    heap.rows = heap.allocate<i32>(capacity);
    owner.nextAddress = heap.nextAddress;
    return heap;
  }

  reset(capacity: i32, threshold: f64): void {
    this.size = 0;
    this.capacity = capacity;
    this.threshold = threshold;
  }

  @inline push(row: i32, priority: f64): void {
    if (priority > this.threshold) this.insert(row, priority);
  }

  private insert(row: i32, priority: f64): void {
    const priorities = this.priorities;
    const rows = this.rows;
    let node = 0;
    if (this.size < this.capacity) {
      for (node = this.size++; node > 0 && priorities[(node - 1) >> 1] > priority; node = (node - 1) >> 1) {
        priorities[node] = priorities[(node - 1) >> 1];
        rows[node] = rows[(node - 1) >> 1];
      }
    } else {
      for (let child = 1; child < this.size; child = 2 * node + 1) {
        child += (<i32>(child + 1 < this.size)) & (<i32>(priorities[child + 1] < priorities[child]));
        if (priorities[child] >= priority) break;
        priorities[node] = priorities[child];
        rows[node] = rows[child];
        node = child;
      }
    }
    priorities[node] = priority;
    rows[node] = row;
    if (this.size == this.capacity) this.threshold = priorities[0];
  }
}
