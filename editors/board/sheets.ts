// Core's picture as a pile of transparent sheets. A browser lays out and paints a whole SVG for any
// change in it, so a change to one cell then costs one sheet.

import { element, parseSvg } from "./dom";

/** A sheet starts with so many elements, or more where that would make too many sheets. */
const SHEET = 48;
const MOST_SHEETS = 32;

export class Sheets {
  /** The top sheet, which has nothing of the picture. */
  readonly top: SVGSVGElement;
  readonly node: HTMLElement;
  /** The elements of each line of the picture. */
  private parts = new Map<string, Element[]>();

  /** `opening` is the first line of every picture that is to be drawn here. */
  constructor(readonly opening: string) {
    this.top = parseSvg(`${opening}</svg>`);
    this.top.removeAttribute("role");
    this.node = element("div", { className: "sheets" }, this.top);
  }

  /** Each line is one element, so only the lines that are new need parsing and painting. */
  draw(lines: string[]): void {
    const kept = lines.map((it) => this.parts.get(it)?.pop());
    const scrap = this.top.cloneNode() as SVGSVGElement;
    scrap.innerHTML = lines.filter((_, at) => !kept[at]).join("");
    const fresh = [...scrap.children].reverse();
    this.parts.forEach((stale) => stale.forEach((it) => it.remove()));
    const parts = kept.flatMap((it) => it ?? fresh.pop() ?? []);
    this.parts = new Map();
    parts.forEach((part, at) => {
      const line = lines[at] ?? "";
      void (this.parts.get(line)?.unshift(part) ?? this.parts.set(line, [part]));
    });
    const size = Math.max(SHEET, Math.ceil(parts.length / MOST_SHEETS));
    if (
      !this.arrange(parts) ||
      [...this.node.children].some((it) => it.children.length > 4 * size)
    ) {
      this.deal(parts, size);
    }
  }

  /** Puts each part after the one before. Answers false if the first has no place. */
  private arrange(parts: Element[]): boolean {
    let before = parts[0];
    if (!before?.isConnected) {
      return false;
    }
    for (const part of parts.slice(1)) {
      const follows =
        before.nextElementSibling === part ||
        (part.isConnected &&
          before.compareDocumentPosition(part) & Node.DOCUMENT_POSITION_FOLLOWING);
      if (!follows) {
        before.after(part);
      }
      before = part;
    }
    return true;
  }

  private deal(parts: Element[], size: number): void {
    const sheets = Array.from({ length: Math.ceil(parts.length / size) }, (_, at) => {
      const sheet = this.top.cloneNode() as SVGSVGElement;
      sheet.append(...parts.slice(at * size, (at + 1) * size));
      return sheet;
    });
    this.node.replaceChildren(...sheets, this.top);
  }
}
