// A selection that has been moved or pasted, and is not yet put down.
//
// Each move is a change of the level like any other, so what is saved is always what is shown. Only
// the memory of what lies under the selection is kept here.

import type { Cell, Change, Scene } from "./generated";
import {
  cellsOf,
  EMPTY,
  fits,
  holds,
  moved,
  movedRegion,
  refuseUnread,
  type Region,
  spelling,
} from "./shapes";

/** Where the selection lies, and how. */
interface Placement {
  region: Region;
  /** The cells that move with it. Through any other, the board shows. */
  carried: { cell: Cell; tile: string; under: string }[];
  /** The cells whose icons, paths and gates move with it. */
  landmarks: Cell[];
}

/** A placement, with the board that it made. */
interface Stop extends Placement {
  scene: Pick<Scene, "width" | "height" | "cells" | "landmarks">;
}

function isSameSize(stop: Stop, scene: Scene): boolean {
  return stop.scene.width === scene.width && stop.scene.height === scene.height;
}

function isSameBoard(stop: Stop, scene: Scene): boolean {
  const places = ({ landmarks }: Stop["scene"]): string => String(landmarks.map((it) => it.cell));
  return (
    isSameSize(stop, scene) &&
    stop.scene.cells.every((it, at) => it === scene.cells[at]) &&
    places(stop.scene) === places(scene)
  );
}

function uncovering({ carried }: Placement): [Cell, string][] {
  return carried.map(({ cell, under }) => [cell, under]);
}

function covering({ carried }: Placement): [Cell, string][] {
  return carried.map(({ cell, tile }) => [cell, tile]);
}

export class Floating {
  /** Everywhere that it has been, so that it is found again after an undo or a redo. */
  private readonly stops: Stop[] = [];
  private current: Stop | undefined;
  /** Where the change that was last made up puts it, if the level takes that change. */
  private next: Placement | undefined;

  constructor(private readonly start: Region) {}

  get region(): Region {
    return this.current?.region ?? this.start;
  }

  /** How many cells would lose what they had, if it were put down here. */
  get covered(): number {
    const carried = this.current?.carried ?? [];
    return carried.filter(({ tile, under }) => under !== EMPTY && under !== tile).length;
  }

  /** Finds the selection on this board, whatever has happened to the level since the last. */
  follow(scene: Scene): Placement {
    if (this.current && isSameBoard(this.current, scene)) {
      return this.current;
    }
    const earlier = this.stops.findLast((it) => isSameBoard(it, scene));
    if (earlier) {
      this.current = earlier;
      return earlier;
    }
    if (this.current && this.isUndisturbed(this.current, scene)) {
      return this.stopAt(this.current, scene);
    }
    return this.stopAt(this.lifted(scene), scene);
  }

  /** Nothing if the selection would leave the board. */
  move(scene: Scene, step: Cell): Change | undefined {
    const from = this.follow(scene);
    const region = movedRegion(from.region, step);
    if (!fits(region, scene)) {
      return undefined;
    }
    const uncovered = new Map(from.carried.map(({ cell, under }) => [String(cell), under]));
    const carried = from.carried.map(({ cell: old, tile }) => {
      const cell = moved(old, step);
      return { cell, tile, under: uncovered.get(String(cell)) ?? spelling(scene, cell) ?? EMPTY };
    });
    refuseUnread(
      scene,
      carried.map((it) => it.cell),
    );
    this.next = { region, carried, landmarks: from.landmarks.map((it) => moved(it, step)) };
    return {
      kind: "place",
      cells: [...uncovering(from), ...covering(this.next)],
      carried: from.landmarks.map((it) => [it, moved(it, step)]),
    };
  }

  /** `tiles` has one for each cell of the region, row by row. */
  paste(scene: Scene, tiles: string[]): Change {
    const { region } = this;
    if (!fits(region, scene)) {
      throw new Error(
        `There is no room for ${region.width}×${region.height} cells there. Nothing was pasted, and they are still on the clipboard.`,
      );
    }
    refuseUnread(scene, cellsOf(region));
    const carried = cellsOf(region).map((cell, at) => ({
      cell,
      tile: tiles[at] ?? EMPTY,
      under: spelling(scene, cell) ?? EMPTY,
    }));
    this.next = { region, carried, landmarks: [] };
    return { kind: "place", cells: covering(this.next) };
  }

  turn(scene: Scene): Change {
    this.next = this.follow(scene);
    return { kind: "turn", cells: this.next.carried.map((it) => it.cell) };
  }

  /** Takes the selection off the board, and leaves what was under it. */
  remove(scene: Scene): Change {
    const placement = this.follow(scene);
    const carried = placement.landmarks.map((it): [Cell, null] => [it, null]);
    return { kind: "place", cells: uncovering(placement), carried };
  }

  /** The level took the change from `move`, `paste` or `turn`, and this is what it came to. */
  arrive(scene: Scene): void {
    if (this.next) {
      this.stopAt(this.next, scene);
      this.next = undefined;
    }
  }

  /** Whether the level has changed only around the selection. */
  private isUndisturbed(stop: Stop, scene: Scene): boolean {
    return (
      isSameSize(stop, scene) &&
      stop.scene.landmarks.length === scene.landmarks.length &&
      stop.carried.every(({ cell, tile }) => spelling(scene, cell) === tile)
    );
  }

  /** Empty cells stay behind, so that they erase nothing. */
  private lifted(scene: Scene): Placement {
    const carried = cellsOf(this.region)
      .map((cell) => ({ cell, tile: spelling(scene, cell) ?? EMPTY, under: EMPTY }))
      .filter((it) => it.tile !== EMPTY);
    const landmarks = scene.landmarks.map((it) => it.cell).filter((it) => holds(this.region, it));
    return { region: this.region, carried, landmarks };
  }

  private stopAt(placement: Placement, scene: Scene): Stop {
    const { width, height, cells, landmarks } = scene;
    const carried = placement.carried.map((it) => ({
      ...it,
      tile: spelling(scene, it.cell) ?? EMPTY,
    }));
    this.current = { ...placement, carried, scene: { width, height, cells, landmarks } };
    this.stops.push(this.current);
    return this.current;
  }
}
