import * as path from "node:path";
import * as vscode from "vscode";

import type { Source } from "./preview";
import type { Change, GameFiles, Target } from "./protocol";
import type { Server } from "./server";

async function readPair(uri: vscode.Uri): Promise<GameFiles> {
  const read = async (extension: string): Promise<string> => {
    const file = `${uri.path.slice(0, -2)}.${extension}`;
    // Git's URIs name their file a second time, in the query.
    const query = uri.query.replace(/\.l"/, `.${extension}"`);
    const bytes = await vscode.workspace.fs
      .readFile(uri.with({ path: file, query }))
      .then(undefined, () => new Uint8Array());
    return Buffer.from(bytes).toString("base64");
  };
  const [board, description, sidecar] = await Promise.all([
    read("l"),
    read("ld"),
    read("babalint"),
  ]);
  return { board, description, sidecar };
}

function isSame(one: GameFiles, other: GameFiles): boolean {
  return (
    one.board === other.board &&
    one.description === other.description &&
    one.sidecar === other.sidecar
  );
}

interface Step {
  change: Change;
  before: GameFiles;
  after: GameFiles;
}

/**
 * A level of the game's editor, as the files on disk and the changes made to them since. When the
 * game saves it meanwhile, those changes are made again to what the game saved.
 */
export class GameDocument implements vscode.CustomDocument, Source {
  readonly edited = new vscode.EventEmitter<vscode.CustomDocumentEditEvent<GameDocument>>();
  readonly changed = new vscode.EventEmitter<void>();
  /** The steps that lead to `files`, and how many of them the files on disk have. */
  private steps: Step[] = [];
  private saved = 0;
  private queue: Promise<unknown> = Promise.resolve();
  private readonly watcher: vscode.FileSystemWatcher | undefined;

  private constructor(
    readonly uri: vscode.Uri,
    private readonly server: Server,
    private onDisk: GameFiles,
    private files = onDisk,
  ) {
    if (!this.isReadOnly) {
      this.watcher = vscode.workspace.createFileSystemWatcher(
        new vscode.RelativePattern(vscode.Uri.joinPath(uri, ".."), "*.{l,ld,babalint}"),
      );
      const isMine = (saved: vscode.Uri): boolean =>
        path.posix.parse(saved.path).name === path.posix.parse(uri.path).name;
      // The game writes one file after the other, and the next event brings the rest.
      const follow = (saved: vscode.Uri): unknown =>
        isMine(saved) && this.inTurn(() => this.followDisk()).catch(() => undefined);
      [this.watcher.onDidChange, this.watcher.onDidCreate].forEach((on) => on(follow));
    }
  }

  /** `unsaved` are the changes of a backup. */
  static async open(uri: vscode.Uri, server: Server, unsaved: Change[]): Promise<GameDocument> {
    const document = new GameDocument(uri, server, await readPair(uri));
    document.steps = await document.redone(unsaved, document.onDisk);
    document.files = document.steps.at(-1)?.after ?? document.onDisk;
    return document;
  }

  get isReadOnly(): boolean {
    return this.uri.scheme !== "file";
  }

  get isLevel(): boolean {
    return Buffer.from(this.files.board, "base64").subarray(0, 8).toString() === "ACHTUNG!";
  }

  get target(): Target {
    return this.targetWith(this.files);
  }

  get unsaved(): Change[] {
    return this.steps.slice(this.saved).map((it) => it.change);
  }

  dispose(): void {
    this.watcher?.dispose();
  }

  change(change: Change): Promise<void> {
    return this.inTurn(async () => {
      const [step] = await this.redone([change], this.files);
      if (step && !isSame(step.before, step.after)) {
        this.saved = Math.min(this.saved, this.steps.length);
        this.take(step);
        this.edited.fire({
          document: this,
          label: change.kind,
          undo: () => this.inTurn(() => this.takeBack()),
          redo: () => this.changeAgain(change),
        });
      }
    });
  }

  private changeAgain(change: Change): Promise<void> {
    return this.inTurn(async () =>
      (await this.redone([change], this.files)).forEach((step) => this.take(step)),
    );
  }

  async undo(): Promise<void> {
    await vscode.commands.executeCommand("undo");
    await this.queue;
  }

  async redo(): Promise<void> {
    await vscode.commands.executeCommand("redo");
    await this.queue;
  }

  async save(): Promise<void> {
    await vscode.commands.executeCommand("workbench.action.files.save");
  }

  reveal(): Promise<void> {
    return Promise.resolve();
  }

  write(destination: vscode.Uri): Promise<void> {
    return this.inTurn(async () => {
      await (destination === this.uri ? this.followDisk() : undefined);
      if (!(await this.server.request("save", this.targetWith(this.files, destination), {}))) {
        throw new Error("babalint's server is not running.");
      }
      if (destination === this.uri) {
        [this.onDisk, this.saved] = [this.files, this.steps.length];
      }
    });
  }

  revert(): Promise<void> {
    return this.inTurn(async () => {
      [this.steps, this.saved] = [[], 0];
      this.show((this.onDisk = await readPair(this.uri)));
    });
  }

  private inTurn<T>(work: () => Promise<T> | T): Promise<T> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => undefined);
    return done;
  }

  private targetWith(files: GameFiles, uri = this.uri): Target {
    return {
      textDocument: { uri: uri.with({ scheme: "file", query: "" }).toString() },
      level: 0,
      files,
    };
  }

  private async redone(changes: Change[], start: GameFiles): Promise<Step[]> {
    const steps: Step[] = [];
    for (const change of changes) {
      const before = steps.at(-1)?.after ?? start;
      const after = (await this.server.request("change", this.targetWith(before), { change }))
        ?.files;
      if (!after) {
        throw new Error("babalint's server is not running.");
      }
      steps.push({ change, before, after });
    }
    return steps;
  }

  private take(step: Step): void {
    this.steps.push(step);
    this.show(step.after);
  }

  private takeBack(): void {
    this.show(this.steps.pop()?.before ?? this.files);
  }

  private show(files: GameFiles): void {
    this.files = files;
    this.changed.fire();
  }

  /** Fails, and changes nothing, where the unsaved changes do not fit what is on disk. */
  private async followDisk(): Promise<void> {
    const now = await readPair(this.uri);
    if (now.board && !isSame(now, this.onDisk)) {
      const steps = await this.redone(this.unsaved, now).catch((error: unknown) => {
        throw new Error(
          `The level was saved elsewhere, and your changes do not fit it: ${String(error)}. Use Save As to keep them.`,
        );
      });
      [this.steps, this.saved, this.onDisk] = [steps, 0, now];
      this.show(steps.at(-1)?.after ?? now);
    }
  }
}
