import { Span } from "../span";

const CACHE_LINE_BYTES: usize = 64;

/**
 * A bump allocator over a block of host memory. A subclass's fields come first, followed by the arrays it allocates.
 */
@unmanaged
export class Workspace {
  nextAddress: usize;

  /** The bytes reserved for an array, including one extra cache line for SIMD stores that overrun it. */
  @inline static alignedSize<T>(length: i32): usize {
    return (((<usize>length) << alignof<T>()) + 2 * CACHE_LINE_BYTES - 1) & ~(CACHE_LINE_BYTES - 1);
  }

  /** The bytes reserved for the fields of `T`. */
  @inline static headerSize<T>(): usize {
    return Workspace.alignedSize<u8>(<i32>offsetof<T>());
  }

  /** Creates a zero-initialised `T` at `pointer`, which must be a multiple of 64. */
  @inline static create<T>(pointer: usize): T {
    memory.fill(pointer, 0, offsetof<T>());
    changetype<Workspace>(pointer).nextAddress = pointer + Workspace.headerSize<T>();
    return changetype<T>(pointer);
  }

  allocate<T>(length: i32): Span<T> {
    const span = Span.wrap<T>(this.nextAddress);
    this.nextAddress += Workspace.alignedSize<T>(length);
    return span;
  }

  allocateZeros<T>(length: i32): Span<T> {
    memory.fill(this.nextAddress, 0, Workspace.alignedSize<T>(length));
    return this.allocate<T>(length);
  }
}
