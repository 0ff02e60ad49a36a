// A pack kept in the page, and playtested through links.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { after, afterEach, before, test } from "node:test";

import { inflateSync, strToU8, unzipSync, zipSync } from "fflate";
import type { Page } from "playwright-core";

import { GAP } from "../../vscode/test/levels";
import { ofText } from "../src/files";
import { cell, press, rows, shows, Site, startCore, upload } from "./site";

const WALK = "title: Walk\nBABA IS YOU\nFLAG IS WIN\nbaba . flag\n";

let site: Site;
before(async () => void (site = await Site.start()));
afterEach(async () => {
  await site.closePages();
  assert.deepEqual(site.faults.splice(0), []);
});
after(() => site.stop());

function project(page: Page, name: string, action: string): Promise<void> {
  const bar = page.getByRole("toolbar", { name, exact: true });
  return bar.getByRole("button", { name: action }).click();
}

async function link(page: Page): Promise<string> {
  return page.locator("#link").inputValue();
}

test("a pack comes back file by file, and its project is renamed and removed whole", async () => {
  const files = {
    "a.baba": strToU8(WALK),
    "b.baba": strToU8(GAP),
    "Sprites/imp_0_1.png": Uint8Array.of(137, 80, 78, 71, 0, 255),
    "Lua/mod.lua": strToU8("return 1\r\n"),
    "Music/empty.ogg": new Uint8Array(),
  };
  const page = await site.visit();
  await upload(page, "Pack.zip", Buffer.from(zipSync(files)));
  page.once("dialog", (it) => void it.accept("Mine"));
  await project(page, "Pack", "Rename project");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    project(page, "Mine", "Download project"),
  ]);
  const expected = Object.entries(files).map(([path, bytes]) => [`Mine/${path}`, bytes]);
  const zip = new Uint8Array(fs.readFileSync(await download.path()));
  assert.deepEqual({ ...unzipSync(zip) }, Object.fromEntries(expected));

  const other = { ...files, "a.baba": strToU8(WALK.replace("Walk", "Run")) };
  await upload(page, "Mine.zip", Buffer.from(zipSync(other)));
  await shows(page, "#message", "opened as Mine (2)");
  page.once("dialog", (it) => void it.accept());
  await project(page, "Mine", "Remove project");
  await shows(page, "#summary", "3 levels");
});

test("a zip may have backslashes and UTF-8 with no flag, and one with a password says so", async () => {
  const withFlags = (flags: number): Buffer => {
    const zip = Buffer.from(zipSync({ "Pack\\höhle.baba": strToU8(WALK) }));
    zip.writeUInt16LE(flags, zip.indexOf("PK\x01\x02") + 8);
    return zip;
  };
  const page = await site.visit();
  await upload(page, "a.zip", withFlags(0));
  await shows(page, "#file", "Pack/höhle.baba");
  await upload(page, "b.zip", withFlags(1));
  await shows(page, "#message", "b.zip has a password");
});

test("a playtester sees no answer, keeps their place, and their shortcut comes back as a finding", async () => {
  const author = await site.visit();
  await upload(
    author,
    "P.zip",
    Buffer.from(zipSync({ "1.baba": strToU8(`solution: RR\n${WALK}`), "2.baba": strToU8(GAP) })),
  );
  await project(author, "P", "Playtest link");
  const game = await link(author);
  const carried = inflateSync(Buffer.from(game.split("#play=")[1] ?? "", "base64url"));
  assert.match(Buffer.from(carried).toString(), /BABA/);
  assert.doesNotMatch(Buffer.from(carried).toString(), /solution|must-|plan/);

  const tester = await site.visit(game);
  const play = async (keys: string[]) => {
    await shows(tester, "#status", "0 moves");
    for (const key of keys) {
      await tester.keyboard.press(key);
    }
    await shows(tester, "#status", "Won in");
  };
  await play(["p", "Escape", "ArrowRight", "ArrowRight"]);
  await tester.reload();
  await shows(tester, "#counter", "Level 2 of 2; 1 won");
  assert.equal(await tester.locator(".cm-editor, #findings:visible").count(), 0);
  await play(["ArrowDown", "ArrowRight", "ArrowRight", "ArrowUp"]);
  await press(tester, "Send my moves");

  await author.goto(await link(tester));
  await shows(author, "#attempts", "Walk: won in 2 moves");
  await author.locator("#attempts button").last().click();
  await shows(author, "#findings", "DRRU wins without using box");
});

test("what the release stored and linked still opens", async () => {
  const context = await site.browserContext();
  const old = await context.newPage();
  await old.goto(`${site.url}page.css`);
  await old.evaluate(`new Promise((done) => {
    localStorage.setItem("babalint.open", JSON.stringify({ path: "old.baba", level: 0 }));
    const request = indexedDB.open("keyval-store");
    request.onupgradeneeded = () => {
      const [table, bytes] = [request.result.createObjectStore("keyval"), new TextEncoder().encode(${JSON.stringify(WALK)})];
      table.put({ bytes, size: bytes.length }, "old.baba");
      table.put("another program's", "theme");
    };
    request.onsuccess = done;
  })`);
  const page = await site.visit(site.url, context);
  await shows(page, "#file", "old.baba");
  assert.equal((await rows(page))[0], "title: Walk");
  await page.goto(`${site.url}#level=c3J0cgQA`);
  await shows(page, "#file", "shared.baba");
  assert.deepEqual(await rows(page), ["BABA"]);
});

test("with storage blocked, everything but keeping works", async () => {
  const context = await site.browserContext();
  await context.addInitScript(`for (const name of ["localStorage", "indexedDB"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("blocked", "SecurityError"); } });
  }`);
  const page = await site.visit(site.url, context);
  await upload(page, "walk.baba", WALK);
  await shows(page, "#message", "will not keep your work");
  await press(page, "Solve");
  await shows(page, "#search-status", "2 moves");
});

test("a panic costs one request", async () => {
  const core = await startCore();
  core.put("a.baba", ofText(WALK));
  const trap = (): never => {
    throw new WebAssembly.RuntimeError("unreachable");
  };
  Object.assign(core, { exports: { buffer: trap } });
  assert.throws(() => core.list("a.baba"), /Your work is as it was/);
  assert.equal(core.list("a.baba")[0]?.title, "Walk");
});

test("the board's small tools do what was meant", async () => {
  const page = await site.visit();
  await upload(page, "walk.baba", `dialect: game\n${WALK}`);
  await shows(page, "#title", "Walk");
  await page.mouse.click(...(await cell(page, 1, 2, 3)));
  await page.locator("#sentence").fill("rock is push");
  await page.keyboard.press("Enter");
  await shows(page, "#notice", "no room");
  assert.equal(await page.locator("#sentence").inputValue(), "rock is push");
  await page.getByLabel("Width").fill("3.5");
  await page.keyboard.press("Enter");
  await shows(page, "#notice", "whole numbers");
  await page.keyboard.press("Control+Delete");
  await shows(page, "#about", "3×2");
  await page.keyboard.press("Control+Delete");
  await shows(page, "#about", "3×1");
  await page.locator("#search").fill("win");
  await page.locator('#palette button[aria-label="wind"]').waitFor();
  await page.keyboard.press("Enter");
  await shows(page, "#brush", /^WIN$/);
  await press(page, "Levels");
  assert.ok(await page.getByRole("button", { name: "Share", exact: true }).isDisabled());
});

test("on a laptop, a full-size board, the tile under the pointer and the findings are all in view", async () => {
  const context = await site.browserContext({ viewport: { width: 1366, height: 650 } });
  const page = await site.visit(site.url, context);
  const row = (cells: string) => cells + " .".repeat(33 - cells.split(" ").length);
  const level = [row("BABA IS YOU"), ...Array<string>(16).fill(row("wall")), row("baba")];
  await upload(page, "large.baba", level.join("\n"));
  await shows(page, "#about", "33×18");
  await page.mouse.move(...(await cell(page, 0, 17, 33)));
  await shows(page, "#facts", "BABA IS YOU");
  for (const selector of ["#board .ground", "#facts", "#findings"]) {
    const box = await page.locator(selector).boundingBox();
    assert.ok(box && box.y + box.height <= 650 && box.x + box.width <= 1366, selector);
  }
  assert.ok(await page.locator("#board").evaluate((it) => it.scrollWidth <= it.clientWidth));

  await page.locator("#board").press("?");
  await shows(page, "#key-list", "Type a sentence");
  await page.keyboard.press("Escape");
  await press(page, "Levels");
  await page.locator("#levels li", { hasText: "large.baba" }).click();
  await shows(page, "#file", "large.baba");
  await page.goBack();
  await shows(page, "#summary", "2 levels");
});
