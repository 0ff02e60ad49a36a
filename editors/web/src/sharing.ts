// The links that an author sends, and the moves that come back.

import { button, element } from "../../board/dom";
import type { Core, Place } from "./core";
import { fromBase64 } from "./files";
import { type Attempt, linkTo, linkToList, offer } from "./links";
import { tell } from "./message";
import type { Level } from "./projects";

export async function shareToEdit(core: Core, place: Place): Promise<void> {
  const [text] = core.ask("convert", place, { to: "baba" })?.files ?? [];
  tell(...(await offer(linkTo("level", fromBase64(text?.base64 ?? "")))));
}

export async function shareToPlay(core: Core, places: Place[]): Promise<void> {
  const levels: string[] = [];
  const doubts: string[] = [];
  for (const place of places) {
    const start = core.request("play", place, { moves: "" });
    if (!start?.svg || start.outcome === "unknown" || !start.hasYou) {
      doubts.push(`${place.path}: ${start?.reason ?? "nothing is YOU"}`);
    } else {
      levels.push(core.ask("playtest", place, {}) ?? "");
    }
  }
  const doubt = `This cannot be played here: ${doubts.slice(0, 5).join("; ")}.`;
  if (levels.length === 0) {
    throw new Error(doubts.length > 0 ? doubt : "There is no puzzle to share.");
  }
  if (doubts.length === 0 || confirm(`${doubt} Share the other ${levels.length}?`)) {
    tell(...(await offer(linkToList("play", levels))));
  }
}

/**
 * Tells an attempt on the author's own copy of its level, whose findings then show what it skips. Of
 * several copies, that is the first.
 */
export function drawAttempt(
  core: Core,
  levels: Level[],
  { mark, title, moves }: Attempt,
  watch: (place: Place, moves: string) => void,
): HTMLElement {
  const same = levels.filter(([, it]) => it.mark === mark);
  const copies = same.length > 0 ? same : levels.filter(([, it]) => it.title === title);
  const [place] = copies[0] ?? [];
  if (!place) {
    return element("p", {}, `${title}: this page has no such level. Open it, and then the link.`);
  }
  const story = (core.ask("attempt", place, { moves }) ?? []).join("; ");
  copies.forEach(([copy]) => core.remember(copy, [moves]));
  const changed = same.length > 0 ? "" : " (on the board as it is now, which has changed)";
  const start = button("Watch", `Step through it in ${place.path}`, () => watch(place, moves));
  return element("p", {}, start, `${title}: ${story}${changed}`);
}
