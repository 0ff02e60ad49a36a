// The page's size, how soon the board shows a change, and the search's rate beside the binary's.

import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import * as path from "node:path";
import { gzipSync } from "node:zlib";

import type { Page } from "playwright-core";

import { corpus, load, skip } from "./corpus";
import { binary, cell, dist, Site, startCore, upload } from "./site";

const LEVELS = 12;
/** How many inputs of each kind are timed on each level, from the first. */
const INPUTS = 30;
const STATES = 20_000;

function row(work: string, measured: string): void {
  console.log(`| ${work} | ${measured} |`);
}

function percentile(values: number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(((values.length - 1) * percent) / 100)] ?? NaN;
}

/** From each input until the frame with the changed board has been laid out and painted. */
const STOPWATCH = `{
  let start;
  window.times = [];
  for (const input of ["keydown", "pointerup"]) addEventListener(input, () => (start = performance.now()), true);
  new MutationObserver(() => {
    const from = start;
    start = undefined;
    if (from !== undefined) {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => times.push(performance.now() - from);
      requestAnimationFrame(() => port2.postMessage(0));
    }
  }).observe(document.querySelector(".babalint:has(#board)"), { subtree: true, childList: true });
}`;

async function time(
  page: Page,
  times: number[],
  act: (at: number) => Promise<void>,
): Promise<void> {
  await page.evaluate("times.length = 0");
  for (let at = 0; at < INPUTS; at++) {
    await act(at);
    await page.waitForTimeout(40);
  }
  times.push(...(await page.evaluate<number[]>("times")));
}

async function editing(levels: string[]): Promise<void> {
  const site = await Site.start();
  const times = { "A key in the text": [], "A stroke": [], "A move": [], "A move after 500": [] };
  for (const level of levels) {
    const text = spawnSync(binary, ["convert", level, "--to", "baba"], {
      cwd: corpus,
      encoding: "utf8",
    }).stdout;
    const page = await site.visit();
    await upload(page, "level.baba", `solution: ${"S".repeat(500)}\n${text}`);
    await page.locator("#about", { hasText: "33×18" }).waitFor();
    await page.evaluate(STOPWATCH);
    const move = (at: number): Promise<void> =>
      page.keyboard.press(at % 2 ? "ArrowLeft" : "ArrowRight");
    await page.getByRole("button", { name: "Replay" }).click();
    await time(page, times["A move"], move);
    await page.getByRole("button", { name: "Replay" }).click();
    await page.keyboard.press("End");
    await page.locator("#status", { hasText: /moves|Not won/ }).waitFor();
    await time(page, times["A move after 500"], move);
    await page.keyboard.press("Escape");
    await page.locator(".cm-content").click();
    await page.keyboard.press("Control+Home");
    await page.keyboard.press("Shift+ArrowDown");
    await page.keyboard.press("Delete");
    await page.keyboard.press("Control+End");
    await page.keyboard.press("ArrowUp");
    await time(page, times["A key in the text"], (at) =>
      page.keyboard.press(at % 2 ? "Backspace" : "x"),
    );
    // A tile that few cells have, so that each stroke changes the level.
    await page.locator("#palette").getByRole("button", { name: "flag", exact: true }).click();
    await time(page, times["A stroke"], async (at) =>
      page.mouse.click(...(await cell(page, 1 + at, 9, 33))),
    );
    await page.close();
  }
  for (const [work, all] of Object.entries(times)) {
    row(
      `${work} at 33×18, until shown: median, 95th percentile`,
      [50, 95].map((it) => `${percentile(all, it).toFixed(1)} ms`).join(", "),
    );
  }
  await site.stop();
}

async function main(): Promise<void> {
  const size = fs
    .readdirSync(dist)
    .filter((it) => it !== "manual")
    .reduce((sum, it) => sum + gzipSync(fs.readFileSync(path.join(dist, it))).length, 0);
  row("The page, gzipped", `${(size / 1e6).toFixed(2)} MB`);
  if (skip) {
    return row("Editing and search", `skipped: ${skip}`);
  }
  const core = await startCore();
  const all = load(core, ["more-packs", "packs"]).filter((path) => {
    const scene =
      path.endsWith(".l") &&
      core.list(path)[0]?.isPlayable &&
      core.request("preview", { path, level: 0 }, {});
    return scene && scene.width === 33 && scene.height === 18;
  });
  const levels = Array.from(
    { length: LEVELS },
    (_, at) => all[Math.floor((at * all.length) / LEVELS)] ?? "",
  );
  await editing(levels);

  core.goOn = (states) => states < STATES;
  const ratios = levels.flatMap((path) => {
    const start = performance.now();
    const here = core.ask("solve", { path, level: 0 }, {})?.states ?? 0;
    const middle = performance.now();
    const args = ["solve", path, "--states", String(STATES), "--format", "json"];
    const { stdout } = spawnSync(binary, args, {
      cwd: corpus,
      encoding: "utf8",
      env: { RAYON_NUM_THREADS: "1" },
    });
    const there = (JSON.parse(stdout) as { levels: { states: number }[] }).levels[0]?.states ?? 0;
    return Math.min(here, there) < STATES / 2
      ? []
      : [here / (middle - start) / (there / (performance.now() - middle))];
  });
  row(
    `The search's rate against one native core, median of ${ratios.length} levels`,
    `${percentile(ratios, 50).toFixed(2)}×`,
  );
}

void main();
