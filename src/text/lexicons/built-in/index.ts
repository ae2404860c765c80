// The lists in this directory are model-labelled: a language model wrote them for annual reports.
// They have not been validated against people's judgements.
import type { WordLists } from "../word-lists.ts";
import { ACTION } from "./action.ts";
import { ATTITUDE } from "./attitude.ts";
import { GROUPS } from "./groups.ts";
import { SETTING } from "./setting.ts";
import { STANCE } from "./stance.ts";
import { TONE } from "./tone.ts";

export function getBuiltInLists(): WordLists {
  const texts = Object.entries({ ...STANCE, ...ATTITUDE, ...ACTION, ...SETTING, ...GROUPS, ...TONE });
  return Object.fromEntries(texts.map(([name, text]) => [name, text.trim().split(/\s+/)]));
}
