// Nothing that an author has made is lost without their asking.

import assert from "node:assert/strict";
import { test } from "node:test";

import { unzipSync } from "fflate";
import type { Page } from "playwright-core";

import { eventually } from "../../vscode/test/workbench";
import {
  cell,
  downloaded,
  gameFiles,
  press,
  rows,
  serveForTests,
  shows,
  type Site,
  upload,
} from "./site";

const RULES = "BABA IS YOU . . .\nFLAG IS WIN . . .\n";
const WALK = `${RULES}baba . flag . . .\n. . . . . .\n`;

let site: Site;
serveForTests((it) => (site = it));

async function withFiles(files: Record<string, string | Buffer>): Promise<Page> {
  const page = await site.visit();
  await page
    .locator('input[aria-label="Open files"]')
    .setInputFiles(
      Object.entries(files).map(([name, it]) => ({ name, mimeType: "", buffer: Buffer.from(it) })),
    );
  await shows(page, "#file", Object.keys(files)[0] ?? "");
  return page;
}

async function keys(page: Page, ...names: string[]): Promise<void> {
  for (const name of names) {
    await page.keyboard.press(name);
  }
}

async function click(page: Page, column: number, row: number): Promise<void> {
  await page.mouse.click(...(await cell(page, column, row, 6)));
}

async function drag(page: Page, from: [number, number], to: [number, number]): Promise<void> {
  await page.mouse.move(...(await cell(page, ...from, 6)));
  await page.mouse.down();
  await page.mouse.move(...(await cell(page, ...to, 6)));
  await page.mouse.up();
}

async function typeAtEnd(page: Page, text: string): Promise<void> {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText(text);
}

/** The text's lines from the third, which is where the rules end. */
async function endsWith(page: Page, ...expected: string[]): Promise<void> {
  await eventually(async () => assert.deepEqual((await rows(page)).slice(2), expected));
}

function download(page: Page, format: string): Promise<Buffer> {
  return downloaded(page, () => page.getByLabel("Download", { exact: true }).selectOption(format));
}

async function gameDownload(page: Page): Promise<Record<string, Buffer>> {
  const files = Object.entries(unzipSync(await download(page, "game")));
  return Object.fromEntries(files.map(([name, bytes]) => [name, Buffer.from(bytes)]));
}

test("a selection that is moved by keys leaves what it passes over", async () => {
  const page = await withFiles({ "mine.baba": `${RULES}wall rock keke:left&tile . . .` });
  await click(page, 0, 2);
  await keys(page, "Alt+ArrowRight");
  await endsWith(page, ". wall keke:left&tile . . .");
  await shows(page, "#covering", "covers 1 tile");
  await keys(page, "Alt+ArrowRight", "Alt+ArrowRight");
  await endsWith(page, ". rock keke:left&tile wall . .");
  assert.equal(await page.locator("#covering").isVisible(), false);
});

test("a dragged selection floats, its empty cells erase nothing, and it is put down by selecting", async () => {
  const page = await withFiles({ "mine.baba": `${RULES}wall . wall . . .\nrock key . . . .` });
  await drag(page, [0, 2], [2, 2]);
  await drag(page, [0, 2], [0, 3]);
  await endsWith(page, ". . . . . .", "wall key wall . . .");
  await drag(page, [0, 3], [3, 3]);
  await endsWith(page, ". . . . . .", "rock key . wall . wall");

  await drag(page, [3, 3], [1, 3]);
  await click(page, 5, 2);
  await click(page, 1, 3);
  await keys(page, "Alt+ArrowUp");
  await endsWith(page, ". wall . . . .", "rock . . wall . .");
});

test("a selection still floats after an undo and a redo", async () => {
  const page = await withFiles({ "mine.baba": `${RULES}wall rock key . . .\n. . . . . .` });
  await click(page, 0, 2);
  await keys(page, "Alt+ArrowRight", "Alt+ArrowRight", "Alt+ArrowRight");
  await keys(page, "Control+z", "Control+z", "Control+y", "Alt+ArrowDown");
  await endsWith(page, ". rock key . . .", ". . wall . . .");
});

test("a selection floats on when it is turned, and a cut takes it off what it covers", async () => {
  const page = await withFiles({ "mine.baba": `${RULES}wall rock key . . .\n` });
  await typeAtEnd(page, "flag . . . . .");
  await click(page, 0, 2);
  await keys(page, "Alt+ArrowRight", "Control+Enter", "Control+z", "r", "Alt+ArrowRight");
  await endsWith(page, ". rock wall:down . . .", "flag . . . . .");
  await keys(page, "Control+x");
  await endsWith(page, ". rock key . . .", "flag . . . . .");
});

test("a paste that does not fit is refused whole, and one that fits floats", async () => {
  const page = await withFiles({ "mine.baba": `${RULES}wall rock key . . .\n. . . flag . .` });
  await drag(page, [0, 2], [2, 2]);
  await keys(page, "Control+x", "End", "Control+v");
  await shows(page, "#notice", "no room for 3×1 cells");
  await endsWith(page, ". . . . . .", ". . . flag . .");
  await keys(page, "ArrowDown", "ArrowLeft", "ArrowLeft", "Control+v", "Alt+ArrowUp");
  await endsWith(page, ". . . wall rock key", ". . . flag . .");
});

test("a misspelled tile is neither covered nor cut, since it could not be put back", async () => {
  const page = await withFiles({ "mine.baba": `${RULES}wall rokc . . . .\n. . . . . .` });
  await click(page, 0, 2);
  await keys(page, "Alt+ArrowRight");
  await shows(page, "#notice", "could not be read");
  await keys(page, "Alt+ArrowDown");
  await endsWith(page, ". rokc . . . .", "wall . . . . .");
  await keys(page, "ArrowUp", "ArrowRight", "Control+x");
  await shows(page, "#notice", "could not be read");
  await endsWith(page, ". rokc . . . .", "wall . . . . .");
});

test("an undo in a set of levels shows the level that it changes", async () => {
  const levels = ["B12", "F13"].map((rule, at) => ({
    id: String(at),
    name: `Level ${at}`,
    ascii: `________\n_${rule}..._\n_b.f..w_\n________`,
  }));
  const page = await site.visit();
  await upload(page, "set.json", JSON.stringify({ levels }));
  await page.locator("#levels button", { hasText: "level 0" }).click();
  await page.locator("#board").focus();
  await keys(page, "ArrowRight", "ArrowRight", "ArrowDown", "Delete");
  await page.locator("#rules", { hasText: "BABA IS YOU" }).waitFor({ state: "detached" });
  await press(page, "Levels");
  await page.locator("#levels button", { hasText: "level 1" }).click();
  await shows(page, "#rules", "FLAG IS WIN");
  await page.locator("#board").focus();
  await keys(page, "Control+z");
  await shows(page, "#rules", "BABA IS YOU");
});

test("the board tells of a must-use line that lost its cell", async () => {
  const page = await withFiles({
    "mine.baba": `must-use: rock at 5,2\n${RULES}baba . flag . . rock`,
  });
  await click(page, 5, 2);
  await keys(page, "Alt+Delete");
  await shows(page, "#notes", "must-use");
});

test("Store asks before it replaces a solution, by pointer", async () => {
  const page = await withFiles({ "mine.baba": `solution: DRRU\n${WALK}` });
  await press(page, "Solve");
  await press(page, "Store");
  await shows(page, "#question", /Stored, 4 moves: DRRU\s*New, 2 moves: RR/);
  await press(page, "Keep the stored one");
  assert.equal(await page.locator("#question").isVisible(), false);
  assert.equal((await rows(page))[0], "solution: DRRU");
  await press(page, "Store");
  await press(page, "Replace it");
  await shows(page, ".cm-content", "solution: RR");
});

test("Enter after a win asks before it replaces a solution, and a second Enter keeps it", async () => {
  const page = await withFiles({ "mine.baba": `solution: DRRU\n${WALK}` });
  await press(page, "Play");
  await keys(page, "ArrowRight", "ArrowRight");
  await shows(page, "#status", "Won in 2 moves");
  for (const answer of ["Enter", "Escape"]) {
    await keys(page, "Enter");
    await shows(page, "#question", "DRRU");
    await keys(page, answer);
    await page.locator("#question").waitFor({ state: "hidden" });
    assert.equal((await rows(page))[0], "solution: DRRU");
  }
  await keys(page, "Enter");
  await shows(page, "#question", "DRRU");
  await keys(page, "ArrowRight", "Enter");
  await shows(page, ".cm-content", "solution: RR");
});

test("a win that skips a must- line is told as such, and cannot be stored", async () => {
  const page = await withFiles({ "mine.baba": `must-break: FLAG IS WIN\n${WALK}` });
  await press(page, "Solve");
  await shows(page, "#search-status", "skips must-break: FLAG IS WIN");
  assert.equal(await page.getByRole("button", { name: "Store", exact: true }).count(), 0);
  await press(page, "Play");
  await keys(page, "ArrowRight", "ArrowRight");
  await shows(page, "#status", "Won in 2 moves");
  await keys(page, "Enter");
  await shows(page, "#notice", /skips .*FLAG IS WIN/);
  assert.doesNotMatch((await rows(page)).join("\n"), /solution:/);
});

test("typed header lines and strokes of a .l are undone in turn, from either side", async () => {
  const files = await gameFiles("mine", WALK);
  const page = await withFiles(files);
  await click(page, 0, 3);
  await page.keyboard.type("trock is push\n");
  await shows(page, "#rules", "ROCK IS PUSH");
  await typeAtEnd(page, "solution: RR");
  const edited = await gameDownload(page);
  assert.equal(String(edited["mine.babalint"]), "solution: RR");

  await page.locator("#board").focus();
  await keys(page, "Control+z");
  await page.locator(".cm-placeholder").waitFor();
  await shows(page, "#rules", "ROCK IS PUSH");
  await page.locator(".cm-content").focus();
  await keys(page, "Control+z");
  assert.deepEqual(await gameDownload(page), files);
  await page.locator(".cm-content").focus();
  await keys(page, "Control+y", "Control+Shift+Z");
  assert.deepEqual(await gameDownload(page), edited);
});

test("each file's history outlasts a visit to Levels and to another level", async () => {
  const page = await withFiles(await gameFiles("mine", WALK));
  const reopen = async (name: string): Promise<void> => {
    await press(page, "Levels");
    await page.locator("#levels button", { hasText: name }).click();
    await page.locator("#board").focus();
  };
  await click(page, 0, 3);
  await page.keyboard.type("trock is push\n");
  await shows(page, "#rules", "ROCK IS PUSH");

  await upload(page, "other.baba", `${RULES}wall . . . . .\n`);
  await shows(page, "#file", "other.baba");
  await click(page, 0, 2);
  await keys(page, "Delete");
  await typeAtEnd(page, ". . . . . .");

  await reopen("mine.l");
  await keys(page, "Control+z");
  await page.locator("#rules", { hasText: "ROCK IS PUSH" }).waitFor({ state: "detached" });
  await reopen("other.baba");
  await endsWith(page, ". . . . . .", ". . . . . .");
  await keys(page, "Control+z");
  await endsWith(page, ". . . . . .");
  await keys(page, "Control+z");
  await endsWith(page, "wall . . . . .");
  await reopen("mine.l");
  await keys(page, "Control+y");
  await shows(page, "#rules", "ROCK IS PUSH");
});

test("typing after an undo is not overwritten by a redo", async () => {
  const page = await withFiles({ "mine.baba": RULES });
  await typeAtEnd(page, "wall . . . . .");
  await keys(page, "Control+z");
  await page.keyboard.insertText("rock . . . . .");
  await keys(page, "Control+y");
  await endsWith(page, "rock . . . . .");
});

const ENCODINGS: Record<string, (text: string) => Buffer> = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a mark": (text) => Buffer.from(`\uFEFF${text}`),
  "UTF-16LE": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  "UTF-16BE": (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
};

for (const [name, encode] of Object.entries(ENCODINGS)) {
  test(`a file in ${name} keeps that, and the ending of each line`, async () => {
    const head = "title: Café 😀\r\n\nBABA IS YOU . . .\rFLAG IS WIN . . .\r\n";
    const original = encode(`${head}baba . flag . . wall\r\n`);
    const page = await withFiles({ "mine.baba": original });
    assert.deepEqual(await download(page, "baba"), original);
    assert.deepEqual(await page.locator(".token").allInnerTexts(), RULES.match(/[A-Z]+/g));

    await click(page, 5, 2);
    await keys(page, "Delete");
    await shows(page, ".cm-content", "flag . . .");
    await typeAtEnd(page, ". . . . . rock");
    await keys(page, "Enter");
    const edited = encode(`${head}baba . flag . . .\r\n. . . . . rock\r\n`);
    assert.deepEqual(await download(page, "baba"), edited);

    await page.locator(".cm-content").focus();
    await keys(page, "Control+z", "Control+z", "Control+z");
    assert.deepEqual(await download(page, "baba"), original);
  });
}

test("a stroke and typing keep a sidecar's comments and line endings", async () => {
  const sidecar = "// Mine\r\ngoal: win\r\n";
  const page = await withFiles({ ...(await gameFiles("mine", WALK)), "mine.babalint": sidecar });
  await click(page, 0, 3);
  await page.keyboard.type("trock is push\n");
  await shows(page, "#rules", "ROCK IS PUSH");
  await typeAtEnd(page, "solution: RR\n");
  assert.equal(String((await gameDownload(page))["mine.babalint"]), `${sidecar}solution: RR\r\n`);
});

test("a sidecar that cannot be read stays as it is", async () => {
  const sidecar = Buffer.from("solution: RR\ntitle: Caf\xe9\ngoal: win\n", "latin1");
  const files = { ...(await gameFiles("mine", WALK)), "mine.babalint": sidecar };
  const page = await withFiles(files);
  await shows(page, "#findings", "not UTF-8");
  await shows(page, ".cm-placeholder", "cannot be edited");
  await typeAtEnd(page, "x");
  await keys(page, "Enter", "Control+z");
  await page.locator("#board").focus();
  await keys(page, "Delete", "Control+z");
  assert.deepEqual(await gameDownload(page), files);
});

test("two tabs show each other's work, and neither replaces it", async () => {
  const context = await site.browserContext();
  const first = await site.visit(site.url, context);
  const second = await site.visit(site.url, context);
  await press(first, "New");
  await typeAtEnd(first, "BABA IS YOU\n");
  await press(second, "Levels");
  await shows(second, "#levels", "level-1.baba");
  await press(second, "New");
  await shows(second, "#file", "level-2.baba");

  await press(second, "Levels");
  await second.locator("#levels button", { hasText: "level-1.baba" }).click();
  await typeAtEnd(second, "FLAG IS WIN\n");
  await shows(first, ".cm-line", "FLAG IS WIN");
  assert.deepEqual(await rows(first), ["dialect: game", "BABA IS YOU", "FLAG IS WIN"]);
});

test("a tab that missed another's edit keeps both versions", async () => {
  const context = await site.browserContext();
  // As for a tab that the browser has frozen.
  await context.addInitScript("BroadcastChannel.prototype.postMessage = () => {};");
  const first = await site.visit(site.url, context);
  const second = await site.visit(site.url, context);
  await upload(first, "mine.baba", "BABA IS YOU\n");
  await shows(first, "#file", "mine.baba");
  await upload(second, "mine.baba", "KEKE IS YOU\n");
  await shows(second, "#message", "kept as mine (2).baba");

  await first.reload();
  for (const [name, row] of [
    [/^Untitledmine\.baba/, "KEKE IS YOU"],
    ["mine (2)", "BABA IS YOU"],
  ] as const) {
    await press(first, "Levels");
    await first.locator("#levels button", { hasText: name }).click();
    assert.deepEqual(await rows(first), [row]);
  }
});
