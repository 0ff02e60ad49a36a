// A floating selection on a level that is changed from elsewhere, as a file on disk can be.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Floating } from "../../board/floating";
import type { Scene } from "../../board/generated";

/** A board of one row. */
function board(row: string): Scene {
  const cells = row.split(" ");
  return { width: cells.length, height: 1, cells, landmarks: [] as Scene["landmarks"] } as Scene;
}

function moveRight(floating: Floating, row: string): string {
  const change = floating.move(board(row), [1, 0]);
  assert.equal(change?.kind, "place");
  const after = board(row);
  for (const [[column], tile] of change.cells) {
    after.cells[column] = tile;
  }
  floating.arrive(after);
  return after.cells.join(" ");
}

function wallOverRock(): Floating {
  const floating = new Floating({ left: 0, top: 0, width: 1, height: 1 });
  assert.equal(moveRight(floating, "wall rock . ."), ". wall . .");
  assert.equal(floating.covered, 1);
  return floating;
}

test("what appears around a floating selection stays, and is passed over too", () => {
  const floating = wallOverRock();
  assert.equal(moveRight(floating, "flag wall key ."), "flag rock wall .");
  assert.equal(moveRight(floating, "flag rock wall ."), "flag rock key wall");
});

test("a selection whose own cells have changed brings nothing old back", () => {
  assert.equal(moveRight(wallOverRock(), ". keke . ."), ". . keke .");
  assert.equal(moveRight(wallOverRock(), ". wall . . ."), ". . wall . .");
});

test("a move that the level refuses leaves the selection where it was", () => {
  const floating = wallOverRock();
  floating.move(board(". wall . ."), [1, 0]);
  assert.equal(floating.follow(board(". wall . .")).region.left, 1);
  assert.equal(moveRight(floating, ". wall . ."), ". rock wall .");
});
