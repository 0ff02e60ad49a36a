// The tools that change the board, by pointer and by keyboard.

import type { Canvas } from "./canvas";
import { button, toolbar } from "./dom";
import type { Cell, Change, Scene } from "./generated";
import type { Palette } from "./palette";
import { cellsOf, flood, holds, line, outline, type Region, regionOf, spelling } from "./shapes";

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

const STEPS: Record<string, Cell | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export interface Bench {
  /** Runs in turn, on the level as every earlier change has left it. */
  edit(make: (scene: Scene) => Change | undefined): void;
  /** The cursor has been moved. */
  moved(cell: Cell): void;
  size(): Region;
}

export class Builder {
  private readonly buttons = (Object.keys(TOOLS) as Tool[]).map((name) =>
    button(
      name,
      `${TOOLS[name][0].toUpperCase()}: ${TOOLS[name][1]}`,
      () => (this.choose(name), this.canvas.node.focus()),
    ),
  );
  readonly node = toolbar(
    "Tools",
    ...this.buttons,
    button(
      "Turn",
      "R: turn the object under the cursor",
      () => (this.turn(), this.canvas.node.focus()),
    ),
  );
  cursor: Cell | undefined;
  private tool: Tool = "Select";
  /** The other corner of the selection, or the start of a line or rectangle. */
  private anchor: Cell | undefined;
  /** The cells dragged over since the button went down, and whether they carry the selection. */
  private drag: { path: Cell[]; carries: boolean } | undefined;
  /** Rows of cells, as they are spelled. It is filled in when its turn comes. */
  private clipboard: string[][] = [];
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

  /** A tile has been chosen, so a tool that paints is wanted; a selection stays, to be filled. */
  takeBrush(): void {
    this.picking = undefined;
    if (["Erase", "Pick"].includes(this.tool) || (this.tool === "Select" && !this.anchor)) {
      this.choose("Pencil");
    }
  }

  place(cursor: Cell | undefined, anchor: Cell | undefined): void {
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
    const brush = tool === "Erase" ? { tile: "." } : (this.picking ?? { tile: this.palette.brush });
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
    const cells = cellsOf(this.region);
    this.bench.edit(() => ({ kind: "turn", cells }));
  }

  private shift(region: Region, [dx, dy]: Cell): void {
    const [cursor, anchor]: [Cell, Cell | undefined] = [this.cursor ?? [0, 0], this.anchor];
    const moved = ([x, y]: Cell): Cell => [x + dx, y + dy];
    if (cellsOf(region).every((it) => holds(this.bench.size(), moved(it)))) {
      this.bench.edit((scene) => {
        const emptied = cellsOf(region).map((it): [Cell, string] => [it, "."]);
        const filled = cellsOf(region).map((it): [Cell, string] => [
          moved(it),
          spelling(scene, it) ?? ".",
        ]);
        return { kind: "place", cells: [...emptied, ...filled] };
      });
      this.moveTo(moved(cursor), anchor && moved(anchor));
    }
  }

  private copy(): void {
    const { left, top, width, height } = this.region;
    this.bench.edit((scene) => {
      this.clipboard = Array.from({ length: height }, (_, y) =>
        Array.from({ length: width }, (_, x) => spelling(scene, [left + x, top + y]) ?? "."),
      );
      return undefined;
    });
  }

  private paste(): void {
    const { left, top } = this.region;
    this.bench.edit(() => ({
      kind: "place",
      cells: this.clipboard.flatMap((row, y) =>
        row.map((tile, x): [Cell, string] => [[left + x, top + y], tile]),
      ),
    }));
  }

  pointerDown(cell: Cell): void {
    const carries = this.tool === "Select" && this.anchor !== undefined && holds(this.region, cell);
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

  pointerUp(stack: boolean): void {
    const { path = [], carries = false } = this.drag ?? {};
    const [first, last] = [path[0], path.at(-1)];
    this.drag = undefined;
    this.canvas.frame("stroke", []);
    if (!first || !last) {
      return;
    } else if (carries && path.length > 1) {
      this.shift(this.region, [last[0] - first[0], last[1] - first[1]]);
    } else if (carries) {
      this.moveTo(first);
    } else if (this.tool !== "Select") {
      this.use(this.drawsShape ? this.covered() : path, stack);
      this.place(this.cursor, undefined);
    }
  }

  /** Whether the key means anything here. */
  press({ key, shiftKey, altKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
    const [step, cursor]: [Cell | undefined, Cell] = [STEPS[key], this.cursor ?? [0, 0]];
    const { width, height } = this.bench.size();
    const tool = (Object.keys(TOOLS) as Tool[]).find(
      (name) => TOOLS[name][0] === key.toLowerCase(),
    );
    const cells = cellsOf(this.region);
    const erase = (): void =>
      this.bench.edit(() => ({ kind: "paint", cells, tile: ".", stack: false }));
    const withControl: Record<string, (() => void) | undefined> = {
      a: () => (this.choose("Select"), this.moveTo([width - 1, height - 1], [0, 0])),
      c: () => this.copy(),
      x: () => (this.copy(), erase()),
      v: () => this.paste(),
    };
    const go = (cell: Cell): void =>
      this.moveTo(
        cell,
        shiftKey ? (this.anchor ?? cursor) : this.drawsShape ? this.anchor : undefined,
      );
    const plain: Record<string, (() => void) | undefined> = {
      Enter: () => this.enter(shiftKey),
      " ": () => this.enter(shiftKey),
      Delete: erase,
      Backspace: erase,
      Escape: () => (this.anchor ? this.place(this.cursor, undefined) : this.choose("Select")),
      Home: () => go([0, cursor[1]]),
      End: () => go([width - 1, cursor[1]]),
      PageUp: () => go([cursor[0], 0]),
      PageDown: () => go([cursor[0], height - 1]),
      r: () => this.turn(),
      "[": () => this.palette.step(-1),
      "]": () => this.palette.step(1),
    };
    const arrow =
      step &&
      (() =>
        altKey
          ? this.shift(this.region, step)
          : go(this.cursor ? [cursor[0] + step[0], cursor[1] + step[1]] : cursor));
    const action =
      ctrlKey || metaKey
        ? withControl[key.toLowerCase()]
        : (arrow ?? (altKey ? undefined : (plain[key] ?? (tool && (() => this.choose(tool))))));
    action?.();
    return action !== undefined;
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
