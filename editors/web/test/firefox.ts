// The page's main path, in the system's own Firefox.

import assert from "node:assert/strict";
import { test } from "node:test";

import type { Browser } from "playwright-core";
// Later versions send a command that Debian's Firefox lacks.
import { firefox } from "playwright-for-firefox";

import { GAP } from "../../vscode/test/levels";
import { eventually, onPath } from "../../vscode/test/workbench";
import { cell, press, project, rows, shows, Site, uploadZip } from "./site";

test("a pack is opened, edited, solved, kept and playtested", async (t) => {
  // This channel drives an unpatched Firefox, through WebDriver BiDi.
  const options = { channel: "moz-firefox", executablePath: onPath("firefox-esr") };
  const site = await Site.start(() => firefox.launch(options) as unknown as Promise<Browser>);
  t.after(() => site.stop());
  const page = await site.visit();
  await page.locator("#findings .fixes button").first().click();
  await shows(page, "#rules", "FLAG IS WIN");

  await uploadZip(page, "P.zip", {
    "1.baba": GAP,
    "2.baba": "BABA IS YOU\nFLAG IS WIN\nbaba . flag\n. . .\n",
  });
  await project(page, "P", "Solve all");
  await shows(page, ".result", "solved in 2 moves");
  await page.locator("#levels button", { hasText: "P/2.baba" }).click();
  await shows(page, "#about", "3×4");
  await page.locator('#palette button[aria-label="rock"]').click();
  await page.mouse.click(...(await cell(page, 1, 3, 3)));
  await shows(page, "#keeping", "edited");
  await eventually(async () => {
    const other = await site.visit(site.url, page.context());
    assert.equal((await rows(other))[3], ". rock .");
    await other.close();
  });

  await press(page, "Levels");
  await project(page, "P", "Playtest link");
  const tester = await site.visit(await page.locator("#link").inputValue());
  await shows(tester, "#status", "0 moves");
  for (const key of ["ArrowDown", "ArrowRight", "ArrowRight", "ArrowUp"]) {
    await tester.keyboard.press(key);
  }
  await shows(tester, "#status", "Won in 4 moves");
  await press(tester, "Send my moves");
  const back = await site.visit(await tester.locator("#link").inputValue(), page.context());
  await back.locator("#attempts button").click();
  await shows(back, "#findings", "DRRU wins without using box");
  assert.deepEqual(site.faults, []);
});
