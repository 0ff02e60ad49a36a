// The page on a laptop and on a phone, and the board's small tools.

import assert from "node:assert/strict";
import { test } from "node:test";

import type { BrowserContextOptions, Page } from "playwright-core";

import { eventually } from "../../vscode/test/workbench";
import { cell, press, rows, serveForTests, shows, type Site, upload } from "./site";

const WALK = "title: Walk\nBABA IS YOU\nFLAG IS WIN\nbaba . flag\n";
const LAPTOP = { viewport: { width: 1366, height: 650 } };
const row = (cells: string) => cells + " .".repeat(33 - cells.split(" ").length);
const LARGE = [row("BABA IS YOU"), ...Array<string>(16).fill(row("wall")), row("baba")].join("\n");

let site: Site;
serveForTests((it) => (site = it));

async function withLevel(text: string, options?: BrowserContextOptions): Promise<Page> {
  const page = await site.visit(site.url, await site.browserContext(options));
  await upload(page, "mine.baba", text);
  await shows(page, "#file", "mine.baba");
  await shows(page, "#rules", "BABA IS YOU");
  return page;
}

function isFocusInView(page: Page): Promise<boolean> {
  return page.evaluate(`{
    const { x, y, width, height } = document.activeElement.getBoundingClientRect();
    document.activeElement !== document.body && document.activeElement.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  }`);
}

test("the board's small tools do what was meant", async () => {
  const page = await site.visit();
  await upload(page, "walk.baba", `dialect: game\n${WALK}`);
  await shows(page, "#title", "Walk");
  await page.mouse.click(...(await cell(page, 1, 2, 3)));
  await page.locator("#sentence").fill("rock is push");
  await page.keyboard.press("Enter");
  await shows(page, "#notice", "no room");
  assert.equal(await page.locator("#sentence").inputValue(), "rock is push");
  await page.getByLabel("Width", { exact: true }).fill("3.5");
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
  const context = await site.browserContext(LAPTOP);
  const page = await site.visit(site.url, context);
  await upload(page, "large.baba", LARGE);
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
  await eventually(async () => assert.ok(await isFocusInView(page)));
  await page.goBack();
  await shows(page, "#summary", "2 levels");
  await shows(page, "#levels button:focus", "large.baba");
});

test("the first screen says what the page is for, and its example is mended from the list of findings", async () => {
  const page = await site.visit(site.url, await site.browserContext(LAPTOP));
  await shows(page, ".welcome", "Drop a level");
  await page.locator("#findings .fixes button").first().click();
  await shows(page, "#rules", "FLAG IS WIN");
  assert.equal(await page.locator("#findings li").count(), 0);
  assert.ok(await isFocusInView(page));

  for (const [name, heading] of [
    ["the manual", "Editors"],
    ["the course", /course/i],
  ] as const) {
    const [tab] = await Promise.all([
      page.context().waitForEvent("page"),
      page.getByRole("link", { name }).click(),
    ]);
    await shows(tab, "h1", heading);
    const link = await tab
      .locator('a[href*=".html"]')
      .first()
      .evaluate((it: HTMLAnchorElement) => it.href);
    assert.ok((await fetch(link)).ok, link);
  }
});

test("the panes are resized and folded, and the focus stays in view", async () => {
  const page = await withLevel(LARGE, LAPTOP);
  const width = async (selector: string) =>
    Math.round((await page.locator(selector).boundingBox())?.width ?? 0);
  const line = await page.getByLabel("Width of the text").boundingBox();
  await page.mouse.move((line?.x ?? 0) + 3, 300);
  await page.mouse.down();
  await page.mouse.move(200, 300);
  await page.mouse.up();
  assert.equal(await width("#text"), 200);
  const panels = await width("#panels");
  await page.getByLabel("Width of the panels").press("ArrowLeft");
  assert.equal(await width("#panels"), panels + 24);

  const board = await width("#board");
  await press(page, "Text");
  await press(page, "Panels");
  assert.ok((await width("#board")) > board + 450);
  await page.locator("#tally").click();
  await page.locator("#findings button:focus").waitFor();
  assert.ok(await isFocusInView(page));

  await page.setViewportSize({ width: 700, height: 400 });
  await page.locator("#rules button", { hasText: "BABA IS YOU" }).click();
  assert.ok(await isFocusInView(page));
});

test("one tile is dragged, and choosing a tile takes the pencil even with a selection", async () => {
  const page = await withLevel(`${WALK}. . .\n`);
  const drag = async (from: [number, number], to: [number, number]) => {
    await page.mouse.move(...(await cell(page, ...from, 3)));
    await page.mouse.down();
    await page.mouse.move(...(await cell(page, ...to, 3)));
    await page.mouse.up();
  };
  const ends = (...last: string[]) =>
    eventually(async () => assert.deepEqual((await rows(page)).slice(3), last));
  await page.mouse.click(...(await cell(page, 0, 2, 3)));
  await drag([0, 2], [1, 2]);
  await ends(". baba flag", ". . .");
  await drag([0, 3], [1, 3]);
  await page.locator('#palette button[aria-label="rock"]').click();
  await shows(page, '[aria-pressed="true"]', "Pencil");
  await page.keyboard.press("Enter");
  await ends(". baba flag", "rock rock .");
});

test("play keeps an error in view, and an edit that breaks a replay is marked at once", async () => {
  const page = await withLevel(`solution: RR\n${WALK}`);
  await press(page, "Replay");
  await shows(page, "#tape", "RR");
  await page
    .locator(".cm-content")
    .fill(`solution: RR\n${WALK.replace("baba . flag", "baba edge flag")}`);
  await shows(page, "#failure", "do not win");
  await page.locator("#tape .failing").waitFor();
  await page.locator(".cm-content").fill(WALK.replace("baba . flag", "baba WNI flag"));
  await page.locator(".playing #findings .error").waitFor();
});

test("on a phone, an edit is undone by a tap, and two fingers scroll a zoomed board", async () => {
  const page = await withLevel(LARGE, {
    viewport: { width: 375, height: 667 },
    hasTouch: true,
    isMobile: true,
  });
  await page.getByRole("button", { name: "Erase" }).tap();
  for (let step = 0; step < 4; step++) {
    await page.getByRole("button", { name: "+", exact: true }).tap();
  }
  const before = await rows(page);
  await page.touchscreen.tap(...(await cell(page, 0, 1, 33)));
  await eventually(async () => assert.match((await rows(page))[1] ?? "", /^\. /));
  await page.getByRole("button", { name: "Undo the edit" }).tap();
  await eventually(async () => assert.deepEqual(await rows(page), before));

  const [, y] = await cell(page, 0, 2, 33);
  const screen = await page.context().newCDPSession(page);
  const fingers = (x: number) => [
    { x, y, id: 0 },
    { x, y: y + 60, id: 1 },
  ];
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(300) });
  for (let x = 280; x >= 40; x -= 20) {
    await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(x) });
  }
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await eventually(async () =>
    assert.ok((await page.locator("#board").evaluate((it) => it.scrollLeft)) > 100),
  );
  assert.deepEqual(await rows(page), before);
});
