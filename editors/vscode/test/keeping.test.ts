// Nothing that an author did is lost: not to an undo, a reload, the game, or a change of name.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import * as path from "node:path";
import { after, before, test } from "node:test";

import { eventually, Workbench } from "./workbench";

const LEVEL = "dialect: game\nsolution: R\nBABA IS YOU .\nFLAG IS WIN .\nbaba flag . .\n. . . .\n";
const TALLER = LEVEL.replace("baba flag", ". . . .\n. . . .\nbaba flag");
const FILES = [".l", ".ld", ".babalint"];
const SET = JSON.stringify({
  levels: [
    { id: "fine", ascii: "_____\n_B12_\n_b.f_\n_F13_\n_____" },
    { id: "first", ascii: "_____\n_B12_\n_b.f_\n_31F_\n_____" },
    { id: "second", ascii: "_____\n_B12_\n_b.f_\n_31F_\n_____" },
  ],
});

let bench: Workbench;

const at = (name: string) => path.join(bench.folder, name);
const run = (...args: string[]) =>
  execFileSync("babalint", args, { cwd: bench.folder, encoding: "utf8", stdio: "pipe" });
const onDisk = (name: string) => run("convert", name, "--to", "baba").replace(/ +/g, " ");
const filesOf = (stem: string) => FILES.filter((it) => fs.existsSync(at(stem + it)));
const press = (key: string) => bench.page.keyboard.press(key);
const dirty = () => bench.page.locator(".tab.dirty");
const thing = (name: string) => bench.preview.locator("#board .thing", { hasText: name });
const toast = (hasText: string) => bench.page.locator(".notification-toast", { hasText }).first();
const dialog = (hasText: string) => bench.page.locator(".monaco-dialog-box", { hasText });
const answer = (question: string, name: string) =>
  dialog(question).getByRole("button", { name, exact: true }).click();

function write(name: string, text: string): void {
  fs.writeFileSync(at("source.baba"), text);
  run("convert", "source.baba", "--to", "game", "-o", name, "--force");
}

async function openLevel(name: string): Promise<void> {
  await bench.pick(">Notifications: Clear All Notifications");
  await bench.pick(">View: Close All Editor Groups");
  await bench.pick(name);
  await bench.preview.locator("#about", { hasText: "4×4" }).waitFor();
}

/** In the last row. */
async function paint(name: string, column: number): Promise<void> {
  await bench.preview.getByRole("button", { name: "Select", exact: true }).click();
  await bench.page.mouse.click(...(await bench.cell(column, 3, 4)));
  await bench.page.keyboard.type(`/${name}`, { delay: 15 });
  await press("Enter");
  await bench.page.mouse.click(...(await bench.cell(column, 3, 4)));
  await thing(name).waitFor();
}

async function save(): Promise<void> {
  await dirty().waitFor();
  await press("Control+s");
  await dirty().waitFor({ state: "detached" });
}

/** As the browser's button does, with no file asked for. */
async function refresh(): Promise<void> {
  await bench.page.reload();
  await bench.preview.locator("#board .ground").waitFor({ timeout: 90_000 });
}

/** The same for a tab that was opened in the last five seconds, which may not come back. */
async function refreshAndOpen(name: string): Promise<void> {
  await bench.page.reload();
  await bench.page.locator(".explorer-item").first().waitFor({ timeout: 90_000 });
  await bench.pick(name);
  await bench.page.locator(".tab.active", { hasText: name }).waitFor();
  await bench.preview.locator("#board .ground").waitFor({ timeout: 90_000 });
}

/** The explorer closes its menu and its input when a change on disk makes it refresh. */
async function inExplorer(name: string, command: string, next: () => Promise<void>): Promise<void> {
  await eventually(async () => {
    await press("Escape");
    await bench.page.getByRole("treeitem", { name, exact: true }).click({ button: "right" });
    await bench.page.getByRole("menuitem", { name: command }).hover({ timeout: 5000 });
    await press("Enter");
    await next();
  });
}

async function rename(from: string, to: string): Promise<void> {
  const input = bench.page.locator(".explorer-item input");
  await inExplorer(from, "Rename", () => input.fill(to, { timeout: 5000 }));
  await press("Enter");
}

before(async () => {
  bench = await Workbench.start({
    "set.json": SET,
    "lexer.l": "%%\n",
    "lexer.ld": "SECTIONS {}\n",
  });
  bench.page.on("dialog", (it) => void it.accept());
  for (const stem of ["undo", "past", "reload", "clash", "kept", "old", "mover", "gone"]) {
    write(`${stem}.l`, LEVEL);
  }
  await bench.loadFolder("");
});
after(() => bench.stop());

test("edit, save, undo and edit again is unsaved, and closing asks", async () => {
  await openLevel("undo.l");
  await paint("rock", 0);
  await save();
  await press("Control+z");
  await dirty().waitFor();
  await press("Control+y");
  await dirty().waitFor({ state: "detached" });
  await press("Control+z");
  await paint("key", 1);
  await bench.pick(">View: Close Editor");
  await answer("undo.l", "Save");
  await eventually(() => assert.match(onDisk("undo.l"), /\n\. key \. \.\n$/));
});

test("an undo past a save outlasts a change on disk, and a reload", async () => {
  await openLevel("past.l");
  await paint("rock", 0);
  await save();
  await press("Control+z");
  await dirty().waitFor();
  write("past.l", LEVEL.replace(". . . .", "rock . . key"));
  await thing("key").waitFor();
  assert.equal(await thing("rock").count(), 0);
  await bench.page.waitForTimeout(2000);
  await refreshAndOpen("past.l");
  await thing("key").click({ force: true });
  await save();
  assert.match(onDisk("past.l"), /\n\. \. \. key\n$/);
});

test("a reload keeps every edit, though VS Code remembers an earlier backup", async () => {
  await openLevel("reload.l");
  await paint("rock", 0);
  // The browser stores the open editors, with their backups' ids, every five seconds.
  await bench.page.waitForTimeout(10_000);
  await paint("key", 1);
  await bench.page.waitForTimeout(3000);
  await refresh();
  await thing("rock").waitFor();
  await thing("key").click({ force: true });
  await save();
  assert.match(onDisk("reload.l"), /\nrock key \. \.\n$/);
});

test("what the author chose not to save stays gone", async () => {
  await paint("skull", 2);
  await bench.pick(">View: Close Editor");
  await answer("reload.l", "Don't Save");
  await openLevel("reload.l");
  assert.equal(await thing("skull").count(), 0);
  assert.equal(await dirty().count(), 0);
});

test("rows inserted on disk are a conflict at once, and both versions outlast a save and a reload", async () => {
  await openLevel("clash.l");
  await paint("rock", 0);
  write("clash.l", TALLER);
  const theirs = onDisk("clash.l");
  await toast("changed on disk").waitFor();
  await press("Control+s");
  await toast("Failed to save").waitFor();
  await bench.page.waitForTimeout(2000);
  await refreshAndOpen("clash.l");
  await thing("rock").waitFor();
  await toast("changed on disk").getByRole("button", { name: "Compare" }).click();
  const boards = bench.page.locator("iframe.webview.ready").filter({ visible: true });
  const other = boards.nth(1).contentFrame().frameLocator("#active-frame");
  await other.locator("#about", { hasText: "4×6" }).waitFor();
  await bench.page.locator(".tab", { hasText: "clash.l (on disk)" }).waitFor();
  assert.equal(onDisk("clash.l"), theirs);

  await toast("changed on disk").getByRole("button", { name: "Overwrite" }).click();
  await dirty().waitFor({ state: "detached" });
  assert.match(onDisk("clash.l"), /WIN \.\nbaba flag \. \.\nrock \. \. \.\n$/);
});

test("the author's side of a conflict is saved under another name", async () => {
  await openLevel("kept.l");
  await paint("rock", 0);
  write("kept.l", TALLER);
  const theirs = onDisk("kept.l");
  await toast("changed on disk").getByRole("button", { name: "Save Mine As" }).click();
  const input = bench.page.locator(".quick-input-box input");
  await eventually(async () => assert.match(await input.inputValue(), /kept\.l$/));
  await input.fill(at("copy.l"));
  await press("Enter");
  await bench.page.locator(".tab.active", { hasText: "copy.l" }).waitFor();
  assert.match(onDisk("copy.l"), /\nrock \. \. \.\n$/);
  assert.equal(onDisk("kept.l"), theirs);
  assert.equal(await dirty().count(), 0);
});

test("a level that is renamed or moved takes its files along, and its unsaved work", async () => {
  await openLevel("old.l");
  await paint("rock", 0);
  await rename("old.l", "new.l");
  await bench.page.locator(".tab.active", { hasText: "new.l" }).waitFor();
  await thing("rock").click({ force: true });
  await save();
  assert.deepEqual([filesOf("old"), filesOf("new")], [[], FILES]);
  assert.match(onDisk("new.l"), /solution: R\n[^]*\nrock \. \. \.\n$/);

  await rename("new.l", "a/new.l");
  await eventually(() => assert.deepEqual([filesOf("new"), filesOf("a/new")], [[], FILES]));
  await bench.page.locator(".breadcrumbs-control", { hasText: /^a/ }).waitFor();
  await paint("key", 1);
  await rename("a", "b");
  // When a folder moves, VS Code asks about the old tab, though the new one has the work.
  await answer("new.l", "Don't Save");
  await bench.page.locator(".breadcrumbs-control", { hasText: /^b/ }).waitFor();
  await eventually(async () => assert.equal(await dirty().count(), 1));
  await thing("key").click({ force: true });
  await save();
  assert.match(onDisk("b/new.l"), /\nrock key \. \.\n$/);
});

test("another level's files are not replaced unasked", async () => {
  fs.writeFileSync(at("taken.babalint"), "solution: UU\n");
  await rename("mover.l", "taken.l");
  await answer("Replace taken.babalint?", "Cancel");
  await toast("keep their old names").waitFor();
  assert.equal(fs.readFileSync(at("taken.babalint"), "utf8"), "solution: UU\n");
  assert.deepEqual(filesOf("mover"), [".ld", ".babalint"]);
});

test("a level is deleted with its files, and one undo brings them all back", async () => {
  await inExplorer("gone.l", "Delete", () => dialog("'gone.l'").waitFor({ timeout: 5000 }));
  await answer("'gone.l'", "Delete");
  await answer("babalint", "OK");
  await eventually(() => assert.deepEqual(filesOf("gone"), []));
  await bench.pick(">File: Focus on Files Explorer");
  await press("Control+z");
  await eventually(() => assert.deepEqual(filesOf("gone"), FILES));
});

test("a lex source is renamed alone", async () => {
  await rename("lexer.l", "scanner.l");
  await bench.page.getByRole("treeitem", { name: "scanner.l", exact: true }).waitFor();
  await bench.page.waitForTimeout(1000);
  assert.deepEqual([filesOf("lexer"), filesOf("scanner")], [[".ld"], [".l"]]);
});

test("in a set on one line, the quick fixes are those of the level under the cursor", async () => {
  await bench.pick(">View: Close All Editor Groups");
  await bench.pick("set.json");
  await bench.page.locator(".squiggly-warning").first().waitFor({ state: "attached" });
  const fixes = bench.page.locator(".action-widget .monaco-list-row", { hasText: "(level" });
  const askAt = async (text: string) => {
    await press("Escape");
    await bench.pick(`:1:${SET.indexOf(text) + 2}`, "line 1");
    await press("Control+.");
  };
  await eventually(async () => {
    await askAt("second");
    await fixes.filter({ hasText: "(level second)" }).first().waitFor({ timeout: 3000 });
  });
  assert.equal(await fixes.filter({ hasText: "(level first)" }).count(), 0);
  await askAt("fine");
  await bench.page.locator(".monaco-editor-overlaymessage, .action-widget").first().waitFor();
  assert.equal(await fixes.count(), 0);
});
