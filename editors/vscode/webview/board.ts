import type { Cell, Picture } from "../src/protocol";
import { byId, element, parseSvg } from "./dom";

type Layer = "related" | "stroke" | "pointer" | "cursor";

/** The server's picture, with frames over some of its cells. */
export class Board {
  readonly node = byId("board");
  private readonly styles = new CSSStyleSheet();
  private readonly frames = new Map<Layer, Cell[]>();
  private picture: Picture | null = null;
  private svg: SVGSVGElement | undefined;

  constructor() {
    document.adoptedStyleSheets = [this.styles];
  }

  show(picture: Picture | null): void {
    this.picture = picture;
    this.styles.replaceSync(picture?.css ?? "");
    this.svg = picture?.svg ? parseSvg(picture.svg) : undefined;
    this.node.replaceChildren(this.svg ?? element("p", "quiet", "There is no board to show."));
    if (picture && this.svg) {
      // A cell is never too small to read, and never absurdly large.
      this.svg.style.minWidth = `${picture.width * 16}px`;
      this.svg.style.minHeight = `${picture.height * 16}px`;
      this.svg.style.maxWidth = `${picture.width * 64 + 40}px`;
    }
    this.frames.forEach((cells, layer) => this.frame(layer, cells));
  }

  frame(layer: Layer, cells: Cell[]): void {
    this.frames.set(layer, cells);
    this.svg?.querySelectorAll(`.frame.${layer}`).forEach((old) => old.remove());
    const unit = this.picture?.unit ?? 0;
    for (const [column, row] of cells.filter((cell) => this.has(cell))) {
      const frame = document.createElementNS("http://www.w3.org/2000/svg", "rect");
      const attributes = {
        class: `frame ${layer}`,
        x: column * unit,
        y: row * unit,
        width: unit,
        height: unit,
        rx: 4,
      };
      Object.entries(attributes).forEach(([name, value]) =>
        frame.setAttribute(name, String(value)),
      );
      this.svg?.append(frame);
    }
  }

  has([column, row]: Cell): boolean {
    return (
      this.picture !== null &&
      column >= 0 &&
      row >= 0 &&
      column < this.picture.width &&
      row < this.picture.height
    );
  }

  cellAt({ clientX, clientY }: MouseEvent): Cell | undefined {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.svg?.getScreenCTM()?.inverse(),
    );
    const unit = this.picture?.unit ?? 1;
    const cell: Cell = [Math.floor(x / unit), Math.floor(y / unit)];
    return this.has(cell) ? cell : undefined;
  }
}
