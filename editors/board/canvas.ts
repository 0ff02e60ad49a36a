// Core's picture, with frames over some of its cells, zoom and scrolling.

import { element, parseSvg } from "./dom";
import type { Cell, Picture } from "./generated";
import { cellsOf, holds, type Region } from "./shapes";

type Layer = "changed" | "related" | "selection" | "stroke" | "pointer" | "cursor";

/** A cell's side in pixels, at each step of zoom. */
const SIDES = [12, 16, 20, 26, 32, 40, 52, 64, 80];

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
  private svg: SVGSVGElement | undefined;
  /** The SVG's first line, and the element of each other. */
  private opening = "";
  private parts = new Map<string, Element[]>();
  /** With none, the board fits its room. */
  private side: number | undefined;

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
      [this.svg, this.opening] = [undefined, ""];
      this.node.replaceChildren(element("p", { className: "quiet" }, otherwise));
    }
  }

  /** Each line of the SVG is one element, so only the lines that are new need parsing and painting. */
  private draw(source: string): void {
    const [opening = "", ...lines] = source.split("\n").slice(0, -1);
    if (!this.svg || opening !== this.opening) {
      [this.svg, this.opening, this.parts] = [
        parseSvg(`${opening}</svg>`),
        opening,
        new Map<string, Element[]>(),
      ];
      this.svg.append(document.createElementNS("http://www.w3.org/2000/svg", "g"));
      this.node.replaceChildren(this.svg);
      this.resize();
      this.frames.forEach((cells, layer) => this.frame(layer, cells));
    }
    const kept = lines.map((it) => this.parts.get(it)?.shift());
    const fresh = [
      ...parseSvg(`${opening}${lines.filter((_, at) => !kept[at]).join("")}</svg>`).children,
    ];
    this.parts.forEach((stale) => stale.forEach((it) => it.remove()));
    this.parts = new Map();
    const group = this.svg.firstElementChild;
    let next = group?.firstElementChild ?? null;
    lines.forEach((text, at) => {
      const part = kept[at] ?? fresh.shift();
      if (part) {
        this.parts.set(text, [...(this.parts.get(text) ?? []), part]);
        next = part === next ? next.nextElementSibling : (group?.insertBefore(part, next), next);
      }
    });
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
    if (this.svg && this.picture) {
      const { width, height } = this.svg.viewBox.baseVal;
      const pixels = (length: number, side: number): string =>
        `${(length * side) / (this.picture?.unit ?? 1)}px`;
      this.svg.classList.toggle("fitting", !this.side);
      // A fitting cell is never too small to make out, and never absurdly large.
      this.svg.style.minWidth = pixels(width, this.side ?? 10);
      this.svg.style.minHeight = pixels(height, this.side ?? 10);
      this.svg.style.maxWidth = pixels(width, this.side ?? 56);
    }
  }

  frame(layer: Layer, cells: Cell[]): void {
    this.frames.set(layer, cells);
    this.svg?.querySelector(`:scope > .frame.${layer}`)?.remove();
    const unit = this.picture?.unit ?? 0;
    const squares = cells
      .filter((it) => this.has(it))
      .map(([x, y]) => `M${x * unit} ${y * unit}h${unit}v${unit}h-${unit}z`);
    if (squares.length > 0) {
      const frame = document.createElementNS("http://www.w3.org/2000/svg", "path");
      frame.setAttribute("class", `frame ${layer}`);
      frame.setAttribute("d", squares.join(""));
      this.svg?.append(frame);
    }
  }

  frameRegion(layer: Layer, region: Region | undefined): void {
    this.frame(layer, region ? cellsOf(region) : []);
  }

  /** Scrolls just enough to show the cell and its neighbours. */
  follow([x, y]: Cell): void {
    const [matrix, unit] = [this.svg?.getScreenCTM(), this.picture?.unit ?? 0];
    if (matrix) {
      const room = this.node.getBoundingClientRect();
      const start = new DOMPoint((x - 1) * unit, (y - 1) * unit).matrixTransform(matrix);
      const end = new DOMPoint((x + 2) * unit, (y + 2) * unit).matrixTransform(matrix);
      const beyond = (before: number, after: number): number =>
        Math.min(before, 0) || Math.max(after, 0);
      this.node.scrollBy(
        beyond(start.x - room.left, end.x - room.left - this.node.clientWidth),
        beyond(start.y - room.top, end.y - room.top - this.node.clientHeight),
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
