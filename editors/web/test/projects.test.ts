// A pack kept in the page, and playtested through links.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { test } from "node:test";

import { inflateSync, strToU8, unzipSync, zipSync } from "fflate";
import type { Page } from "playwright-core";

import { GAP } from "../../vscode/test/levels";
import { eventually } from "../../vscode/test/workbench";
import { ofText } from "../src/files";
import {
  downloaded,
  gameFiles,
  press,
  project,
  rows,
  serveForTests,
  shows,
  type Site,
  startCore,
  upload,
  uploadZip,
} from "./site";

const WALK = "title: Walk\nBABA IS YOU\nFLAG IS WIN\nbaba . flag\n";

let site: Site;
serveForTests((it) => (site = it));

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
  const zip = new Uint8Array(
    await downloaded(page, () => project(page, "Mine", "Download project")),
  );
  const expected = Object.entries(files).map(([name, bytes]) => [`Mine/${name}`, bytes]);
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

test("a panic costs one request, and says where it was", async () => {
  const core = await startCore();
  const place = { path: "a.baba", level: 0 };
  core.put(place.path, ofText(GAP));
  core.remember(place, ["DRRU"]);
  // Core cannot be asked again while it is at work.
  core.goOn = () => core.list(place.path).length > 0;
  assert.throws(() => core.ask("solve", place, {}), /Your work is as it was.*panicked at/s);
  assert.deepEqual(
    core.list(place.path)[0]?.findings.map((it) => it.code),
    ["shortcut"],
  );
});

test("each project has its own search, whose results stay and can be stored", async () => {
  const page = await site.visit();
  const lost = WALK.replace("baba . flag", "edge edge edge\nbaba edge flag");
  await uploadZip(page, "Other.zip", { "a.baba": WALK.replace("Walk", "Run"), "b.baba": GAP });
  await shows(page, "#levels h2", "Other");
  await uploadZip(page, "P.zip", {
    "1.baba": WALK,
    "2.baba": lost,
    "3.baba": `solution: SRR\n${WALK}`,
  });
  const [own, other] = ["P", "Other"].map((name) =>
    page.locator("#levels > section", { has: page.getByRole("toolbar", { name, exact: true }) }),
  );
  assert.ok(own && other);
  await own.getByText("3 levels: 1 won, 2 not settled.").waitFor();
  let workers = 0;
  page.on("worker", () => workers++);
  await project(page, "P", "Solve all");
  await own.getByText("2 won, 1 unwinnable, 0 not settled").waitFor();
  assert.equal(workers, Math.min(2, await page.evaluate<number>("navigator.hardwareConcurrency")));
  assert.equal(await other.getByText("solved in").count(), 0);

  await page.reload();
  await press(page, "Levels");
  await own.getByText("solved in 2 moves").waitFor();
  await project(page, "P", "Store solutions");
  await shows(page, "#message", "Stored 1 solution.");
  assert.deepEqual(await page.locator("li:has(.edited) .quiet").first().innerText(), "P/1.baba");
  assert.equal(await page.locator(".edited").count(), 1);
  const files = unzipSync(await downloaded(page, () => project(page, "P", "Download project")));
  assert.match(Buffer.from(files["P/1.baba"] ?? []).toString(), /solution: RR\n/);
  assert.match(Buffer.from(files["P/3.baba"] ?? []).toString(), /solution: SRR\n/);

  await own.getByText("Can the pack be finished?").click();
  await own.locator(".progress p", { hasText: "stuck" }).waitFor();
  assert.match(
    decodeURIComponent((await own.locator(".progress img").getAttribute("src")) ?? ""),
    />unwinnable</,
  );
});

test("a level is marked while it differs from what was opened", async () => {
  const page = await site.visit();
  await upload(page, "walk.baba", WALK);
  await shows(page, "#title", "Walk");
  await page.locator(".cm-content").press("Control+End");
  await page.keyboard.type(".");
  await shows(page, "#keeping", "edited, only in this browser");
  await upload(page, "walk.baba", `${WALK}.`);
  await press(page, "Levels");
  await page.locator("#levels button:has(.edited)").click();
  await page.keyboard.press("Control+z");
  await page.locator("#keeping:empty").waitFor({ state: "attached" });
  await upload(page, "walk.baba", GAP);
  await shows(page, "#message", "opened as walk (2).baba");
});

test("a set is a project, from which one level is removed, and which is downloaded whole", async () => {
  const levels = [1, 2, 3].map((id) => ({
    id,
    ascii: "_____\n_B12_\n_F13_\n_b.f_\n_____",
    tag: "mine",
  }));
  const page = await site.visit();
  await upload(page, "set.json", JSON.stringify({ levels }));
  page.once("dialog", (it) => void it.accept());
  await press(page, "Remove set.json, level 2");
  await shows(page, ".coverage", "2 levels");
  const rest = JSON.stringify({ levels: [levels[0], levels[2]] });
  assert.equal(
    String(await downloaded(page, () => project(page, "set.json", "Download project"))),
    rest,
  );

  await page.locator("#levels button", { hasText: "level 3" }).click();
  const download = (format: string) =>
    downloaded(page, () => page.getByLabel("Download", { exact: true }).selectOption(format));
  assert.equal(String(await download("keke")), rest);
  await download("baba");
  await shows(page, "#message", "the fields tag are not carried over");
});

test("a downloaded level keeps its comments, and the dialect that its folder gave it", async () => {
  const page = await site.visit();
  await uploadZip(page, "P.zip", {
    "babalint.toml": 'dialect = "game"\n',
    "a.baba": `// Mine\n${WALK}`,
  });
  await shows(page, "#about", "game");
  const text = await downloaded(page, () =>
    page.getByLabel("Download", { exact: true }).selectOption("baba"),
  );
  assert.equal(String(text), `dialect: game\n// Mine\n${WALK}`);
});

test("a pack's own sprites are drawn, and the game's from its folder", async (t) => {
  const page = await site.visit();
  const png = await page.screenshot({ clip: { x: 0, y: 0, width: 24, height: 24 } });
  const own =
    "[tiles]\nchanged=object000,\nobject000_name=baba\nobject000_image=mine\nobject000_root=0\n";
  await uploadZip(page, "P.zip", {
    ...(await gameFiles("1", WALK)),
    "1.ld": own,
    "Sprites/mine_0_1.png": png,
  });
  const sprites = () => page.locator("#board .sprite title").allTextContents();
  await eventually(async () => assert.deepEqual(await sprites(), ["baba"]));

  const game = fs.mkdtempSync(path.join(os.tmpdir(), "babalint-"));
  t.after(() => fs.rmSync(game, { recursive: true }));
  fs.mkdirSync(path.join(game, "Data/Sprites"), { recursive: true });
  fs.writeFileSync(path.join(game, "Data/Sprites/flag_0_1.png"), png);
  await press(page, "Levels");
  await page.locator('input[aria-label="Game sprites"]').setInputFiles(game);
  await shows(page, "#message", "1 sprite");
  const all = unzipSync(await downloaded(page, () => press(page, "Download all")));
  assert.deepEqual(
    Object.keys(all).filter((it) => it.endsWith(".png")),
    ["P/Sprites/mine_0_1.png"],
  );
  await page.locator("#levels button", { hasText: "P/1.l" }).click();
  await eventually(async () => assert.deepEqual(await sprites(), ["baba", "flag"]));
});
