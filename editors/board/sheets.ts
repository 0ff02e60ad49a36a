// Core's picture as a pile of transparent sheets. A browser lays out and paints a whole SVG for any
// change in it, so a change to one cell then costs one sheet.

import { element, parseSvg } from "./dom";

/** A sheet starts with so many elements, or more where that would make too many sheets. */
const SHEET = 48;
const MOST_SHEETS = 32;

/** For each line, where it was among the old ones, if it was there. No old line serves twice. */
function match(old: string[], lines: string[]): (number | undefined)[] {
  // Most changes leave a long start as it was, and comparing is quicker than hashing.
  let same = 0;
  while (same < lines.length && lines[same] === old[same]) {
    same++;
  }
  const places = new Map<string, number[]>();
  for (let at = old.length - 1; at >= same; at--) {
    const line = old[at] ?? "";
    void (places.get(line)?.push(at) ?? places.set(line, [at]));
  }
  return lines.map((it, at) => (at < same ? at : places.get(it)?.pop()));
}

export class Sheets {
  /** The top sheet, which has nothing of the picture. */
  readonly top: SVGSVGElement;
  readonly node: HTMLElement;
  private lines: string[] = [];
  /** The element of each line. */
  private parts: Element[] = [];

  /** `opening` is the first line of every picture that is to be drawn here. */
  constructor(readonly opening: string) {
    this.top = parseSvg(`${opening}</svg>`);
    this.top.removeAttribute("role");
    this.node = element("div", { className: "sheets" }, this.top);
  }

  /** Each line is one element, so only the lines that are new need parsing and painting. */
  draw(lines: string[]): void {
    const old = this.parts;
    const kept = match(this.lines, lines);
    const scrap = this.top.cloneNode() as SVGSVGElement;
    scrap.innerHTML = lines.filter((_, at) => kept[at] === undefined).join("");
    const fresh = [...scrap.children].reverse();
    const stays = new Set(kept);
    old.forEach((it, at) => stays.has(at) || it.remove());
    [this.lines, this.parts] = [lines, kept.flatMap((it) => old[it ?? -1] ?? fresh.pop() ?? [])];
    const size = Math.max(SHEET, Math.ceil(lines.length / MOST_SHEETS));
    if (
      !this.arrange(kept) ||
      [...this.node.children].some((it) => it.childElementCount > 4 * size)
    ) {
      this.deal(size);
    }
  }

  /**
   * Puts each part after the one before; those whose old places still ascend need not move.
   * Answers false if the first has no place.
   */
  private arrange(kept: (number | undefined)[]): boolean {
    if (kept[0] === undefined) {
      return false;
    }
    let last = -1;
    this.parts.forEach((part, at) => {
      const was = kept[at] ?? -1;
      if (was > last) {
        last = was;
      } else {
        this.parts[at - 1]?.after(part);
      }
    });
    return true;
  }

  private deal(size: number): void {
    const { parts } = this;
    const sheets = Array.from({ length: Math.ceil(parts.length / size) }, (_, at) => {
      const sheet = this.top.cloneNode() as SVGSVGElement;
      sheet.append(...parts.slice(at * size, (at + 1) * size));
      return sheet;
    });
    this.node.replaceChildren(...sheets, this.top);
  }
}
