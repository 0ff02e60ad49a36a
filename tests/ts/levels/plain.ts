// The plain model that open levels are held against: a grid of names, and two stacks.

import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";

import type { Change, Target } from "../../../editors/board/generated";
import type { Connection } from "../../../editors/vscode/src/model/connection";

export interface Plain {
  rows: string[][];
  solution: string | null;
}

export const START = "dialect: game\nBABA IS YOU .\nbaba . . wall\n. . rock .\n";

/** A linear congruential generator, with the constants of Numerical Recipes. */
export class Random {
  constructor(private state: number) {}

  below(limit: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * limit);
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)] as T;
  }
}

export async function look(server: Connection, target: Target): Promise<Plain> {
  const scene = await server.request("preview", target, {});
  assert.ok(scene);
  const rows = Array.from({ length: scene.height }, (_, y) =>
    scene.cells.slice(y * scene.width, (y + 1) * scene.width).map((cell) => cell || "."),
  );
  return { rows, solution: scene.solution };
}

/** A change that makes a difference, and the level that it must leave. */
export function randomEdit(random: Random, before: Plain): [Change, Plain] {
  const after = structuredClone(before);
  const y = random.below(after.rows.length);
  const row = after.rows[y] ?? [];
  const x = random.below(row.length);
  const kind = random.below(10);
  if (kind === 0) {
    const empty = row.map(() => ".");
    after.rows.splice(y, 0, empty);
    return [{ kind: "line", cell: [x, y], change: "insertRowAbove" }, after];
  }
  if (kind === 1) {
    const moves = random.pick(["R", "RD", "DDL"].filter((it) => it !== before.solution));
    after.solution = moves;
    return [{ kind: "solution", moves }, after];
  }
  const tile = random.pick([".", "wall", "rock", "flag", "key"].filter((it) => it !== row[x]));
  row[x] = tile;
  return [{ kind: "place", cells: [[[x, y], tile]] }, after];
}

/** All that either side changed, or undefined where they cannot both have their way. */
export function merge<T>(base: T, mine: T, theirs: T): T | undefined {
  if (isDeepStrictEqual(mine, base) || isDeepStrictEqual(mine, theirs)) {
    return theirs;
  }
  if (isDeepStrictEqual(theirs, base)) {
    return mine;
  }
  if (!Array.isArray(base) || !Array.isArray(mine) || !Array.isArray(theirs)) {
    return undefined;
  }
  if (mine.length !== base.length || theirs.length !== base.length) {
    return undefined;
  }
  const parts = base.map((part, at) => merge(part, mine[at], theirs[at]));
  return parts.includes(undefined) ? undefined : (parts as T);
}

export class Stacks<T> {
  private readonly past: T[] = [];
  private future: T[] = [];

  constructor(public current: T) {}

  push(next: T): void {
    this.past.push(this.current);
    this.future = [];
    this.current = next;
  }

  undo(): void {
    if (this.past.length > 0) {
      this.future.push(this.current);
      this.current = this.past.pop() as T;
    }
  }

  redo(): void {
    if (this.future.length > 0) {
      this.past.push(this.current);
      this.current = this.future.pop() as T;
    }
  }
}

/** Takes random actions, checks after each, and names them all when one fails. */
export async function walk<Action extends string>(
  seed: number,
  random: Random,
  actions: readonly Action[],
  subject: Record<Action | "check", () => Promise<void>>,
): Promise<void> {
  const taken: Action[] = [];
  try {
    while (taken.length < 40) {
      const action = random.pick(actions);
      taken.push(action);
      await subject[action]();
      await subject.check();
    }
  } catch (cause) {
    throw new Error(`seed ${seed}, after ${taken.join(", ")}`, { cause });
  }
}
