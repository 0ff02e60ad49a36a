import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { after, afterEach, before, test } from "node:test";

import { unzipSync, zipSync } from "fflate";
import type { BrowserContextOptions, Page } from "playwright-core";

import { GAP } from "../../vscode/test/levels";
import { eventually } from "../../vscode/test/workbench";
import { binary, cell, press, project, rows, shows, Site, upload } from "./site";

const SMALL = "BABA IS YOU . .\nFLAG IS . WIN baba\n. . . flag .\n";
/** There is no keke, and there is so much to push that no search ends by itself. */
const ENDLESS = [
  "dialect: game",
  "BABA IS YOU ROCK ON KEKE IS WIN edge . .",
  ". . . . . . . . . . .",
  ". rock . rock . rock . rock . . .",
  ". . ROCK IS PUSH . . . . . .",
  ". rock . baba . rock . rock . rock .",
  ". . . . . . . . . . .",
].join("\n");

let site: Site;
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "babalint-"));
const babalint = (...args: string[]) => spawnSync(binary, args, { cwd: scratch, encoding: "utf8" });

before(async () => void (site = await Site.start()));
afterEach(() => assert.deepEqual(site.faults.splice(0), []));
after(() => (fs.rmSync(scratch, { recursive: true }), site.stop()));

async function withLevel(text: string, options?: BrowserContextOptions): Promise<Page> {
  const page = await site.visit(site.url, await site.browserContext(options));
  await upload(page, "mine.baba", text);
  await shows(page, "#file", "mine.baba");
  return page;
}

test("a typed level gets its finding, its fix, hover and completion, and survives a reload", async () => {
  const page = await site.visit();
  await press(page, "New");
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+a");
  await page.keyboard.type("YOU IS BABA\n. . .\nbaba . flag\nFLAG IS WI", { delay: 30 });
  await shows(page, ".cm-tooltip-autocomplete", "WIN");
  await page.waitForTimeout(200);
  await page.keyboard.press("Tab");
  await shows(page, "#findings", "YOU IS BABA is broken");
  await page.locator(".cm-lintRange-warning", { hasText: "YOU" }).first().hover();
  await page.locator(".cm-diagnosticAction", { hasText: "Swap YOU and BABA" }).click();
  await shows(page, "#rules", "BABA IS YOU");
  // A thing has no element of its own: the flag is the end of its line.
  const line = page.locator(".cm-line", { hasText: /flag$/ });
  const width = await line.evaluate((it) => {
    const range = it.ownerDocument.createRange();
    range.selectNodeContents(it);
    return range.getBoundingClientRect().width;
  });
  await line.hover({ position: { x: width - 8, y: 8 } });
  await shows(page, ".cm-tooltip .tip", "from FLAG IS WIN");

  await page.reload();
  await shows(page, "#rules", "FLAG IS WIN");
  assert.deepEqual(await rows(page), ["BABA IS YOU", ". . .", "baba . flag", "FLAG IS WIN"]);
});

test("a hover closes when the text changes under it", async () => {
  const page = await withLevel(SMALL);
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+Home");
  await page.locator(".cm-content").getByText("YOU", { exact: true }).hover();
  await shows(page, ".cm-tooltip .tip", "active");
  await page.keyboard.press("Delete");
  await page.locator(".cm-tooltip .tip").waitFor({ state: "detached" });
});

test("a hover at the text's edge keeps its width, and lies over the board", async () => {
  const page = await withLevel(`${". ".repeat(22)}BABA IS YOU\n${". ".repeat(24)}baba\n`);
  await page.locator(".cm-content").getByText("YOU", { exact: true }).hover();
  await shows(page, ".cm-tooltip .tip", "active");
  const [tip, text] = await Promise.all(
    [".cm-tooltip .tip", "#text"].map((it) => page.locator(it).boundingBox()),
  );
  assert.ok(tip && text && tip.x + tip.width > text.width + 50, JSON.stringify([tip, text]));
  const corner = `document.elementFromPoint(${tip.x + tip.width - 4}, ${tip.y + tip.height - 4})`;
  assert.equal(await page.evaluate(`${corner}.closest(".tip") !== null`), true);
});

test("the lists beside the board follow the text, and keep what stays", async () => {
  const page = await withLevel(SMALL);
  const rules = () => page.locator("#rules .active .text").allInnerTexts();
  const kept = await page.locator("#rules button", { hasText: "BABA IS YOU" }).elementHandle();
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("KEKE IS PUSH . .");
  await eventually(async () => assert.deepEqual(await rules(), ["BABA IS YOU", "KEKE IS PUSH"]));
  assert.equal(await page.locator('#palette [aria-label="KEKE"]').count(), 1);
  await page.keyboard.press("Control+z");
  await eventually(async () => assert.deepEqual(await rules(), ["BABA IS YOU"]));
  assert.equal(await page.locator('#palette [aria-label="KEKE"]').count(), 0);
  assert.equal(await page.locator('#palette [tabindex="0"]').count(), 1);
  assert.ok(await kept?.evaluate((it) => it.isConnected));
});

test("the rules stay in place when a finding comes", async () => {
  const page = await withLevel("BABA IS YOU\nFLAG IS WIN\nbaba . flag\n. . .");
  const corner = async () => {
    const box = await page.locator("#rules").boundingBox();
    return [box?.x, box?.y];
  };
  await shows(page, "#rules", "FLAG IS WIN");
  assert.equal(await page.locator("#found").isVisible(), false);
  const was = await corner();
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type("x");
  await shows(page, "#findings", "unknown-word");
  assert.deepEqual(await corner(), was);
});

test("a click or a tap past a short line's end puts the cursor at that end", async () => {
  const text = "BABA IS YOU . . . . . . . . . . . . . . .\nbaba\nflag\n.";
  const page = await withLevel(text, { hasTouch: true });
  const past = async (at: number): Promise<[number, number]> => {
    const box = await page.locator(".cm-line").nth(at).boundingBox();
    return [(box?.x ?? 0) + 250, (box?.y ?? 0) + 8];
  };
  await page.mouse.click(...(await past(1)));
  await page.keyboard.type(" .");
  await page.touchscreen.tap(...(await past(2)));
  await page.keyboard.type(" .");
  assert.deepEqual((await rows(page)).slice(1), ["baba .", "flag .", "."]);
});

test("a board too wide for its room follows the text's cursor", async () => {
  const page = await withLevel(`BABA IS YOU${" .".repeat(100)} baba`);
  const scrolled = () => page.locator("#board").evaluate((it) => it.scrollLeft);
  await page.locator(".cm-content").click({ position: { x: 20, y: 10 } });
  await page.keyboard.press("Control+End");
  await eventually(async () => assert.ok((await scrolled()) > 100));
  await page.keyboard.press("Control+Home");
  await eventually(async () => assert.equal(await scrolled(), 0));
});

test("a board that has been edited is drawn as it would be afresh", async () => {
  const drawn = (page: Page) =>
    page.evaluate<string[]>(
      `[...document.querySelectorAll("#board .sheets > svg > :not(.frame)")].map((it) => it.outerHTML)`,
    );
  const rocks = "rock rock rock rock rock\n".repeat(12);
  const page = await withLevel(SMALL + rocks);
  for (const text of [
    SMALL.replace("IS . WIN", "IS WIN .") + rocks,
    SMALL.replace("flag .", "rock&rock&flag x") + rocks,
    SMALL.replace("flag .", "flag algae&banana") + rocks,
    SMALL.replace("flag .", "flag banana&algae") + rocks,
    rocks + SMALL,
    `title: Another\n\n${rocks}${SMALL}`,
    SMALL + ". . . . .\n".repeat(12),
  ]) {
    await page.locator(".cm-content").fill(text);
    const afresh = await withLevel(text);
    await shows(afresh, "#about", "5×15");
    const expected = await drawn(afresh);
    await eventually(async () => assert.deepEqual(await drawn(page), expected));
    await afresh.close();
  }
});

test("painting edits the text, and undoes", async () => {
  const page = await withLevel(SMALL);
  await page.locator("#search").fill("rock");
  await page.keyboard.press("Enter");
  await page.mouse.move(...(await cell(page, 0, 2, 5)));
  await page.mouse.down();
  await page.mouse.move(...(await cell(page, 2, 2, 5)));
  await page.mouse.up();
  await eventually(async () => assert.equal((await rows(page))[2], "rock rock rock flag ."));
  await page.keyboard.press("Control+z");
  await eventually(async () => assert.equal((await rows(page))[2], ". . . flag ."));
});

test("a search runs while the author types, and can be cancelled", async () => {
  const page = await withLevel(ENDLESS);
  await press(page, "Solve");
  await shows(page, "#progress", "boards tried");
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+Home");
  await page.keyboard.type("title: Still typing\n", { delay: 20 });
  await shows(page, "#title", "Still typing");
  await page.locator("#search-status").getByRole("button", { name: "Cancel" }).click();
  await shows(page, "#search-status", "Cancelled");
  await eventually(() => assert.equal(page.workers().length, 0));
});

test("a solution is found and stored, and the level is reviewed", async () => {
  const page = await withLevel(SMALL);
  await press(page, "Solve");
  await shows(page, "#search-status", "Solved in 2 moves, the shortest");
  await press(page, "Store");
  await shows(page, ".cm-content", "solution: LD");
  await press(page, "Review");
  await shows(page, "#review", "FLAG IS WIN");
});

test("a search goes on from the moves played, and the rest can be played", async () => {
  const page = await withLevel(
    "BABA IS YOU\nFLAG IS WIN\nWATER IS SINK\nedge edge edge\nbaba . flag\n. water .",
  );
  await press(page, "Play");
  await page.keyboard.press("ArrowDown");
  await shows(page, "#status", "1 move");
  await press(page, "Solve from here");
  await shows(page, "#search-status", "Solved in 4 moves");
  await press(page, "Play the rest");
  await shows(page, "#tape", "DURR");
  await shows(page, "#tape .current", "D");
  await page.keyboard.press("ArrowRight");
  await shows(page, "#status", "nothing is YOU");
  await press(page, "Solve from here");
  await shows(page, "#search-status", "No win is left after DR.");
});

test("a shared link opens ready to play, by keys and on a phone by touch", async () => {
  const author = await withLevel(SMALL);
  await press(author, "Share");
  const link = await author.locator("#link").inputValue();

  const desktop = await site.visit(link);
  await shows(desktop, "#status", "0 moves");
  await desktop.keyboard.press("ArrowLeft");
  await desktop.keyboard.press("ArrowDown");
  await shows(desktop, "#status", "Won in 2 moves");

  const phone = await site.visit(
    link,
    await site.browserContext({
      viewport: { width: 375, height: 667 },
      hasTouch: true,
      isMobile: true,
    }),
  );
  for (const name of ["Left", "Down"]) {
    await phone.getByRole("button", { name, exact: true }).tap();
  }
  await shows(phone, "#status", "Won in 2 moves");
  assert.equal(await phone.evaluate("document.documentElement.scrollWidth"), 375);

  await shows(await site.visit(link.slice(0, -9)), "#message", "may have been cut short");
});

test("a dropped pack is listed, solved and edited, and the command line reads what is downloaded", async () => {
  fs.writeFileSync(path.join(scratch, "small.baba"), `dialect: game\ntitle: Small\n${SMALL}`);
  for (const name of ["pack/1level.l", "pack/2level.l"]) {
    assert.equal(babalint("convert", "small.baba", "--to", "game", "-o", name).status, 0);
  }
  fs.writeFileSync(
    path.join(scratch, "pack/world_data.txt"),
    "[general]\nname=Mine\nstart=9level\n",
  );
  const names = fs.readdirSync(path.join(scratch, "pack")).map((it) => `pack/${it}`);
  const zip = zipSync(
    Object.fromEntries(names.map((it) => [it, fs.readFileSync(path.join(scratch, it))])),
  );

  const page = await site.visit();
  const dataTransfer = await page.evaluateHandle(
    `(() => { const it = new DataTransfer(); it.items.add(new File([new Uint8Array([${zip.join()}])], "pack.zip")); return it; })()`,
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await shows(page, ".pack-findings", "9level");
  await page.locator('#levels img[src^="data:image/svg"]').first().waitFor();
  await project(page, "pack", "Solve all");
  await shows(page, "#levels li:has-text('pack/2level.l') .result", "solved");

  await page.locator("#levels button", { hasText: "pack/1level.l" }).click();
  await shows(page, "#about", "5×3");
  await page.mouse.click(...(await cell(page, 0, 2, 5)));
  await page.keyboard.type("trock is push\n");
  await shows(page, "#rules", "ROCK IS PUSH");
  const download = page.waitForEvent("download");
  await page.getByLabel("Download", { exact: true }).selectOption("game");
  const files = unzipSync(fs.readFileSync(await (await download).path()));
  assert.deepEqual(Object.keys(files), ["1level.l", "1level.ld"]);
  Object.entries(files).forEach(([name, bytes]) =>
    fs.writeFileSync(path.join(scratch, name), bytes),
  );
  assert.match(
    babalint("convert", "1level.l", "--to", "baba").stdout,
    /title: Small\n[^]*ROCK +IS +PUSH +flag/,
  );

  await page.reload();
  await shows(page, "#rules", "ROCK IS PUSH");
});

test("a bad file gets the terminal's message, and a level's text stays text", async () => {
  const page = await site.visit();
  for (const [name, content] of [
    ["cut.l", "ACHTUNG!\x05"],
    ["wide.baba", ". ".repeat(2000)],
  ] as const) {
    fs.writeFileSync(path.join(scratch, name), content);
    const [message = "no finding"] =
      /(?<="message": ?")[^"\\]*/.exec(babalint("check", name, "--format", "json").stdout) ?? [];
    await upload(page, name, content);
    await shows(page, "#findings", message);
  }
  const markup = "<img src=x onerror=alert(1)>";
  await upload(page, "markup.baba", `title: ${markup}\n"${markup}" .\n`);
  await shows(page, "#title", markup);
  await press(page, "Levels");
  await shows(page, "#levels", markup);
  assert.equal(await page.locator('img[src="x"]').count(), 0);
});

test("a word's reach is shaded until play begins, and a fixed rule is marked", async () => {
  const page = await withLevel(
    "BABA IS YOU WALL IS STOP\nbaba . ROCK . wall .\nwall wall wall wall wall .\n",
  );
  const shade = page.locator("#board .frame.reach");
  await page.getByRole("button", { name: /^WALL IS STOP can never be broken/ }).waitFor();
  await page.mouse.move(...(await cell(page, 2, 1, 6)));
  await shows(page, "#facts", "wall is in the way");
  assert.match((await shade.getAttribute("d")) ?? "", /M120 40h/);

  await page.mouse.move(...(await cell(page, 0, 0, 6)));
  await shows(page, "#facts", "can never move");
  assert.equal(await shade.count(), 0);

  await page.mouse.click(...(await cell(page, 2, 1, 6)));
  await shade.waitFor();
  await page.keyboard.press("p");
  await shade.waitFor({ state: "detached" });
  assert.equal(await page.locator("#rules .fixed").count(), 2);
});

test("a review's shortcut is a finding to step through, until the gap is closed", async () => {
  const page = await site.visit();
  await upload(page, "gap.baba", GAP);
  await press(page, "Review");
  await shows(page, "#review .verdict", "just walking");
  await page.locator(".cm-lintRange-warning", { hasText: "box" }).waitFor();
  await page.locator("#findings button", { hasText: "DRRU wins without using box" }).click();
  await page.keyboard.press("End");
  await shows(page, "#status", "Won in 4 moves");
  const board = await page.locator("#board .ground").boundingBox();
  assert.ok(board && board.y >= 0 && board.y + board.height <= 900);

  await page.keyboard.press("p");
  await page.locator('#palette button[aria-label="edge"]').click();
  await page.mouse.click(...(await cell(page, 1, 5, 4)));
  await page.locator("#findings button").waitFor({ state: "detached" });
  await shows(page, "#review .age", "before your edit");
  await shows(page, "#review .fate", "no longer wins");
  await shows(page, "#review .fate", "still wins");
  await page.locator(".cm-lintRange-warning").waitFor({ state: "detached" });
});

test("a map's icons, paths and gates are placed, moved and removed, and an icon opens its level", async () => {
  const page = await site.visit();
  await upload(page, "cave.baba", SMALL);
  await upload(page, "map.baba", "icon: cave at 0,0 open\n. . . .\n. . . .\n");
  await shows(page, "#file", "map.baba");
  const has = (line: string, is = true) =>
    eventually(async () => assert.equal((await rows(page)).includes(line), is, line));
  const drag = async (from: [number, number], to: [number, number]) => {
    await page.mouse.move(...(await cell(page, ...from, 4)));
    await page.mouse.down();
    await page.mouse.move(...(await cell(page, ...to, 4)));
    await page.mouse.up();
  };
  await drag([1, 0], [2, 0]);
  await press(page, "Path");
  await has("path: 1,0 to 2,0");
  await page.mouse.click(...(await cell(page, 3, 0, 4)));
  await press(page, "Gate");
  await has("gate: 1 wins at 3,0");
  await drag([3, 0], [3, 1]);
  await has("gate: 1 wins at 3,1");
  await page.keyboard.press("Delete");
  await has("gate: 1 wins at 3,1", false);
  await page.mouse.click(...(await cell(page, 3, 0, 4)));
  await page.locator("#icon-level").fill("cove");
  await page.keyboard.press("Enter");
  await shows(page, "#findings", "names cove, which the pack lacks");
  await page.mouse.dblclick(...(await cell(page, 0, 0, 4)));
  await shows(page, "#file", "cave.baba");
});
