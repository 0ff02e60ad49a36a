// What a review finds, in the real workbench.

import { after, before, test } from "node:test";

import { GAP } from "./levels";
import { Workbench } from "./workbench";

let workbench: Workbench;

before(async () => {
  workbench = await Workbench.start({ "gap.baba": GAP });
  await workbench.load("gap.baba");
});
after(() => workbench.stop());

test("a review's shortcut is in Problems and on the board, until the gap is closed", async () => {
  const { page } = workbench;
  await page.locator(".codelens-decoration a", { hasText: "Review" }).click();
  await workbench.preview.locator("#review .verdict", { hasText: "just walking" }).waitFor();
  await workbench.pick(">View: Focus Problems", "Focus Problems");
  const problem = page.locator(".markers-panel .marker-message", { hasText: "without using box" });
  await problem.first().waitFor();

  const { preview } = workbench;
  await preview.locator("#findings button", { hasText: "DRRU wins" }).click();
  await page.keyboard.press("End");
  await preview.locator("#status", { hasText: "Won in 4 moves" }).waitFor();

  await page.keyboard.press("p");
  await preview.locator('#palette button[aria-label="edge"]').click();
  await preview.locator("#board").scrollIntoViewIfNeeded();
  await page.mouse.click(...(await workbench.cell(1, 5, 4)));
  await problem.first().waitFor({ state: "detached" });
  await preview.locator("#findings button").waitFor({ state: "detached" });
  await preview.locator("#review .fate", { hasText: "no longer wins" }).first().waitFor();
});
