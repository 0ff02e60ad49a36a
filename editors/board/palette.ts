// The tiles to paint with: the level's own at first, and any word or thing on a search.

import { element, parseSvg, roveFocus, setText } from "./dom";
import type { Brush } from "./generated";
import { List } from "./list";

/** More matches than this only push the panels down. */
const SHOWN = 60;

export class Palette {
  readonly search = element("input", {
    id: "search",
    type: "search",
    placeholder: "Find a tile (/)",
    ariaLabel: "Find a word or a thing",
    title: "Enter takes the first match. Any cell will do, such as keke:left or flag&tile.",
    spellcheck: false,
    autocomplete: "off",
  });
  private readonly tiles = element("div", { id: "palette", role: "toolbar", ariaLabel: "Palette" });
  private readonly name = element("code", { id: "brush", title: "The tile to paint with" }, "wall");
  readonly node = element(
    "div",
    { id: "brushes" },
    element("div", { className: "bar" }, this.search, this.name),
    this.tiles,
  );
  private own: Brush[] = [];
  private all: Promise<Brush[]> | undefined;
  private known: Brush[] = [];
  private readonly buttons = new List(this.tiles, ({ tile, svg }: Brush) =>
    element(
      "button",
      { ariaLabel: tile, title: tile, tabIndex: -1, onclick: () => this.choose(tile) },
      parseSvg(svg),
    ),
  );

  constructor(
    private readonly load: () => Promise<Brush[]>,
    private readonly onChoice: () => void,
  ) {
    roveFocus(this.tiles);
    this.search.addEventListener("focus", () => this.fetchAll());
    this.search.addEventListener("input", () => this.draw());
    this.search.addEventListener("keydown", (event) => {
      if (event.key === "Enter") {
        event.preventDefault();
        this.choose(this.matches()[0]?.tile ?? this.search.value.trim());
      }
    });
  }

  get brush(): string {
    return this.name.textContent;
  }

  set brush(tile: string) {
    setText(this.name, tile);
    this.tiles
      .querySelectorAll("button")
      .forEach((it) => (it.ariaPressed = String(it.ariaLabel === tile)));
  }

  show(own: Brush[]): void {
    if (own.length !== this.own.length || own.some((it, at) => it.svg !== this.own[at]?.svg)) {
      [this.own, this.all] = [own, undefined];
      this.draw();
    }
  }

  /** The tile before or after the brush. */
  step(by: number): void {
    const at = this.own.findIndex((it) => it.tile === this.brush);
    this.choose(this.own.at((at + by) % this.own.length)?.tile ?? "");
  }

  private fetchAll(): void {
    this.all ??= this.load();
    void this.all.then((all) => {
      this.known = all;
      this.draw();
    });
  }

  private choose(tile: string): void {
    this.search.value = "";
    this.draw();
    if (tile) {
      this.brush = tile;
    }
    this.onChoice();
  }

  /** What is typed in full comes first, in its own letter case. Until all tiles are known, none does. */
  private matches(): Brush[] {
    const typed = this.search.value.trim();
    const distance = ({ tile }: Brush): number =>
      [
        tile === typed,
        tile.toLowerCase() === typed.toLowerCase(),
        tile.startsWith(typed),
        tile.toLowerCase().startsWith(typed.toLowerCase()),
        true,
      ].indexOf(true);
    const found = this.known.filter((it) => it.tile.toLowerCase().includes(typed.toLowerCase()));
    return typed ? found.sort((a, b) => distance(a) - distance(b)).slice(0, SHOWN) : [];
  }

  private draw(): void {
    if (this.buttons.show(this.search.value.trim() ? this.matches() : this.own)) {
      this.brush = this.name.textContent;
    }
    if (!this.tiles.querySelector('[tabindex="0"]')) {
      this.tiles.firstElementChild?.setAttribute("tabindex", "0");
    }
  }
}
