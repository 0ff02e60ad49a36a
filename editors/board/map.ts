// The controls that put a map's icons, paths and gates on the selected cells.

import type { Bench, Builder } from "./builder";
import { button, element, toolbar } from "./dom";
import type { Cell, Change, Scene } from "./generated";
import { cellsOf } from "./shapes";

function choice(ariaLabel: string, values: string[]): HTMLSelectElement {
  return element("select", { ariaLabel }, ...values.map((it) => new Option(it, it)));
}

export class MapTools {
  private readonly levels = element("datalist", { id: "icon-levels" });
  private readonly level = element("input", {
    id: "icon-level",
    placeholder: "Level's file name",
    ariaLabel: "The level that the icon leads to",
    spellcheck: false,
    autocomplete: "off",
  });
  private readonly state = choice("The icon at the start", ["shown", "open", "hidden"]);
  private readonly shown = element("input", { type: "checkbox" });
  private readonly count = element("input", {
    type: "number",
    min: "0",
    value: "1",
    ariaLabel: "How many the gate asks for",
  });
  private readonly counts = choice("What the gate counts", [
    "wins",
    "maps",
    "bonuses",
    "wins-here",
  ]);
  readonly node: HTMLDetailsElement;
  private landmarks: Scene["landmarks"] = [];

  constructor(
    private readonly builder: Builder,
    private readonly bench: Bench,
    private readonly done: () => void,
    private readonly open: (file: string) => void,
  ) {
    this.level.setAttribute("list", this.levels.id);
    this.level.addEventListener("keydown", (event) => {
      if (event.key === "Enter") {
        event.preventDefault();
        this.putIcon();
      }
    });
    const group = (...parts: (Node | string)[]): HTMLElement =>
      element("span", { className: "bar" }, ...parts);
    this.node = element(
      "details",
      { id: "map-tools" },
      element("summary", {}, "Map"),
      toolbar(
        "Map",
        group(
          this.level,
          this.state,
          button("Icon", "Put this level's icon at the cursor", () => this.putIcon()),
        ),
        group(
          button("Path", "Put a path in each selected cell", () => this.putPath()),
          element("label", {}, this.shown, "shown"),
        ),
        group(
          this.count,
          this.counts,
          button("Gate", "Put a gate at the cursor", () => this.putGate()),
        ),
        button("Go to level", "G or a double click: open the level of an icon", () =>
          this.follow(this.corner, true),
        ),
        this.levels,
      ),
    );
  }

  show({ landmarks, neighbours }: Scene): void {
    if (landmarks.length > 0 && this.landmarks.length === 0) {
      this.node.open = true;
    }
    this.landmarks = landmarks;
    if (String([...this.levels.options].map((it) => it.value)) !== String(neighbours)) {
      this.levels.replaceChildren(...neighbours.map((it) => new Option(it, it)));
    }
  }

  /** Opens the level of the icon in a cell. With `complains`, it says so if there is none. */
  follow(cell: Cell, complains: boolean): void {
    const file = this.landmarks.find((it) => it.file && String(it.cell) === String(cell))?.file;
    if (file) {
      this.open(file);
    } else if (complains) {
      this.bench.edit(() => {
        throw new Error("No icon here leads to a level of this folder.");
      });
    }
  }

  get corner(): Cell {
    const { left, top } = this.builder.region;
    return [left, top];
  }

  private putIcon(): void {
    this.put({ kind: "icon", cell: this.corner, level: this.level.value, state: this.state.value });
  }

  private putPath(): void {
    this.put({ kind: "path", cells: cellsOf(this.builder.region), shown: this.shown.checked });
  }

  private putGate(): void {
    const count = Math.max(0, Math.round(this.count.valueAsNumber || 0));
    const [counts, shown] = [this.counts.value, this.shown.checked];
    this.put({ kind: "gate", cell: this.corner, count, counts, shown });
  }

  private put(change: Change): void {
    this.bench.edit(() => change);
    this.done();
  }
}
