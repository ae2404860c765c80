import { LineWriter } from "./writer";

const CACHE_BITS = 9;
export const CACHE_BYTES: usize = 16 << CACHE_BITS;

/** A slot of the direct-mapped cache from tag names to roles, and from entity names to code points. */
@unmanaged
export class CacheSlot {
  name: u64;
  value: i32;
}

/** The state of a scan. The cache follows it in memory. */
@unmanaged
export class Scanner extends LineWriter {
  input: usize;
  cursor: usize;
  end: usize;
  isHtml: bool;
  /** Whether line breaks and column gaps in the source are significant: in plain text, or inside `pre`. */
  preservesWhitespace: bool;
  /** The name of the element that started the emphasis, and the nesting depth of elements with that name. */
  emphasisName: u64;
  emphasisDepth: i32;
  /** A stack with one bit for each open `div`, which is set if it is displayed inline. */
  inlineDivs: u64;
  /** A failed search for a closing tag or comment end is never repeated, which keeps the scan linear in time. */
  hasUnclosedElement: bool;
  hasUnclosedComment: bool;
  /** The entity that the host must define before the scan can continue, or 0. */
  pendingEntity: u64;

  @inline getCacheSlot(name: u64): CacheSlot {
    const index = <usize>((name * 0x9e3779b97f4a7c15) >> (64 - CACHE_BITS));
    return changetype<CacheSlot>(changetype<usize>(this) + offsetof<Scanner>() + (index << 4));
  }
}
