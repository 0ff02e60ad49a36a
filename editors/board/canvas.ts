// Core's picture, with frames over some of its cells, zoom and scrolling.

import { element } from "./dom";
import type { Cell, Picture } from "./generated";
import { cellsOf, holds, type Region } from "./shapes";
import { Sheets } from "./sheets";

type Layer =
  "reach" | "reach-edge" | "changed" | "related" | "selection" | "stroke" | "pointer" | "cursor";

/** A cell's side in pixels, at each step of zoom. */
const SIDES = [12, 16, 20, 26, 32, 40, 52, 64, 80];

function squares(cells: Cell[], unit: number): string {
  return cells.map(([x, y]) => `M${x * unit} ${y * unit}h${unit}v${unit}h-${unit}z`).join("");
}

/** The sides that part these cells from the others. */
function outline(cells: Cell[], unit: number): string {
  const inside = new Set(cells.map(String));
  let path = "";
  for (const [x, y] of cells) {
    for (const step of [-1, 1]) {
      const far = step > 0 ? unit : 0;
      if (!inside.has(String([x + step, y]))) {
        path += `M${x * unit + far} ${y * unit}v${unit}`;
      }
      if (!inside.has(String([x, y + step]))) {
        path += `M${x * unit} ${y * unit + far}h${unit}`;
      }
    }
  }
  return path;
}

export class Canvas {
  readonly node = element("div", {
    id: "board",
    tabIndex: 0,
    role: "application",
    ariaLabel: "Board. Arrow keys move, Enter uses the tool, Delete erases.",
  });
  private readonly styles = new CSSStyleSheet();
  private readonly frames = new Map<Layer, Cell[]>();
  private picture: Picture | null = null;
  private sheets: Sheets | undefined;
  /** With none, the board fits its room. */
  private side: number | undefined;
  private scrolling = 0;

  constructor() {
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, this.styles];
  }

  show(picture: Picture | null, otherwise = "There is no board to show."): void {
    if (picture?.css !== this.picture?.css) {
      this.styles.replaceSync(picture?.css ?? "");
    }
    this.picture = picture;
    if (picture?.svg) {
      this.draw(picture.svg);
    } else {
      this.sheets = undefined;
      this.node.replaceChildren(element("p", { className: "quiet" }, otherwise));
    }
  }

  private get svg(): SVGSVGElement | undefined {
    return this.sheets?.top;
  }

  private draw(source: string): void {
    const [opening = "", ...lines] = source.split("\n").slice(0, -1);
    if (opening !== this.sheets?.opening) {
      this.sheets = new Sheets(opening);
      this.node.replaceChildren(this.sheets.node);
      this.resize();
      this.frames.forEach((cells, layer) => this.frame(layer, cells));
    }
    this.sheets.draw(lines);
  }

  /** Takes the keyboard, and comes into view. */
  focus(): void {
    if (document.activeElement !== this.node) {
      this.node.focus({ preventScroll: true });
      this.node.scrollIntoView({ block: "nearest" });
    }
  }

  /** In or out by some steps; with 0, back to fitting. */
  zoom(steps: number): void {
    const now = (this.svg?.getScreenCTM()?.a ?? 1) * (this.picture?.unit ?? 0);
    const next =
      steps > 0 ? SIDES.find((it) => it > now + 1) : SIDES.findLast((it) => it < now - 1);
    this.side = steps === 0 ? undefined : (next ?? this.side);
    this.resize();
  }

  private resize(): void {
    if (this.sheets && this.picture) {
      const [{ node, top }, { unit }] = [this.sheets, this.picture];
      const { width, height } = top.viewBox.baseVal;
      const set = (name: string, length: number, side: number): void =>
        node.style.setProperty(name, `${(length * side) / unit}px`);
      node.classList.toggle("fitting", !this.side);
      node.style.setProperty("--shape", `${width} / ${height}`);
      // A fitting cell is never too small to make out, and never absurdly large.
      set("--min-width", width, this.side ?? 10);
      set("--min-height", height, this.side ?? 10);
      set("--max-width", width, this.side ?? 56);
    }
  }

  frame(layer: Layer, cells: Cell[]): void {
    this.frames.set(layer, cells);
    const unit = this.picture?.unit ?? 0;
    const shown = cells.filter((it) => this.has(it));
    const path = layer === "reach-edge" ? outline(shown, unit) : squares(shown, unit);
    const old = this.svg?.querySelector(`:scope > .frame.${layer}`);
    if (old?.getAttribute("d") === path) {
      return;
    }
    old?.remove();
    if (path) {
      const frame = document.createElementNS("http://www.w3.org/2000/svg", "path");
      frame.setAttribute("class", `frame ${layer}`);
      frame.setAttribute("d", path);
      if (layer === "reach" || layer === "reach-edge") {
        // Beneath the cursor and the selection.
        this.svg?.prepend(frame);
      } else {
        this.svg?.append(frame);
      }
    }
  }

  /** Shades the cells that a word may reach. Their outline tells them by more than colour. */
  shade(cells: Cell[]): void {
    this.frame("reach-edge", cells);
    this.frame("reach", cells);
  }

  frameRegion(layer: Layer, region: Region | undefined): void {
    this.frame(layer, region ? cellsOf(region) : []);
  }

  /** Scrolls just enough to show the cell and its neighbours. That needs a layout, so it waits for the frame's. */
  follow(cell: Cell): void {
    cancelAnimationFrame(this.scrolling);
    this.scrolling = requestAnimationFrame(() => this.scrollTo(cell));
  }

  private scrollTo([x, y]: Cell): void {
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = this.node;
    const overflows = scrollWidth > clientWidth || scrollHeight > clientHeight;
    const [matrix, unit] = [overflows && this.svg?.getScreenCTM(), this.picture?.unit ?? 0];
    if (matrix) {
      const room = this.node.getBoundingClientRect();
      const start = new DOMPoint((x - 1) * unit, (y - 1) * unit).matrixTransform(matrix);
      const end = new DOMPoint((x + 2) * unit, (y + 2) * unit).matrixTransform(matrix);
      const beyond = (before: number, after: number): number =>
        Math.min(before, 0) || Math.max(after, 0);
      this.node.scrollBy(
        beyond(start.x - room.left, end.x - room.left - clientWidth),
        beyond(start.y - room.top, end.y - room.top - clientHeight),
      );
    }
  }

  has(cell: Cell): boolean {
    return this.picture !== null && holds({ ...this.picture, left: 0, top: 0 }, cell);
  }

  /** The cell under the pointer, which may be off the board. */
  cellAt({ clientX, clientY }: MouseEvent): Cell {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.svg?.getScreenCTM()?.inverse(),
    );
    const unit = this.picture?.unit ?? 1;
    return [Math.floor(x / unit), Math.floor(y / unit)];
  }
}
