// The text around the board: rules, findings and the facts of one tile.

import type { Canvas } from "./canvas";
import { button, count, element, setText, span } from "./dom";
import type { Cell, CellFacts, Entry, Picture } from "./generated";

export function drawFacts({ objects }: CellFacts): HTMLElement[] {
  return objects.flatMap(({ label, kind, facts }) => [
    element("h3", {}, label, " ", span("quiet", kind)),
    ...facts.map(({ claim, reason, holds }) =>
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

export class Panels {
  readonly title = element("h1", { id: "title" });
  readonly about = element("span", { id: "about", className: "quiet" });
  readonly tally = Object.assign(
    button("", "Go to the findings", () => this.findings.querySelector("button")?.focus()),
    { id: "tally" },
  );
  readonly review = element("section", { id: "review", hidden: true });
  private readonly rules = element("ul", { id: "rules" });
  private readonly findings = element("ul", { id: "findings" });
  private readonly found = element(
    "section",
    { id: "found" },
    element("h2", {}, "Findings"),
    this.findings,
  );
  private readonly address = element("h2", {}, "Tile");
  private readonly facts = element("div", { id: "facts" });
  readonly node = element(
    "div",
    { id: "panels" },
    this.review,
    this.found,
    element("section", {}, element("h2", {}, "Rules"), this.rules),
    element("section", { ariaLive: "polite" }, this.address, this.facts),
  );
  private readonly shown = new Map<HTMLElement, string>();

  constructor(
    private readonly canvas: Canvas,
    private readonly choose: (cell: Cell) => void,
  ) {}

  show(picture: Picture | null): void {
    const findings = picture?.findings ?? [];
    setText(this.title, picture?.title ?? "Untitled level");
    setText(
      this.about,
      picture?.svg ? `${picture.width}×${picture.height} · ${picture.dialect}` : "",
    );
    const kinds = ["error", "warning", "info"].filter((kind) =>
      findings.some((it) => it.status === kind),
    );
    const tally = (kind: string): string =>
      count(findings.filter((it) => it.status === kind).length, kind === "info" ? "note" : kind);
    setText(this.tally, kinds.map(tally).join(", "));
    this.tally.className = kinds[0] ?? "";
    this.tally.hidden = this.found.hidden = findings.length === 0;
    this.list(this.rules, picture?.rules ?? []);
    this.list(this.findings, findings);
  }

  /** Whether a panel has yet to show this. It is then taken to. */
  private isNews(panel: HTMLElement, content: unknown): boolean {
    return this.shown.get(panel) !== this.shown.set(panel, JSON.stringify(content)).get(panel);
  }

  private list(list: HTMLElement, entries: Entry[]): void {
    if (this.isNews(list, entries)) {
      this.canvas.frame("related", []);
      list.replaceChildren(...entries.map((it) => this.item(it)));
    }
  }

  private item({ text, status, note, cells }: Entry): HTMLElement {
    const mark = (): void => this.canvas.frame("related", cells);
    const unmark = (): void => this.canvas.frame("related", []);
    const onclick = (): void => cells[0] && this.choose(cells[0]);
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
        span("quiet", note),
      ),
    );
  }

  showFacts(tile: CellFacts | null): void {
    if (!this.isNews(this.facts, tile)) {
      return;
    }
    this.address.textContent = tile ? `Tile ${tile.name}` : "Tile";
    const objects = tile ? drawFacts(tile) : [];
    const nothing = element(
      "p",
      { className: "quiet" },
      tile ? "Empty." : "Point at a tile to see what it is.",
    );
    this.facts.replaceChildren(...(objects.length > 0 ? objects : [nothing]));
  }
}
