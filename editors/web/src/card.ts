// One level in a list: its picture, its findings, and whether it is known to be winnable.

import { button, element, span } from "../../board/dom";
import { countMoves } from "../../board/replacing";
import { tallyOf } from "../../board/tally";
import type { Core, Place } from "./core";
import type { Finding, Listed } from "./generated";
import { resultOf } from "./results";

const drawings = new WeakMap<Element, () => void>();

/** A picture is drawn when it comes into view. */
const watcher = new IntersectionObserver((seen) => {
  for (const { target } of seen.filter((it) => it.isIntersecting)) {
    watcher.unobserve(target);
    drawings.get(target)?.();
  }
});

export function svgAddress(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

function tally(findings: Finding[]): HTMLElement {
  const { text, worst } = tallyOf(findings.map((it) => it.severity));
  const messages = findings.slice(0, 10).map((it) => it.message);
  return Object.assign(span(worst ?? "quiet", text || "no findings"), {
    title: messages.join("\n"),
  });
}

function drawResult(level: Listed): HTMLElement | string {
  const result = resultOf(level);
  if (level.isWon) {
    return span("won", "its solution wins");
  }
  if (result?.solution) {
    const skips = result.skips.length > 0 ? `, skipping ${result.skips.join("; ")}` : "";
    return span(skips ? "warning" : "won", `solved in ${countMoves(result.solution)}${skips}`);
  }
  if (result?.outcome === "unwinnable") {
    return span("warning", "unwinnable");
  }
  return result ? span("quiet", "not settled by a search") : "";
}

export interface CardActions {
  open(): void;
  /** Nothing where the level cannot be removed here. */
  remove: (() => void) | undefined;
}

export class Card {
  readonly node: HTMLElement;
  readonly button: HTMLButtonElement;
  private readonly picture = element("img", { alt: "" });
  private readonly result = span("result", "");

  constructor(
    core: Core,
    readonly place: Place,
    readonly level: Listed,
    isEdited: boolean,
    actions: CardActions,
  ) {
    const name = place.path + (level.id === null ? "" : `, level ${level.id}`);
    drawings.set(this.picture, () => {
      const svg = core.ask("svg", place, {});
      this.picture.src = svg ? svgAddress(svg) : "";
    });
    watcher.observe(this.picture);
    this.button = element(
      "button",
      { onclick: () => actions.open() },
      this.picture,
      element("strong", {}, level.title ?? "Untitled"),
      span("quiet", name),
      tally(level.findings),
      this.result,
      isEdited ? span("edited", "edited") : "",
    );
    this.node = element("li", {}, this.button);
    if (actions.remove) {
      const remove = button("×", `Remove ${name} from this page`, actions.remove);
      this.node.append(Object.assign(remove, { className: "remove", ariaLabel: `Remove ${name}` }));
    }
    this.showResult();
  }

  showResult(): void {
    this.result.replaceChildren(drawResult(this.level));
  }

  dispose(): void {
    watcher.unobserve(this.picture);
  }
}
