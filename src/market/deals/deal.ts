import type { Day } from "../../util/calendar.ts";
import type { FirmEvent } from "../events.ts";

/** A takeover bid. `cik` identifies the target. */
export interface Deal extends FirmEvent {
  completed?: Day;
  withdrawn?: Day;
}
