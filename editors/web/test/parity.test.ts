// The WebAssembly build answers as the binary does.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

import type { Replay } from "../../board/generated";
import type { Finding } from "../src/generated";
import { corpus, load, skip } from "./corpus";
import { binary, startCore } from "./site";

const FOLDERS = ["auto", "keke", "more-packs", "packs"];
const WALKS = [
  "RRDDLLUU",
  "DDDRRRRRUULSDDLLLLUUUURRDSRRRRDDLU",
  "UUULLLLDRSRRRRRRRDDDDDLLUULLLUURDRDRD",
];

type Named = { path: string; id: string | null };

function babalint<T>(...args: string[]): T {
  const options = { cwd: corpus, encoding: "utf8", maxBuffer: 1 << 28 } as const;
  return JSON.parse(spawnSync(binary, [...args, "--format", "json"], options).stdout) as T;
}

test("every finding of the corpus is the same", { skip }, async () => {
  const core = await startCore();
  const files = load(core, FOLDERS).filter((it) => /\.(l|json|txt)$/.test(it));
  const line = ({ path, id }: Named, { code, severity, message }: Finding) =>
    [path, id, code, severity, message].join(" | ");
  const here = files
    .flatMap((it) => core.list(it))
    .filter((it) => it.isLevel || it.path.endsWith("world_data.txt"));
  const there = babalint<{ diagnostics: (Named & Finding)[] }>(
    "check",
    ...FOLDERS,
    "--min-level",
    "info",
  ).diagnostics;
  assert.ok(there.length > 200);
  assert.deepEqual(
    here.flatMap((level) => level.findings.map((it) => line(level, it))).sort(),
    there.map((it) => line(it, it)).sort(),
  );
});

test("every replay of the corpus is the same", { skip }, async () => {
  const core = await startCore();
  load(core, FOLDERS);
  for (const moves of WALKS) {
    const { levels } = babalint<{ levels: (Named & Replay)[] }>(
      "replay",
      ...FOLDERS,
      "--moves",
      moves,
    );
    assert.ok(levels.length > 500);
    for (const { path, id, ...expected } of levels) {
      const level = id === null ? 0 : core.list(path).findIndex((it) => it.id === id);
      assert.deepEqual(core.ask("replay", { path, level }, { moves }), expected, `${path} ${id}`);
    }
  }
});
