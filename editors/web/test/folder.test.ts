// A pack that is worked on in its own folder. The browser's private file system stands in for the disk.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { test, type TestContext } from "node:test";

import { chromium, type Page } from "playwright-core";

import { eventually, onPath } from "../../vscode/test/workbench";
import { whole } from "../src/files";
import {
  cell,
  gameFiles,
  press,
  project,
  serveForTests,
  shows,
  type Site,
  startCore,
} from "./site";

const YARD = "title: Yard\nBABA IS YOU .\nFLAG IS WIN .\nbaba . flag .\n";
const FOLDER = `(await (await navigator.storage.getDirectory()).getDirectoryHandle("Pack", { create: true }))`;

let site: Site;
serveForTests((it) => (site = it));

async function write(page: Page, files: Record<string, string | Buffer>): Promise<void> {
  for (const [name, content] of Object.entries(files)) {
    await page.evaluate(`(async () => {
      const stream = await (await ${FOLDER}.getFileHandle("${name}", { create: true })).createWritable();
      await stream.write(Uint8Array.of(${Buffer.from(content).join()}));
      await stream.close();
    })()`);
  }
}

async function read(page: Page, name: string): Promise<Buffer> {
  return Buffer.from(
    await page.evaluate<number[]>(`(async () => {
      const file = await (await ${FOLDER}.getFileHandle("${name}")).getFile();
      return [...new Uint8Array(await file.arrayBuffer())];
    })()`),
  );
}

/** The last column of the level on disk. */
async function columnOnDisk(page: Page): Promise<string[] | undefined> {
  const core = await startCore();
  for (const name of ["1.l", "1.ld"]) {
    core.put(name, whole(await read(page, name)));
  }
  return core
    .request("preview", { path: "1.l", level: 0 }, {})
    ?.cells.filter((_, at) => at % 4 === 3);
}

/** A private window cannot keep a folder in its storage, so this has a profile. */
async function withPack(t: TestContext): Promise<Page> {
  const profile = fs.mkdtempSync(path.join(os.tmpdir(), "babalint-"));
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: onPath("chromium"),
    viewport: { width: 1400, height: 900 },
  });
  t.after(async () => {
    await context.close();
    fs.rmSync(profile, { recursive: true });
  });
  await context.addInitScript(`window.showDirectoryPicker = async () => ${FOLDER}`);
  const page = await site.visit(site.url, context);
  await write(page, { ...(await gameFiles("1", YARD)), "2.baba": YARD, "mod.lua": "return 1" });
  await press(page, "Work in folder");
  await shows(page, ".standing", "All is saved in its folder");
  await page.locator("#levels button", { hasText: "Pack/1.l" }).click();
  await shows(page, "#about", "4×3");
  await page.locator('#palette button[aria-label="rock"]').click();
  await page.mouse.click(...(await cell(page, 3, 0, 4)));
  await shows(page, "#keeping", "not saved");
  return page;
}

test("what the game saves is merged with the page's edits, which Ctrl+S writes into the folder", async (t) => {
  const page = await withPack(t);
  await page.reload();
  await shows(page, "#keeping", "not saved");
  await write(page, await gameFiles("1", YARD.replace("flag .", "flag wall")));
  await shows(page, "#board .thing", "wall");
  assert.deepEqual(await columnOnDisk(page), [".", ".", "wall"]);

  await page.locator("#board").press("Control+s");
  await page.locator("#keeping:empty").waitFor({ state: "attached" });
  assert.deepEqual(await columnOnDisk(page), ["rock", ".", "wall"]);
  assert.equal(String(await read(page, "mod.lua")), "return 1");

  await press(page, "Levels");
  await write(page, { "3.baba": YARD });
  await page.evaluate(`(async () => ${FOLDER}.removeEntry("2.baba"))()`);
  await shows(page, "#levels", "Pack/3.baba");
  await eventually(async () => assert.equal(await page.getByText("Pack/2.baba").count(), 0));
});

test("a save over a clashing change keeps both versions, and removing the project leaves its folder", async (t) => {
  const page = await withPack(t);
  await write(page, await gameFiles("1", YARD.replace("YOU .", "YOU wall")));
  await page.locator("#board").press("Control+s");
  await shows(page, "#message", "Your version is kept as Pack (2)/1.l");
  await press(page, "Levels");
  page.once("dialog", (it) => void it.accept());
  await project(page, "Pack", "Remove project");
  await page.locator("#levels button", { hasText: "Pack (2)/1.l" }).click();
  await shows(page, "#board .thing", "rock");
  assert.deepEqual(await columnOnDisk(page), ["wall", ".", "."]);
});
