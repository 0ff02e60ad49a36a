// The board's undo never loses what the author did to a `.baba` text, on the board or by typing.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";

import type { Position, Target, TextEdit } from "../../editors/board/generated";
import { OpenTextLevel, type TextBuffer } from "../../editors/vscode/src/model/openTextLevel";
import { look, type Plain, Random, randomEdit, Stacks, START, walk } from "./levels/plain";
import { Server } from "./levels/server";

const home = fs.mkdtempSync(path.join(os.tmpdir(), "babalint-"));
const server = new Server();

before(() => server.start());
after(async () => {
  await server.stop();
  fs.rmSync(home, { recursive: true });
});

/** Stands in for the editor's text document, and keeps the server's copy in step. */
class Editor implements TextBuffer {
  readonly target: Target;
  private content = START;
  private version = 1;

  constructor(readonly file: string) {
    fs.writeFileSync(file, START);
    const uri = pathToFileURL(file).href;
    this.target = { textDocument: { uri }, level: 0 };
    void server.notify("textDocument/didOpen", {
      textDocument: { uri, languageId: "baba", version: 1, text: START },
    });
  }

  text(): string {
    return this.content;
  }

  edit(edits: TextEdit[]): Promise<void> {
    const lines = this.content.split("\n");
    const offset = ({ line, character }: Position): number =>
      lines.slice(0, line).reduce((sum, it) => sum + it.length + 1, character);
    let [text, done] = ["", 0];
    for (const edit of edits.toSorted((a, b) => offset(a.range.start) - offset(b.range.start))) {
      text += this.content.slice(done, offset(edit.range.start)) + edit.newText;
      done = offset(edit.range.end);
    }
    return this.replace(text + this.content.slice(done));
  }

  replace(text: string): Promise<void> {
    this.content = text;
    return server.notify("textDocument/didChange", {
      textDocument: { ...this.target.textDocument, version: ++this.version },
      contentChanges: [{ text }],
    });
  }
}

/** A level, and the numbers of the comments that have been put above it. */
interface Text {
  level: Plain;
  comments: number[];
}

/** Does each thing to a real level and to the plain model. */
class Trial {
  private level: OpenTextLevel;
  private steps: Stacks<Text>;
  /** It is ahead of the steps by whatever the board has not yet seen. */
  private shown: Text;
  private disk: Text;
  private comments = 0;

  constructor(
    private readonly random: Random,
    private readonly editor: Editor,
    start: Plain,
  ) {
    this.level = new OpenTextLevel(editor, server);
    this.shown = this.disk = { level: start, comments: [] };
    this.steps = new Stacks(this.shown);
  }

  edit(): Promise<void> {
    return this.editWhile(() => Promise.resolve());
  }

  editWhileTyping(): Promise<void> {
    return this.editWhile(() => this.type());
  }

  async type(): Promise<void> {
    this.shown = { ...this.shown, comments: [++this.comments, ...this.shown.comments] };
    await this.editor.replace(`// ${this.comments}\n${this.editor.text()}`);
  }

  async undo(): Promise<void> {
    await this.level.undo();
    this.step(() => this.steps.undo());
  }

  async redo(): Promise<void> {
    await this.level.redo();
    this.step(() => this.steps.redo());
  }

  async save(): Promise<void> {
    await fs.promises.writeFile(this.editor.file, this.editor.text());
    this.disk = this.shown;
  }

  /** The editor brings its text back, and the board starts afresh. */
  reload(): Promise<void> {
    this.level = new OpenTextLevel(this.editor, server);
    this.steps = new Stacks(this.shown);
    return Promise.resolve();
  }

  /** The editor reads the file again, at once or after it has asked. */
  async changeOnDisk(): Promise<void> {
    const text = `// ${++this.comments}\n${fs.readFileSync(this.editor.file, "utf8")}`;
    fs.writeFileSync(this.editor.file, text);
    this.shown = this.disk = { ...this.disk, comments: [this.comments, ...this.disk.comments] };
    await this.editor.replace(text);
  }

  async check(): Promise<void> {
    const comments = [...this.editor.text().matchAll(/^\/\/ (\d+)$/gm)].map((it) => Number(it[1]));
    assert.deepEqual({ level: await look(server, this.editor.target), comments }, this.shown);
  }

  private async editWhile(meanwhile: () => Promise<void>): Promise<void> {
    const [change, level] = randomEdit(this.random, this.shown.level);
    await Promise.all([this.level.change(this.editor.target, change), meanwhile()]);
    this.step(() => this.steps.push({ ...this.shown, level }));
  }

  private step(take: () => void): void {
    if (!isDeepStrictEqual(this.shown, this.steps.current)) {
      this.steps.push(this.shown);
    }
    take();
    this.shown = this.steps.current;
  }
}

test("random edits, typing, undos, saves, reloads and changes on disk agree with a plain model", async () => {
  const often = ["edit", "undo", "redo"] as const;
  const others = ["type", "editWhileTyping", "save", "reload", "changeOnDisk"] as const;
  for (let seed = 1; seed <= 12; seed++) {
    const [random, editor] = [new Random(seed), new Editor(path.join(home, `${seed}.baba`))];
    const trial = new Trial(random, editor, await look(server, editor.target));
    await walk(seed, random, [...often, ...often, ...others], trial);
  }
});
