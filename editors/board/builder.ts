// The tools that change the board, by pointer and by keyboard.

import type { Canvas } from "./canvas";
import { button, count, element, setText, toolbar } from "./dom";
import { Floating } from "./floating";
import type { Cell, Change, Scene } from "./generated";
import type { Palette } from "./palette";
import {
  cellsOf,
  EMPTY,
  fits,
  flood,
  holds,
  line,
  moved,
  movedRegion,
  outline,
  type Region,
  refuseUnread,
  regionOf,
  spelling,
} from "./shapes";

const TOOLS = {
  Select: ["v", "Drag or Shift+arrows to select; drag a selection or Alt+arrows to move it"],
  Pencil: ["b", "Click, drag or Enter; with Shift it stacks"],
  Line: ["l", "Drag, or Enter at each end"],
  Rectangle: ["o", "Drag, or Enter at two corners"],
  Fill: ["f", "Click or Enter"],
  Erase: ["e", "Click, drag or Enter"],
  Pick: ["i", "Takes a cell as the tile to paint with"],
} as const;
type Tool = keyof typeof TOOLS;
const TOOL_NAMES = Object.keys(TOOLS) as Tool[];

const STEPS: Record<string, Cell | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export interface Bench {
  /**
   * Runs in turn, on the level as every earlier change has left it. `taken` is given the level that
   * the change made, unless there was none or it was refused.
   */
  edit(make: (scene: Scene) => Change | undefined, taken?: (scene: Scene) => void): void;
  /** The cursor has been moved. */
  moved(cell: Cell): void;
  size(): Region;
}

export class Builder {
  private readonly buttons = TOOL_NAMES.map((name) =>
    button(name, `${TOOLS[name][0].toUpperCase()}: ${TOOLS[name][1]}`, () => {
      this.choose(name);
      this.canvas.focus();
    }),
  );
  readonly node = toolbar(
    "Tools",
    ...this.buttons,
    button("Turn", "R: turn the object under the cursor", () => {
      this.turn();
      this.canvas.focus();
    }),
  );
  /** Says what a floating selection covers. */
  readonly hint = element("p", { id: "covering", role: "status" });
  cursor: Cell | undefined;
  private tool: Tool = "Select";
  /** The other corner of the selection, or the start of a line or rectangle. */
  private anchor: Cell | undefined;
  /** The cells dragged over since the button went down, and whether they carry the selection. */
  private drag: { path: Cell[]; carries: boolean } | undefined;
  /** The one cell under the cursor has been clicked, so that a drag from it moves it. */
  private isPicked = false;
  /** The selection, from its first move until something else is selected. */
  private floating: Floating | undefined;
  /** The last move that was asked for, until its turn comes. The frame is ahead of the level so long. */
  private waitingMove: object | undefined;
  /** Cells as they are spelled, row by row. They are filled in when their turn comes. */
  private clipboard: { width: number; height: number; tiles: string[] } | undefined;
  /** The tile that is being picked. It too is filled in when its turn comes. */
  private picking: { tile: string } | undefined;

  constructor(
    private readonly canvas: Canvas,
    private readonly palette: Palette,
    private readonly bench: Bench,
  ) {
    this.choose("Select");
  }

  choose(tool: Tool): void {
    this.tool = this.canvas.node.dataset.tool = tool;
    this.buttons.forEach((it) => (it.ariaPressed = String(it.textContent === tool)));
    this.place(this.cursor, undefined);
  }

  /** A tile has been chosen, so a tool that paints is wanted. A selection stays, for Enter to fill. */
  takeBrush(): void {
    this.picking = undefined;
    if (["Erase", "Pick", "Select"].includes(this.tool)) {
      const { cursor, anchor } = this;
      this.choose("Pencil");
      this.frame(cursor, anchor);
    }
  }

  /** The level has been read again. After an undo or a refusal, the frame returns to its tiles. */
  show(scene: Scene): void {
    const [x, y] = this.cursor ?? [0, 0];
    if (this.cursor && scene.svg && (x >= scene.width || y >= scene.height)) {
      this.place([Math.min(x, scene.width - 1), Math.min(y, scene.height - 1)], undefined);
    }
    if (!this.floating || this.waitingMove) {
      return;
    }
    const { left, top } = this.floating.follow(scene).region;
    if (left !== this.region.left || top !== this.region.top) {
      this.moveFrame([left - this.region.left, top - this.region.top]);
    }
    const { covered } = this.floating;
    const hint = `The selection covers ${count(covered, "tile")}. What it covers comes back if it moves on, and is replaced if it stays.`;
    setText(this.hint, covered > 0 ? hint : "");
  }

  /** A new selection, which puts a floating one down. */
  place(cursor: Cell | undefined, anchor: Cell | undefined): void {
    this.putDown();
    this.isPicked = false;
    this.frame(cursor, anchor);
  }

  private putDown(): void {
    this.floating = undefined;
    setText(this.hint, "");
  }

  private frame(cursor: Cell | undefined, anchor: Cell | undefined): void {
    [this.cursor, this.anchor] = [cursor, anchor];
    this.canvas.frame("cursor", cursor ? [cursor] : []);
    this.canvas.frame("selection", anchor ? this.covered() : []);
  }

  moveTo([x, y]: Cell, anchor?: Cell): void {
    const { width, height } = this.bench.size();
    const cell: Cell = [Math.max(0, Math.min(x, width - 1)), Math.max(0, Math.min(y, height - 1))];
    this.place(cell, anchor);
    this.canvas.follow(cell);
    this.bench.moved(cell);
  }

  get region(): Region {
    const cursor = this.cursor ?? [0, 0];
    return regionOf(this.anchor ?? cursor, cursor);
  }

  private get drawsShape(): boolean {
    return this.tool === "Line" || this.tool === "Rectangle";
  }

  private covered(): Cell[] {
    const cursor = this.cursor ?? [0, 0];
    return this.drawsShape
      ? (this.tool === "Line" ? line : outline)(this.anchor ?? cursor, cursor)
      : cellsOf(this.region);
  }

  private use(cells: Cell[], stack: boolean): void {
    const [cursor, tool]: [Cell, Tool] = [this.cursor ?? [0, 0], this.tool];
    const brush =
      tool === "Erase" ? { tile: EMPTY } : (this.picking ?? { tile: this.palette.brush });
    if (tool === "Pick") {
      this.pick(cursor, { ...brush });
    } else {
      this.bench.edit((scene) => ({
        kind: "paint",
        cells: tool === "Fill" ? flood(scene, cursor) : cells,
        tile: brush.tile,
        stack,
      }));
    }
  }

  private pick(cell: Cell, brush: { tile: string }): void {
    this.picking = brush;
    this.bench.edit((scene) => {
      brush.tile = spelling(scene, cell) ?? brush.tile;
      if (this.picking === brush) {
        [this.palette.brush, this.picking] = [brush.tile, undefined];
      }
      return undefined;
    });
    this.choose("Pencil");
  }

  private turn(): void {
    const { floating } = this;
    const cells = cellsOf(this.region);
    if (floating) {
      this.float(floating, (scene) => floating.turn(scene));
    } else {
      this.bench.edit(() => ({ kind: "turn", cells }));
    }
  }

  private moveFrame(step: Cell): void {
    const cursor = moved(this.cursor ?? [0, 0], step);
    this.frame(cursor, this.anchor && moved(this.anchor, step));
    this.canvas.follow(cursor);
    this.bench.moved(cursor);
  }

  private moveSelection(step: Cell): void {
    if (fits(movedRegion(this.region, step), this.bench.size())) {
      const floating = this.floating ?? new Floating(this.region);
      this.float(floating, (scene) => floating.move(scene, step));
      this.moveFrame(step);
    }
  }

  private float(floating: Floating, make: (scene: Scene) => Change | undefined): void {
    this.floating = floating;
    this.waitingMove = make;
    this.bench.edit(
      (scene) => {
        if (this.waitingMove === make) {
          this.waitingMove = undefined;
        }
        return make(scene);
      },
      (scene) => floating.arrive(scene),
    );
  }

  /** `isCut` if the cells are to be pasted again. */
  private erase(isCut: boolean): void {
    const { floating } = this;
    const { region } = this;
    const cells = cellsOf(region);
    this.putDown();
    this.bench.edit((scene) => {
      if (isCut && scene.landmarks.some((it) => holds(region, it.cell))) {
        throw new Error("Icons, paths and gates cannot be pasted. Drag them, or use Alt+arrows.");
      }
      if (floating) {
        return floating.remove(scene);
      }
      if (isCut) {
        refuseUnread(scene, cells);
      }
      return { kind: "paint", cells, tile: EMPTY, stack: false };
    });
  }

  private copy(): void {
    const { region } = this;
    const tiles: string[] = [];
    this.clipboard = { width: region.width, height: region.height, tiles };
    this.bench.edit((scene) => {
      for (const cell of cellsOf(region)) {
        tiles.push(spelling(scene, cell) ?? EMPTY);
      }
      return undefined;
    });
  }

  /** What is pasted is selected, and floats. */
  private paste(): void {
    if (!this.clipboard) {
      return;
    }
    const { width, height, tiles } = this.clipboard;
    const { left, top } = this.region;
    const pasted = new Floating({ left, top, width, height });
    if (this.drawsShape || !fits(pasted.region, this.bench.size())) {
      this.bench.edit((scene) => pasted.paste(scene, tiles));
      return;
    }
    const corner: Cell = [left + width - 1, top + height - 1];
    this.place([left, top], width * height > 1 ? corner : undefined);
    this.float(pasted, (scene) => pasted.paste(scene, tiles));
  }

  pointerDown(cell: Cell): void {
    const carries =
      this.tool === "Select" &&
      this.cursor !== undefined &&
      holds(this.region, cell) &&
      (this.anchor !== undefined || this.isPicked);
    this.drag = { path: [cell], carries };
    if (!carries) {
      this.moveTo(cell);
    }
  }

  pointerMove(cell: Cell): void {
    const [first, last] = [this.drag?.path[0], this.drag?.path.at(-1)];
    if (!this.drag || !first || !last || String(cell) === String(last)) {
      return;
    }
    // A quick pointer skips cells.
    this.drag.path.push(...line(last, cell).slice(1));
    if (this.drag.carries) {
      const { left, top } = this.region;
      this.canvas.frameRegion("stroke", {
        ...this.region,
        left: left + cell[0] - first[0],
        top: top + cell[1] - first[1],
      });
    } else if (this.tool === "Select" || this.drawsShape) {
      this.moveTo(cell, first);
    } else {
      this.moveTo(cell);
      this.canvas.frame(
        "stroke",
        this.tool === "Pencil" || this.tool === "Erase" ? this.drag.path : [],
      );
    }
  }

  cancelDrag(): void {
    this.drag = undefined;
    this.canvas.frame("stroke", []);
  }

  pointerUp(stack: boolean): void {
    const { path = [], carries = false } = this.drag ?? {};
    const [first, last] = [path[0], path.at(-1)];
    this.cancelDrag();
    if (!first || !last) {
      return;
    } else if (carries && path.length > 1) {
      this.moveSelection([last[0] - first[0], last[1] - first[1]]);
    } else if (this.tool === "Select" && path.length === 1) {
      if (carries) {
        this.moveTo(first);
      }
      this.isPicked = true;
    } else if (this.tool !== "Select") {
      this.use(this.drawsShape ? this.covered() : path, stack);
      this.place(this.cursor, undefined);
    }
  }

  /** Whether the key means anything here. */
  press({ key, shiftKey, altKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
    if (ctrlKey || metaKey) {
      return this.pressWithControl(key.toLowerCase());
    }
    if (altKey) {
      const step = STEPS[key];
      if (step) {
        this.moveSelection(step);
      }
      return step !== undefined;
    }
    const destination = this.destination(key);
    if (destination) {
      this.go(destination, shiftKey);
      return true;
    }
    const tool = TOOL_NAMES.find((name) => TOOLS[name][0] === key.toLowerCase());
    if (tool) {
      this.choose(tool);
      return true;
    }
    return this.pressAlone(key, shiftKey);
  }

  private pressWithControl(key: string): boolean {
    const { width, height } = this.bench.size();
    switch (key) {
      case "a":
        this.choose("Select");
        this.moveTo([width - 1, height - 1], [0, 0]);
        return true;
      case "c":
        this.copy();
        return true;
      case "x":
        this.copy();
        this.erase(true);
        return true;
      case "v":
        this.paste();
        return true;
      default:
        return false;
    }
  }

  private pressAlone(key: string, stack: boolean): boolean {
    switch (key) {
      case "Enter":
      case " ":
        this.enter(stack);
        return true;
      case "Delete":
      case "Backspace":
        this.erase(false);
        return true;
      case "Escape":
        if (this.anchor) {
          this.place(this.cursor, undefined);
        } else {
          this.choose("Select");
        }
        return true;
      case "r":
        this.turn();
        return true;
      case "[":
        this.palette.step(-1);
        return true;
      case "]":
        this.palette.step(1);
        return true;
      default:
        return false;
    }
  }

  /** Where a key takes the cursor, if it is one that does. */
  private destination(key: string): Cell | undefined {
    const step = STEPS[key];
    if (step) {
      // The first arrow only shows the cursor.
      return this.cursor ? moved(this.cursor, step) : [0, 0];
    }
    const [x, y] = this.cursor ?? [0, 0];
    const { width, height } = this.bench.size();
    const ends: Record<string, Cell | undefined> = {
      Home: [0, y],
      End: [width - 1, y],
      PageUp: [x, 0],
      PageDown: [x, height - 1],
    };
    return ends[key];
  }

  private go(cell: Cell, selects: boolean): void {
    if (selects) {
      this.moveTo(cell, this.anchor ?? this.cursor ?? [0, 0]);
    } else if (this.drawsShape) {
      this.moveTo(cell, this.anchor);
    } else {
      this.moveTo(cell);
    }
  }

  private enter(stack: boolean): void {
    if (this.drawsShape && !this.anchor) {
      this.place(this.cursor ?? [0, 0], this.cursor ?? [0, 0]);
    } else {
      this.use(this.covered(), stack);
      this.place(this.cursor, undefined);
    }
  }
}
