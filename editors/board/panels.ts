// The text around the board: rules, findings and the facts of one tile.

import type { Canvas } from "./canvas";
import { button, element, setText, span } from "./dom";
import type { Cell, CellFacts, Entry, Picture, Tile } from "./generated";
import { List } from "./list";
import { tallyOf } from "./tally";

export function drawFacts({ objects }: CellFacts): HTMLElement[] {
  return objects.flatMap(({ label, kind, facts, reach }) => [
    element("h3", {}, label, " ", span("quiet", kind)),
    ...[...facts, ...(reach?.facts ?? [])].map(({ claim, reason, holds }) =>
      element(
        "p",
        { className: "fact" },
        span(holds ? "claim" : "claim denied", claim),
        " ",
        span("quiet", reason),
      ),
    ),
  ]);
}

/** Says what the board's shading means, or that a word which may move has none. */
function drawLegend({ objects, shaded }: Tile): HTMLElement[] {
  const legend = (...parts: (Node | string)[]): HTMLElement[] => [
    element("p", { className: "fact quiet legend" }, ...parts),
  ];
  if (shaded.length > 0) {
    return legend(span("swatch", ""), "It can never leave the shaded cells.");
  }
  if (objects.some(({ reach }) => reach && reach.extent !== "fixed")) {
    return legend("Nothing is shaded, since no bound is known.");
  }
  return [];
}

function drawFixedMark(): HTMLElement {
  const name = "can never be broken";
  const title = `This rule ${name}`;
  return element("span", { className: "fixed", role: "img", ariaLabel: name, title }, "fixed");
}

export interface Actions {
  goTo(cell: Cell): void;
  watch(moves: string): void;
  fix(finding: Entry, title: string): void;
}

export class Panels {
  readonly title = element("h1", { id: "title" });
  readonly about = element("span", { id: "about", className: "quiet" });
  readonly tally = Object.assign(
    button("", "Go to the findings", () => {
      this.setFolded(false);
      this.findings.node.querySelector("button")?.focus();
    }),
    { id: "tally" },
  );
  readonly fold = button(
    "Panels",
    "Show or fold the tile's facts, the findings and the rules",
    () => this.setFolded(!this.node.hidden),
  );
  private readonly rules = new List(element("ul", { id: "rules" }), (it: Entry) => this.item(it));
  private readonly findings = new List(element("ul", { id: "findings" }), (it: Entry) =>
    this.item(it),
  );
  private readonly found = element(
    "section",
    { id: "found" },
    element("h2", {}, "Findings"),
    this.findings.node,
  );
  private readonly address = element("h2", {}, "Tile");
  private readonly facts = element("div", { id: "facts" });
  readonly node: HTMLElement;
  private shownFacts = "";
  private shownRules: Entry[] = [];
  private fixedRules = new Set<string>();

  constructor(
    private readonly canvas: Canvas,
    review: HTMLElement,
    private readonly actions: Actions,
  ) {
    this.node = element(
      "div",
      { id: "panels" },
      review,
      this.found,
      element("section", { id: "ruling" }, element("h2", {}, "Rules"), this.rules.node),
      element("section", { id: "tile", ariaLive: "polite" }, this.address, this.facts),
    );
    this.setFolded(false);
  }

  setFolded(isFolded: boolean): void {
    this.node.hidden = isFolded;
    this.node.parentElement?.classList.toggle("folded", isFolded);
    this.fold.ariaPressed = String(!isFolded);
  }

  show(picture: Picture | null, findings: Entry[]): void {
    setText(this.title, picture?.title ?? "Untitled level");
    setText(
      this.about,
      picture?.svg ? `${picture.width}×${picture.height} · ${picture.dialect}` : "",
    );
    const { text, worst } = tallyOf(findings.map((it) => it.status));
    setText(this.tally, text);
    this.tally.className = worst ?? "";
    this.tally.hidden = this.found.hidden = findings.length === 0;
    this.shownRules = picture?.rules ?? [];
    this.list(this.rules, this.shownRules);
    this.markFixed();
    this.list(this.findings, findings);
  }

  /** Marks the rules that can never be broken. They stay marked in play. */
  showFixed(rules: string[]): void {
    this.fixedRules = new Set(rules);
    this.markFixed();
  }

  /** A mark comes and goes inside its row, which may have the focus. */
  private markFixed(): void {
    this.shownRules.forEach(({ status, text }, at) => {
      const row = this.rules.node.children[at];
      const mark = row?.querySelector(".fixed");
      if (status !== "active" || !this.fixedRules.has(text)) {
        mark?.remove();
      } else if (!mark) {
        row?.querySelector(".text")?.after(drawFixedMark());
      }
    });
  }

  private list(list: List<Entry>, entries: Entry[]): void {
    if (list.show(entries)) {
      this.canvas.frame("related", []);
    }
  }

  private item(entry: Entry): HTMLElement {
    const { text, status, note, cells, solution, fixes = [] } = entry;
    const offers = fixes.map((title) =>
      button(title, "Apply this fix", () => {
        // The button goes with its finding.
        this.canvas.focus();
        this.actions.fix(entry, title);
      }),
    );
    const mark = (): void => this.canvas.frame("related", cells);
    const unmark = (): void => this.canvas.frame("related", []);
    const onclick = (): void => {
      if (solution !== undefined) {
        this.actions.watch(solution);
      } else if (cells[0]) {
        this.actions.goTo(cells[0]);
      }
    };
    const handlers = {
      onclick,
      onpointerenter: mark,
      onfocus: mark,
      onpointerleave: unmark,
      onblur: unmark,
    };
    return element(
      "li",
      {},
      element(
        "button",
        { className: status, ...handlers },
        span("text", text),
        span("quiet", solution === undefined ? note : `${note}: click to step through it`),
      ),
      offers.length > 0 ? element("div", { className: "bar fixes" }, ...offers) : "",
    );
  }

  showFacts(tile: Tile | null): void {
    const facts = JSON.stringify(tile);
    if (facts === this.shownFacts) {
      return;
    }
    this.shownFacts = facts;
    setText(this.address, tile ? `Tile ${tile.name}` : "Tile");
    const objects = tile ? [...drawFacts(tile), ...drawLegend(tile)] : [];
    const nothing = element(
      "p",
      { className: "quiet" },
      tile ? "Empty." : "Point at a tile to see what it is.",
    );
    this.facts.replaceChildren(...(objects.length > 0 ? objects : [nothing]));
  }
}
