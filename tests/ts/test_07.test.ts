// Module 7: resolving rules.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { type Baba, newBaba, stopServer } from "./harness";

after(stopServer);

/** Places a sentence from the left end of a row, and gives its first word. */
function write(level: Baba, row: number, sentence: string) {
  const [first] = sentence.split(" ").map((word, column) => level.place(word, column, row));
  assert.ok(first);
  return first;
}

test("test_07_not_overrides", async () => {
  const level = newBaba(4, 5);
  write(level, 0, "BABA IS YOU");
  const baba = level.place("baba", 0, 4);
  assert.equal(await level.hasProperty(baba, "YOU"), true);

  write(level, 2, "BABA IS NOT YOU");
  assert.deepEqual(await level.rules(), ["BABA IS NOT YOU", "BABA IS YOU", "TEXT IS PUSH"]);
  assert.deepEqual(await level.activeRules(), ["BABA IS NOT YOU", "TEXT IS PUSH"]);
  assert.equal(await level.hasProperty(baba, "YOU"), false);
});

test("test_07_x_is_x_blocks_conversion", async () => {
  const level = newBaba(3, 5);
  write(level, 0, "BABA IS BABA");
  write(level, 2, "BABA IS ROCK");
  write(level, 4, "ROCK IS BABA");
  assert.deepEqual(await level.rules(), [
    "BABA IS BABA",
    "BABA IS ROCK",
    "ROCK IS BABA",
    "TEXT IS PUSH",
  ]);
  assert.deepEqual(await level.activeRules(), ["BABA IS BABA", "ROCK IS BABA", "TEXT IS PUSH"]);
});

test("test_07_x_is_not_x_deletes_and_unlocks", async () => {
  const level = newBaba(4, 5);
  write(level, 0, "BABA IS NOT BABA");
  write(level, 2, "BABA IS BABA");
  write(level, 4, "BABA IS ROCK");
  assert.deepEqual(await level.rules(), [
    "BABA IS BABA",
    "BABA IS NOT BABA",
    "BABA IS ROCK",
    "TEXT IS PUSH",
  ]);
  const active = await level.activeRules();
  assert.ok(active.includes("BABA IS ROCK"));
  assert.ok(!active.includes("BABA IS BABA"));
});

test("test_07_text_is_not_push", async () => {
  const level = newBaba(4, 3);
  const rockText = level.place("text:ROCK", 0, 2);
  const rock = level.place("rock", 3, 2);
  assert.deepEqual(await level.activeRules(), ["TEXT IS PUSH"]);
  assert.equal(await level.hasProperty(rockText, "PUSH"), true);
  assert.equal(await level.hasProperty(rock, "PUSH"), false);

  const textText = write(level, 0, "TEXT IS NOT PUSH");
  assert.deepEqual(await level.rules(), ["TEXT IS NOT PUSH", "TEXT IS PUSH"]);
  assert.deepEqual(await level.activeRules(), ["TEXT IS NOT PUSH"]);
  assert.equal(await level.hasProperty(rockText, "PUSH"), false);
  assert.equal(await level.hasProperty(textText, "PUSH"), false);
});

test("test_07_leading_not_breaks_sentence", async () => {
  const level = newBaba(4, 2);
  write(level, 0, "NOT BABA IS YOU");
  const baba = level.place("baba", 0, 1);
  assert.deepEqual(await level.rules(), ["TEXT IS PUSH"]);
  assert.deepEqual(await level.activeRules(), ["TEXT IS PUSH"]);
  assert.equal(await level.hasProperty(baba, "YOU"), false);
});
