// Levels made from nothing, as an author makes them: key by key, with held keys and fast drags.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import * as path from "node:path";
import { after, before, test } from "node:test";

import { eventually, Workbench } from "./workbench";

const WIDE = `${". ".repeat(32)}.\n`.repeat(18);
/** It is won at once, but with so much to push, the search for a shorter win takes all its time. */
const LONG = `solution: ${"R".repeat(29)}
BABA IS YOU ROCK IS PUSH FLAG IS WIN${" .".repeat(21)}
${`${". . rock ".repeat(10)}\n${". ".repeat(30)}\n`.repeat(3)}baba${" .".repeat(28)} flag
`;
const SMALL = "dialect: game\nsolution: LR\nBABA IS YOU . .\nFLAG IS . WIN baba\n. . . flag .\n";

let bench: Workbench;

const run = (program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd: bench.folder, encoding: "utf8" });
const plain = (text: string) => text.replace(/ +/g, " ").replace(/ $/gm, "");
const read = (name: string) => fs.readFileSync(path.join(bench.folder, name), "utf8");
const savedAs = (name: string, text: string) =>
  eventually(() => assert.equal(plain(read(name)), text));
const shows = (selector: string, hasText: string | RegExp) =>
  bench.preview.locator(selector, { hasText }).first().waitFor();
const button = (name: string) => bench.preview.getByRole("button", { name, exact: true });
const lens = (name: string) => bench.page.locator(".codelens-decoration a", { hasText: name });
const line = (hasText: string) =>
  bench.page.locator(".editor-instance .view-line", { hasText }).first();

/** A name in angle brackets is a key, and anything else is typed. */
async function keys(script: string, delay = 15): Promise<void> {
  for (const [text, key] of script.matchAll(/<([^>]+)>|[^<]+/g)) {
    await (key
      ? bench.page.keyboard.press(key, { delay })
      : bench.page.keyboard.type(text, { delay }));
  }
}

async function drag(from: [number, number], to: [number, number], columns: number): Promise<void> {
  await bench.page.mouse.move(...(await bench.cell(...from, columns)));
  await bench.page.mouse.down();
  await bench.page.mouse.move(...(await bench.cell(...to, columns)));
  await bench.page.mouse.up();
}

before(async () => {
  bench = await Workbench.start({
    "typed.baba": "",
    "built.baba": "",
    "wide.baba": WIDE,
    "long.baba": LONG,
    "small.baba": SMALL,
    "lexer.l": "%%\n[a-z]+ return WORD;\n",
  });
  run("babalint", "convert", "small.baba", "--to", "game", "-o", "pack.l");
  run("git", "init", "--quiet");
  run("git", "add", ".");
  run(
    "git",
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.com",
    "commit",
    "--quiet",
    "--message",
    "Start",
  );
  await bench.load("typed.baba");
  await bench.preview.locator("#board").waitFor();
});
after(() => bench.stop());

test("a level typed key by key, with a pause before each Enter, is exactly what was typed", async () => {
  const lines = [
    "dialect: game",
    "BABA IS YOU . .",
    ". . . . .",
    "baba - - - -",
    "FLAG IS WIN flag wall",
    ". . . . win",
  ];
  await bench.page.locator(".editor-instance .view-lines").click();
  for (const text of lines) {
    await keys(text, 30);
    await bench.page.waitForTimeout(500);
    await keys("<Enter>");
  }
  await keys("<Control+s>");
  await eventually(() => assert.equal(read("typed.baba"), `${lines.join("\n")}\n`));
});

test("Tab after BABA I gives IS, and not the letter", async () => {
  await keys("BABA ", 60);
  await bench.page.waitForTimeout(500);
  await keys("I");
  await bench.page.locator(".suggest-widget .monaco-list-row.focused", { hasText: "IS" }).waitFor();
  await keys("<Tab><Control+s>");
  await eventually(() => assert.match(read("typed.baba"), /\nBABA IS$/));
});

test("the next level opens beside the board, and is built from nothing on the board alone", async () => {
  await bench.preview.locator("#board").click();
  await bench.pick("built.baba");
  await shows("#board", "no board yet");
  await bench.preview.locator("#board").click();
  await keys("s8<Tab>6<Enter>");
  await shows("#about", "8×6");
  await keys("/wall<Enter>o");
  await drag([0, 1], [7, 5], 8);
  await keys("/water<Enter>b");
  await drag([1, 4], [6, 4], 8);
  await keys("v<Home><PageUp>tbaba is you<Enter><End><ArrowLeft><ArrowLeft>tflag is win<Enter>");
  await keys(
    "/baba<Enter><Home><ArrowDown><ArrowDown><ArrowRight><Enter>/flag<Enter><ArrowRight><Enter>",
  );
  // Moved, copied, turned, filled and picked.
  await keys("v<Alt+ArrowRight><Control+c><ArrowRight><Control+v><Delete><ArrowRight><Control+v>r");
  await keys(
    "/lava<Enter>f<ArrowDown><ArrowDown><Enter>i<Home><Enter>l<ArrowRight><ArrowUp><Enter><ArrowRight><Enter>",
  );
  await keys("v<Control+Enter><Control+z><Control+y><Control+z><Alt+Delete><Control+z><Control+s>");
  await savedAs(
    "built.baba",
    `BABA IS YOU . . FLAG IS WIN
wall wall wall wall wall wall wall wall
wall baba . flag . flag:down . wall
wall wall wall . . . . wall
wall lava lava lava lava lava lava wall
wall wall wall wall wall wall wall wall
`,
  );
});

test("held keys and quick strokes all land, and Delete erases where the mouse last painted", async () => {
  await bench.open("wide.baba");
  await shows("#about", "33×18");
  await button("Select").click();
  await bench.page.mouse.click(...(await bench.cell(0, 1, 33)));
  await keys("/rock<Enter>");
  for (let step = 0; step < 25; step++) {
    await bench.page.keyboard.down("ArrowRight");
    await bench.page.waitForTimeout(30);
  }
  await bench.page.keyboard.up("ArrowRight");
  await keys("<Enter><ArrowRight>".repeat(7), 75);
  await drag([0, 0], [32, 0], 33);
  await keys("<Delete><Control+s>");
  const row = (from: number, to: number) =>
    Array.from({ length: 33 }, (_, x) => (x >= from && x < to ? "rock" : ".")).join(" ");
  await savedAs(
    "wide.baba",
    [row(0, 32), row(25, 32), ...Array<string>(16).fill(row(0, 0)), ""].join("\n"),
  );
});

test("a search that the text has overtaken says so, and leaves the keyboard where it is", async () => {
  await bench.open("long.baba");
  await shows("#about", "30×8");
  await button("Solve").click();
  await button("Cancel").waitFor();
  await line("ROCK").click();
  await keys("<Control+Home>title: Begun during the search<Enter><ArrowLeft>", 40);
  await shows("#search-status", "The level changed during the search");
  await keys(", and ended after it<Control+s>");
  await eventually(() =>
    assert.equal(read("long.baba"), `title: Begun during the search, and ended after it\n${LONG}`),
  );
});

test("Replay takes the keyboard even during Play, and marks the move at which it fails", async () => {
  await bench.open("small.baba");
  await shows("#about", "5×3");
  await button("Play").click();
  await line("BABA").click();
  await lens("Replay").click();
  await shows("#failure", "do not win");
  await shows("#tape .failing", "R");
  await keys("n");
  await shows("#status", "+ FLAG IS WIN");
  assert.equal(await bench.page.locator(".tab.dirty").count(), 0);
});

test("the active tool and a win can be told in the light themes", async () => {
  const contrast = (selector: string) =>
    bench.preview.locator("body").evaluate<number, undefined>(`(() => {
      const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).reduce((sum, it, at) => sum + [0.2126, 0.7152, 0.0722][at] * (it / 255) ** 2.2, 0.05);
      const { color, backgroundColor } = getComputedStyle(document.querySelector('${selector}'));
      return light("255 255 255") / light(backgroundColor === "rgba(0, 0, 0, 0)" ? color : backgroundColor);
    })()`);
  await keys("<ArrowDown>");
  await shows("#status", "Won");
  fs.mkdirSync(path.join(bench.folder, ".vscode"));
  for (const [theme, kind] of [
    ["Light Modern", "light"],
    ["Default High Contrast Light", "high-contrast-light"],
  ]) {
    fs.writeFileSync(
      path.join(bench.folder, ".vscode/settings.json"),
      JSON.stringify({ "workbench.colorTheme": theme }),
    );
    await bench.preview.locator(`body[data-vscode-theme-kind="vscode-${kind}"]`).waitFor();
    assert.ok((await contrast("#status .won")) > 4.5);
    assert.ok((await contrast('.edits .bar > [aria-pressed="true"]')) > 4.5);
  }
});

const game = () => plain(run("babalint", "convert", "pack.l", "--to", "baba"));

test("a level of the game's editor is edited, played and saved, and keeps what the game saves meanwhile", async () => {
  await bench.pick(">View: Close All Editor Groups");
  await bench.pick("pack.l");
  await shows("#about", "5×3");
  await bench.page.mouse.click(...(await bench.cell(0, 2, 5)));
  await keys("trock is push<Enter>");
  await shows("#rules", "ROCK IS PUSH");
  await keys("<Control+z>");
  await bench.preview.locator("#rules", { hasText: "ROCK" }).waitFor({ state: "detached" });
  await keys("<Control+y>");
  await shows("#rules", "ROCK IS PUSH");

  fs.writeFileSync(path.join(bench.folder, "other.baba"), SMALL.replace("YOU . .", "YOU . key"));
  run("babalint", "convert", "other.baba", "--to", "game", "-o", "pack.l", "--force");
  await shows("#board .thing", "key");
  await keys("p<ArrowLeft><ArrowDown>");
  await shows("#status", "Won in 2 moves");
  await keys("<Enter>");
  await button("Replace it").click();
  await keys("<Escape><Control+s>");
  await eventually(() =>
    assert.match(
      game(),
      /solution: LD\n[^]*BABA IS YOU \. key\nFLAG IS \. WIN baba\nROCK IS PUSH flag \.\n$/,
    ),
  );

  await keys("<Delete>");
  await bench.page.locator(".tab.dirty").waitFor();
  await bench.pick(">File: Revert File");
  await shows("#rules", "ROCK IS PUSH");
  await button("Solve").click();
  await shows("#search-status", "Solved in 2 moves");
  await keys("p");
  await shows("#status", "Won in 2 moves");
});

test("Problems follows its unsaved edits, and a laptop has them in view with the tile's facts", async () => {
  const { page, preview } = bench;
  await keys("<Escape>");
  await page.mouse.click(...(await bench.cell(0, 0, 5)));
  await keys("<Delete>");
  await page.setViewportSize({ width: 1366, height: 650 });
  await shows("#findings", "no-you");
  for (const selector of ["#board .ground", "#tile", "#findings li"]) {
    const box = await preview.locator(selector).first().boundingBox();
    assert.ok(box && box.y + box.height <= 650, selector);
  }
  await page.setViewportSize({ width: 1500, height: 900 });

  await bench.pick(">View: Focus Problems", "Focus Problems");
  const problem = page.locator(".markers-panel .monaco-list-row", {
    hasText: /nothing is YOU.*", at \(2,0\)\)/s,
  });
  await problem.first().waitFor();
  await preview.locator("#board").press("Control+z");
  await problem.first().waitFor({ state: "detached" });
  await bench.pick(">View: Toggle Panel Visibility");
});

test("git's diff shows both versions of it, with the changed cells marked", async () => {
  await bench.pick(">View: Close All Editor Groups");
  await bench.page.keyboard.press("Control+Shift+g");
  await bench.page
    .locator(".scm-view .resource", { hasText: /^pack\.l(?!d)/ })
    .first()
    .click();
  const sides = bench.page.locator("iframe.webview.ready").filter({ visible: true });
  await eventually(async () => {
    const boards = (await sides.all()).map((it) => it.contentFrame().frameLocator("#active-frame"));
    const rules = await Promise.all(boards.map((it) => it.locator("#rules").innerText()));
    assert.deepEqual(rules.map((it) => it.includes("ROCK IS PUSH")).sort(), [false, true]);
    for (const board of boards) {
      assert.equal(
        (await board.locator(".frame.changed").getAttribute("d", { timeout: 1000 }))?.match(/M/g)
          ?.length,
        4,
      );
    }
  });
});

test("the old side of a text's diff adds no problems", async () => {
  await bench.page.locator(".scm-view .resource", { hasText: "built.baba" }).first().click();
  await bench.page.locator(".monaco-diff-editor").waitFor();
  await bench.pick(">View: Focus Problems");
  const problems = bench.page.locator(".markers-panel .monaco-list-row");
  await problems.first().waitFor();
  await bench.page.waitForTimeout(1000);
  assert.equal(await problems.filter({ hasText: "empty-level" }).count(), 0);
});

test("git's diff of a lex source is the ordinary one", async () => {
  fs.appendFileSync(path.join(bench.folder, "lexer.l"), "[0-9]+ return NUMBER;\n");
  await bench.pick(">View: Close All Editor Groups");
  await bench.page.keyboard.press("Control+Shift+g");
  await bench.page.locator(".scm-view .resource", { hasText: "lexer.l" }).first().click();
  const diff = bench.page.locator(".monaco-diff-editor");
  await diff.locator(".view-line", { hasText: "NUMBER" }).first().waitFor();
  await diff.locator(".line-insert").first().waitFor({ state: "attached" });
  assert.equal(await bench.page.locator(".tab", { hasText: "lexer.l" }).count(), 1);
});
