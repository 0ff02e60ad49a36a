// What a newcomer sees first.

import { element } from "../../board/dom";

export const FIRST_LEVEL: [name: string, text: string] = [
  "mend-me.baba",
  `title: Mend me
// Upper case is a word,
// lower case is the thing.

BABA IS   YOU  .    .    .
.    .    .    wall .    .
baba .    .    rock .    flag
.    .    .    wall .    .
ROCK IS   PUSH .    .    .
edge edge edge edge edge edge
WALL IS   STOP WIN  IS   FLAG
`,
];

/** A tab of its own, so that the work stays in view. */
export function linkToManual(label: string, page: string): HTMLElement {
  return element("a", { href: `manual/${page}.html`, target: "_blank" }, label);
}

export function drawWelcome(): HTMLElement {
  return element(
    "p",
    { className: "welcome" },
    element("strong", {}, "Make, check and playtest levels where words spell the rules."),
    " Drop a level, a pack's folder or its zip anywhere here; nothing leaves this machine. Read ",
    linkToManual("the manual", "docs/editors"),
    ", or take ",
    linkToManual("the course", "course/README"),
    ".",
  );
}
