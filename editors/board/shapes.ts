// The cells that a tool covers.

import type { Cell, Scene } from "./generated";

/** How a cell with nothing in it is spelled. */
export const EMPTY = ".";

/** How a scene spells a tile that core could not read. */
const UNREAD = 'text:"?"';

export interface Region {
  left: number;
  top: number;
  width: number;
  height: number;
}

export function regionOf([x1, y1]: Cell, [x2, y2]: Cell): Region {
  const [left, top] = [Math.min(x1, x2), Math.min(y1, y2)];
  return { left, top, width: Math.abs(x1 - x2) + 1, height: Math.abs(y1 - y2) + 1 };
}

export function cellsOf({ left, top, width, height }: Region): Cell[] {
  return Array.from({ length: width * height }, (_, at) => [
    left + (at % width),
    top + Math.floor(at / width),
  ]);
}

export function holds({ left, top, width, height }: Region, [x, y]: Cell): boolean {
  return x >= left && y >= top && x < left + width && y < top + height;
}

export function fits(region: Region, board: Pick<Region, "width" | "height">): boolean {
  const { left, top, width, height } = region;
  return left >= 0 && top >= 0 && left + width <= board.width && top + height <= board.height;
}

export function moved([x, y]: Cell, [dx, dy]: Cell): Cell {
  return [x + dx, y + dy];
}

export function movedRegion(region: Region, [dx, dy]: Cell): Region {
  return { ...region, left: region.left + dx, top: region.top + dy };
}

export function line([x1, y1]: Cell, [x2, y2]: Cell): Cell[] {
  const steps = Math.max(Math.abs(x2 - x1), Math.abs(y2 - y1));
  const along = (from: number, to: number, step: number): number =>
    Math.round(from + ((to - from) * step) / (steps || 1));
  return Array.from({ length: steps + 1 }, (_, step) => [along(x1, x2, step), along(y1, y2, step)]);
}

export function outline(from: Cell, to: Cell): Cell[] {
  return cellsOf(regionOf(from, to)).filter(
    ([x, y]) => [from[0], to[0]].includes(x) || [from[1], to[1]].includes(y),
  );
}

/** How the cell is spelled. Nothing off the board. */
export function spelling(scene: Scene, [x, y]: Cell): string | undefined {
  return x >= 0 && x < scene.width ? scene.cells[y * scene.width + x] : undefined;
}

/** What could not be read cannot be written back, so it must not be covered or cut. */
export function refuseUnread(scene: Scene, cells: Cell[]): void {
  if (cells.some((it) => spelling(scene, it)?.includes(UNREAD))) {
    throw new Error("A tile there could not be read, and would be lost. Mend or erase it first.");
  }
}

/** The cells like this one that can be reached from it. */
export function flood(scene: Scene, start: Cell): Cell[] {
  const found = new Map([[String(start), start]]);
  for (const [x, y] of found.values()) {
    const around: Cell[] = [
      [x + 1, y],
      [x - 1, y],
      [x, y + 1],
      [x, y - 1],
    ];
    around
      .filter((it) => spelling(scene, it) === spelling(scene, start))
      .forEach((it) => found.set(String(it), it));
  }
  return [...found.values()];
}
