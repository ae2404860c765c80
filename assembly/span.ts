/** A typed pointer into host-owned memory. It has no length, does no bounds checks and allocates nothing. */
@unmanaged
@final
export class Span<T> {
  [key: number]: T;

  @inline static wrap<T>(pointer: usize): Span<T> {
    return changetype<Span<T>>(pointer);
  }

  @inline @operator("[]") get(index: i32): T {
    return load<T>(this.address(index));
  }

  @inline @operator("[]=") set(index: i32, value: T): void {
    store<T>(this.address(index), value);
  }

  @inline address(index: i32): usize {
    return changetype<usize>(this) + ((<usize>index) << alignof<T>());
  }

  /** Returns the span that starts at element `index`. */
  @inline from(index: i32): Span<T> {
    return changetype<Span<T>>(this.address(index));
  }

  @inline loadVector(index: i32): v128 {
    return v128.load(this.address(index));
  }

  @inline storeVector(index: i32, value: v128): void {
    v128.store(this.address(index), value);
  }

  @inline clear(length: i32): void {
    memory.fill(changetype<usize>(this), 0, (<usize>length) << alignof<T>());
  }

  @inline copy(source: Span<T>, length: i32): void {
    memory.copy(changetype<usize>(this), changetype<usize>(source), (<usize>length) << alignof<T>());
  }
}
