import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { after, before, test } from "node:test";

import { eventually, Workbench } from "./workbench";

const MARKUP = "<img src=x onerror=alert(1)> [a](command:evil)";

let bench: Workbench;

before(async () => {
  bench = await Workbench.start({
    "slip.baba": "YOU IS BABA\n. . .\nFLAG IS WIN\nbaba . flag\n",
    "markup.baba": `title: ${MARKUP}\nkind: map\n"${MARKUP}" .\n`,
    "set.json": '{"levels": [{"id": 1, "ascii": "_____\\n_B12_\\n_b.._\\n_31F_\\n_____"}]}',
    "lexer.l": "%%\n[a-z]+ return WORD;\n",
    "game.baba": "BABA IS YOU . .\nFLAG IS . WIN baba\n. . . flag .\n",
    "board.txt": "_____\n_B12_\n_b.f_\n_F13_\n_____\n",
    "other.json": '{"levels": ["debug"]}',
  });
  await bench.load("slip.baba");
});
after(() => bench.stop());

const problems = () => bench.page.locator(".markers-panel .monaco-list-row");
const word = (text: string | RegExp) =>
  bench.page.locator(".editor-instance .view-line span span", { hasText: text }).first();
const hover = () => bench.page.locator(".monaco-hover:not(.hidden)");
const textHas = (part: string) =>
  eventually(async () => assert.ok((await bench.text()).includes(part), await bench.text()));

async function hoverShows(target: string | RegExp, text: string) {
  await eventually(async () => {
    await bench.page.mouse.move(0, 0);
    await word(target).hover({ position: { x: 12, y: 8 }, force: true });
    await hover().filter({ hasText: text }).waitFor({ timeout: 2000 });
  });
}

test("a slip is a squiggle and a Problems entry, in unopened Keke JSON too", async () => {
  await bench.page
    .locator(".monaco-editor .squiggly-warning")
    .first()
    .waitFor({ state: "attached" });
  await bench.pick(">View: Focus Problems");
  await problems().filter({ hasText: "YOU IS BABA is broken" }).waitFor();
  await problems().filter({ hasText: "WIN IS FLAG is broken" }).waitFor();
  assert.equal(await problems().filter({ hasText: "other.json" }).count(), 0);
});

test("a quick fix clears it", async () => {
  // A menu that is asked for while the editor is still settling is dropped.
  await eventually(async () => {
    await word("YOU").click({ force: true });
    await bench.page.keyboard.press("Control+.");
    await bench.page
      .locator(".action-widget .monaco-list-row", { hasText: "Swap YOU and BABA" })
      .waitFor({ timeout: 3000 });
  });
  await bench.page.keyboard.press("Enter");
  await textHas("BABA IS YOU");
  await problems().filter({ hasText: "YOU IS BABA" }).waitFor({ state: "detached" });
  await bench.pick(">View: Toggle Panel Visibility");
});

test("hover lists a thing's properties", () => hoverShows(/^baba/, "YOU: from BABA IS YOU"));

test("format aligns the columns", async () => {
  await word("FLAG").click();
  await bench.pick(">Format Document");
  await textHas("baba .  flag");
});

test("the preview opens by itself, and changes after typing", async () => {
  await bench.preview.locator("#rules", { hasText: "FLAG IS WIN" }).waitFor();
  await word("FLAG").click();
  await bench.page.keyboard.press("Control+End");
  await bench.page.keyboard.insertText("ROCK IS PUSH\n");
  await bench.preview.locator("#rules", { hasText: "ROCK IS PUSH" }).waitFor();
  assert.equal(await bench.preview.locator("#board .glow").count(), 3);
});

test("pointing shows a tile's properties, and a click selects it in the text", async () => {
  const selection = bench.page.locator(".editor-instance .selected-text").first();
  await bench.page.mouse.click(...(await bench.cell(2, 3, 3)));
  await bench.preview.locator("#facts", { hasText: "WIN from FLAG IS WIN" }).waitFor();
  await selection.waitFor();
  // On a busy machine the board may still hold the focus, and then it does not follow the text.
  await eventually(async () => {
    await word("FLAG").click();
    await word("ROCK").click();
    const cursor = bench.preview.locator('#board .frame.cursor[d^="M0 160"]');
    await cursor.waitFor({ state: "attached", timeout: 3000 });
  });
  await selection.waitFor({ state: "detached" });
  await bench.page.mouse.click(...(await bench.cell(2, 3, 3)));
  await selection.waitFor();
  await bench.page.locator(".editor-group-container .tab").first().click();
  await bench.page.locator(".statusbar-item", { hasText: "Ln 4, Col 13 (4 selected)" }).waitFor();
});

test("a paint is an ordinary edit that undoes, by pointer and by keyboard", async () => {
  await bench.preview.getByRole("button", { name: "rock", exact: true }).click();
  await bench.page.mouse.click(...(await bench.cell(1, 3, 3)));
  await textHas("baba rock flag");
  await bench.page.keyboard.press("Control+z");
  await textHas("baba .  flag");

  await bench.preview.getByRole("button", { name: "Select" }).click();
  await bench.page.mouse.click(...(await bench.cell(1, 3, 3)));
  await bench.page.keyboard.press("ArrowRight");
  await bench.page.keyboard.press("Delete");
  await textHas("baba .  .");
});

test("a command inserts a row", async () => {
  await word(/^BABA/).click();
  await bench.pick(">babalint: Insert Row Above");
  await textHas(".    .  .\nBABA IS YOU");
});

test("markup stays text in the preview and in hover", async () => {
  await bench.open("markup.baba");
  await bench.preview.locator("#title", { hasText: MARKUP }).waitFor();
  await bench.page.mouse.move(...(await bench.cell(0, 0, 2)));
  await bench.preview.locator("#facts", { hasText: MARKUP }).waitFor();
  assert.equal(await bench.preview.locator("img, a").count(), 0);
  const policy = await bench.preview.locator("meta[http-equiv]").getAttribute("content");
  assert.ok(policy?.startsWith("default-src 'none'") && !policy.includes("unsafe"));
  await hoverShows('"<img', MARKUP);
  assert.equal(await hover().locator("img, .markdown-hover a").count(), 0);
});

const status = (text: string) => bench.preview.locator("#status", { hasText: text }).waitFor();

test("a level is played to a win, and the moves are saved as its solution", async () => {
  await bench.open("game.baba");
  await bench.preview.locator("#about", { hasText: "5×3" }).waitFor();
  await bench.preview.getByRole("button", { name: "Play", exact: true }).click();
  await status("0 moves");
  await bench.page.keyboard.press("ArrowLeft");
  await status("+ FLAG IS WIN");
  await bench.preview.locator("#rules", { hasText: "FLAG IS WIN" }).waitFor();
  await bench.page.keyboard.press("z");
  await status("0 moves");
  for (const key of ["ArrowDown", "r", "ArrowLeft", " ", "ArrowDown"]) {
    await bench.page.keyboard.press(key);
  }
  await status("Won in 3 moves");
  await bench.preview.getByRole("button", { name: "Save as solution" }).click();
  await textHas("solution: LSD");
});

test("the lenses replay and solve, and the result can be stepped through and stored", async () => {
  const lens = (name: string) => bench.page.locator(".codelens-decoration a", { hasText: name });
  await lens("Replay 3 moves").click();
  await status("0 moves");
  await bench.preview.getByRole("button", { name: "Step" }).click();
  await status("+ FLAG IS WIN");
  await lens("Solve").click();
  await bench.preview.locator("#search-status", { hasText: "Solved in 2 moves" }).waitFor();
  await bench.page.getByRole("button", { name: "Store as solution" }).click();
  await textHas("solution: LD");
  await bench.pick(">Notifications: Clear All Notifications");
  await bench.pick(">File: Save All Files");
});

test("Keke JSON has hover", async () => {
  await bench.open("set.json");
  await hoverShows("B12", "BABA IS YOU");
});

test("it keeps that after the server has crashed", async () => {
  process.kill(bench.languageServer(), "SIGKILL");
  await bench.open("board.txt");
  await bench.open("set.json");
  await hoverShows("B12", "BABA IS YOU");
});

test("a Keke board in a text file has hover", async () => {
  await bench.open("board.txt");
  await hoverShows("B12", "BABA IS YOU");
});

test("New Level gives a level, and the server restarts", async () => {
  await bench.pick(">babalint: Restart Server");
  await bench.pick(">babalint: New Level");
  await bench.preview.locator("#rules", { hasText: "WALL IS STOP" }).waitFor();
  await bench.page.locator(".tab.active", { hasText: "level-1.baba" }).first().waitFor();
});

test("a .l file that is no level opens as text", async () => {
  await bench.pick("lexer.l");
  await textHas("return WORD");
});

test("a server that cannot start is explained", async () => {
  fs.mkdirSync(path.join(bench.folder, ".vscode"));
  fs.writeFileSync(
    path.join(bench.folder, ".vscode/settings.json"),
    '{"babalint.server.path": "./missing"}',
  );
  await bench.page
    .locator(".notification-toast", { hasText: "could not start its server" })
    .waitFor();
});

test("a folder of only Keke sets shows their problems", async () => {
  fs.cpSync(path.join(bench.folder, "set.json"), path.join(bench.folder, "keke/set.json"));
  await bench.loadFolder("keke");
  await bench.pick(">View: Focus Problems");
  await problems().filter({ hasText: "WIN IS FLAG is broken" }).waitFor();
});
