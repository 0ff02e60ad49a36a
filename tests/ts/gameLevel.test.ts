// An open `.l` level never loses what the author did, here or in the game, unless they were asked.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";

import type { Change, Snapshot, Target } from "../../editors/board/generated";
import { Backup } from "../../editors/vscode/src/model/backup";
import { type Conflict, OpenGameLevel } from "../../editors/vscode/src/model/openGameLevel";
import { latestBackup } from "../../editors/vscode/src/model/releasedBackup";
import { EXTENSIONS, readSnapshot, sibling } from "../../editors/vscode/src/model/snapshot";
import { look, merge, type Plain, Random, randomEdit, Stacks, START, walk } from "./levels/plain";
import { Server } from "./levels/server";

const home = fs.mkdtempSync(path.join(os.tmpdir(), "babalint-"));
const server = new Server();
let start: Snapshot;

before(async () => {
  fs.writeFileSync(path.join(home, "start.baba"), START);
  execFileSync("babalint", ["convert", "start.baba", "--to", "game", "-o", "start.l"], {
    cwd: home,
    stdio: "pipe",
  });
  start = await readSnapshot(path.join(home, "start.l"));
  await server.start();
});
after(async () => {
  await server.stop();
  fs.rmSync(home, { recursive: true });
});

/** A level in a folder of its own, and all that the author is told of it. */
class Folder {
  readonly file = path.join(fs.mkdtempSync(path.join(home, "level-")), "level.l");
  readonly backup = new Backup(`${this.file}.backup`);
  readonly conflicts: Conflict[] = [];
  readonly warnings: string[] = [];

  constructor() {
    this.write(start);
  }

  open(): Promise<OpenGameLevel> {
    return OpenGameLevel.open(this.file, server, this.backup, {
      changed: () => undefined,
      conflicted: (conflict) => this.conflicts.push(conflict),
      warn: (message) => this.warnings.push(message),
    });
  }

  target(files: Snapshot): Target {
    return { textDocument: { uri: pathToFileURL(this.file).href }, level: 0, files };
  }

  look(files: Snapshot): Promise<Plain> {
    return look(server, this.target(files));
  }

  write(files: Partial<Snapshot>): void {
    for (const [name, content] of Object.entries(files)) {
      const file = sibling(this.file, EXTENSIONS[name as keyof Snapshot]);
      if (content) {
        fs.writeFileSync(file, content, "base64");
      } else {
        fs.rmSync(file, { force: true });
      }
    }
  }

  /** As the game would. */
  async changeOnDisk(change: Change): Promise<void> {
    const target = this.target(await readSnapshot(this.file));
    const files = (await server.request("change", target, { change }))?.files;
    assert.ok(files);
    this.write(files);
  }
}

/** Does each thing to a real level and to the plain model. */
class Trial {
  private mine: Stacks<Plain>;
  private base: Plain;

  constructor(
    private readonly random: Random,
    private readonly folder: Folder,
    private level: OpenGameLevel,
    private disk: Plain,
  ) {
    this.mine = new Stacks(disk);
    this.base = disk;
  }

  async edit(): Promise<void> {
    const [change, after] = randomEdit(this.random, this.mine.current);
    await this.level.change(change);
    this.mine.push(after);
  }

  async undo(): Promise<void> {
    await this.level.undo();
    this.mine.undo();
  }

  async redo(): Promise<void> {
    await this.level.redo();
    this.mine.redo();
  }

  async save(): Promise<void> {
    const before = this.level.current;
    const failure = await this.level.save().catch((error: Error) => error);
    assert.equal(failure !== undefined, this.conflict !== undefined, failure?.message);
    this.expectDiskTakenIn(before);
    if (!failure) {
      this.expectSaved();
    }
  }

  /** The window goes without warning, and only the files are left. */
  async reload(): Promise<void> {
    const [before, mine, wasUnsaved] = [
      this.level.current,
      this.mine.current,
      this.level.isUnsaved,
    ];
    this.level = await this.folder.open();
    if (!wasUnsaved) {
      this.base = this.disk;
      this.mine = new Stacks(this.disk);
      return;
    }
    this.mine = new Stacks(this.base);
    const stored = await this.folder.backup.read();
    assert.equal(stored !== undefined, this.level.isUnsaved);
    this.mine.push(mine);
    this.expectDiskTakenIn(before);
  }

  async changeOnDiskUnnoticed(): Promise<void> {
    const [change, after] = randomEdit(this.random, this.disk);
    await this.folder.changeOnDisk(change);
    this.disk = after;
  }

  async changeOnDisk(): Promise<void> {
    await this.changeOnDiskUnnoticed();
    const before = this.level.current;
    await this.level.followDisk();
    this.expectDiskTakenIn(before);
  }

  /** Answers the question about a conflict, if one was asked. */
  async choose(): Promise<void> {
    const [conflict, before] = [this.conflict, this.level.current];
    if (!conflict) {
      return;
    }
    if (this.random.below(2) === 0) {
      await this.level.revert();
      this.base = this.disk;
      this.expectStep(before, this.disk);
      return;
    }
    const isAsTold = isDeepStrictEqual(conflict.theirs, await readSnapshot(this.folder.file));
    await this.level.overwrite(conflict);
    if (isAsTold && isDeepStrictEqual(before, this.level.current)) {
      this.expectSaved();
    } else {
      this.expectDiskTakenIn(before);
    }
  }

  async check(): Promise<void> {
    const { folder, level, mine } = this;
    assert.deepEqual(await folder.look(level.current), mine.current);
    assert.deepEqual(await folder.look(await readSnapshot(folder.file)), this.disk);
    assert.ok(level.isUnsaved || isDeepStrictEqual(mine.current, this.base));
    assert.deepEqual(folder.warnings, []);
  }

  /** The one that the author was last told of, if it still stands. */
  private get conflict(): Conflict | undefined {
    return this.folder.conflicts.findLast((conflict) => this.level.has(conflict));
  }

  private expectSaved(): void {
    this.disk = this.base = this.mine.current;
    assert.ok(!this.level.isUnsaved);
  }

  private expectStep(before: Snapshot, after: Plain): void {
    if (isDeepStrictEqual(before, this.level.current)) {
      assert.deepEqual(this.mine.current, after);
    } else {
      this.mine.push(after);
    }
  }

  private expectDiskTakenIn(before: Snapshot): void {
    const [base, mine, disk] = [this.base, this.mine.current, this.disk];
    const rows = merge(base.rows, mine.rows, disk.rows);
    const solution = merge(base.solution, mine.solution, disk.solution);
    if (this.conflict) {
      const isOneSize = [mine, disk].every((it) => it.rows.length === base.rows.length);
      assert.ok(!rows || solution === undefined || !isOneSize, this.conflict.reason);
      return;
    }
    assert.ok(rows && solution !== undefined, "a conflict went unsaid");
    this.base = disk;
    this.expectStep(before, { rows, solution });
  }
}

test("random edits, undos, saves, reloads and changes on disk agree with a plain model", async () => {
  const often = ["edit", "edit", "undo", "save"] as const;
  const others = ["redo", "reload", "changeOnDisk", "changeOnDiskUnnoticed", "choose"] as const;
  let conflicts = 0;
  for (let seed = 1; seed <= 12; seed++) {
    const [random, folder] = [new Random(seed), new Folder()];
    const trial = new Trial(random, folder, await folder.open(), await folder.look(start));
    await walk(seed, random, [...often, ...often, ...others], trial);
    conflicts += folder.conflicts.length;
  }
  assert.ok(conflicts > 0);
});

const place = (x: number, tile: string): Change => ({ kind: "place", cells: [[[x, 2], tile]] });
const lastRow = async (folder: Folder, level: OpenGameLevel) =>
  (await folder.look(level.current)).rows.at(-1)?.join(" ");

test("an undo back to what is on disk leaves nothing unsaved, and no backup", async () => {
  const folder = new Folder();
  const level = await folder.open();
  await level.change(place(0, "key"));
  await level.undo();
  assert.ok(!level.isUnsaved);
  assert.ok(!fs.existsSync(folder.backup.file));
});

test("a conflict with a half-written level ends when the rest is written", async () => {
  const folder = new Folder();
  const level = await folder.open();
  await level.change(place(0, "key"));
  folder.write({ board: start.board.slice(0, 24) });
  await level.followDisk();
  assert.equal(folder.conflicts.length, 1);
  folder.write(start);
  await folder.changeOnDisk(place(3, "flag"));
  await level.save();
  assert.equal(await lastRow(folder, level), "key . rock flag");
});

test("a level that is deleted on disk stays open, and saving writes it again", async () => {
  const folder = new Folder();
  const level = await folder.open();
  await level.change(place(0, "key"));
  folder.write({ board: "", description: "" });
  await level.followDisk();
  await level.save();
  assert.equal(await lastRow(folder, await folder.open()), "key . rock .");
});

test("a level that is moved onto an open one brings its unsaved work", async () => {
  const [source, folder] = [new Folder(), new Folder()];
  await (await source.open()).change(place(0, "key"));
  const replaced = await folder.open();
  await replaced.change(place(1, "flag"));
  await replaced.takeOver(source.backup);
  assert.equal(await lastRow(folder, replaced), "key . rock .");
  assert.ok(replaced.isUnsaved && !fs.existsSync(source.backup.file));
});

test("a backup of release 0.1.0 is restored", async () => {
  const folder = new Folder();
  const stored = '[{"kind":"paint","cells":[[0,2],[1,2]],"tile":"key","stack":false}]';
  fs.writeFileSync(folder.backup.file, stored);
  assert.equal(await lastRow(folder, await folder.open()), "key key rock .");
  assert.equal(await lastRow(folder, await folder.open()), "key key rock .");
  assert.equal(folder.warnings.length, 1);
});

test("a backup of release 0.1.0 is found by the name of the one that it replaced", async () => {
  const folder = fs.mkdtempSync(path.join(home, "storage-"));
  const [replaced, latest, ofAnother] = ["-19773597431", "-19773597432", "-2345494083"];
  fs.writeFileSync(path.join(folder, latest), "[]");
  fs.writeFileSync(path.join(folder, ofAnother), "[]");
  const found = await latestBackup("/pack/1level.l", path.join(folder, replaced));
  assert.equal(found, path.join(folder, latest));
});

test("a backup that cannot be restored is kept and named, and the level opens", async () => {
  const misfit = JSON.stringify([{ kind: "line", cell: [0, 40], change: "deleteRow" }]);
  for (const stored of [misfit, '{"base": {', "null", '{"base": 1}']) {
    const folder = new Folder();
    fs.writeFileSync(folder.backup.file, stored);
    assert.deepEqual((await folder.open()).current, start);
    const kept = /kept as (.*)$/.exec(folder.warnings.join())?.[1];
    assert.equal(fs.readFileSync(kept ?? "", "utf8"), stored);
  }
});
