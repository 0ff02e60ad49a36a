import * as path from "node:path";
import * as vscode from "vscode";

import type { Change, Snapshot, Target } from "../../board/generated";
import type { Backup } from "./model/backup";
import { reasonOf } from "./model/connection";
import { type Conflict, OpenGameLevel } from "./model/openGameLevel";
import { onDiskUri, targetOf, VIEW_TYPE } from "./gameVersion";
import { plainText } from "./messages";
import type { Source } from "./preview";
import type { Server } from "./server";

/** The game writes one file after the other, so the disk is read once it has been quiet this long. */
const QUIET_MS = 150;

const COMPARE = "Compare";
const SAVE_AS = "Save Mine As…";
const OVERWRITE = "Overwrite";
const REVERT = "Discard Mine";

/** Joins an open level of the game's editor to VS Code's tabs, file watchers and messages. */
export class GameDocument implements vscode.CustomDocument, Source {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly listeners: vscode.Disposable[] = [];
  private timer: NodeJS.Timeout | undefined;
  private isDisposed = false;

  private constructor(
    readonly uri: vscode.Uri,
    readonly level: OpenGameLevel,
    private readonly server: Server,
  ) {
    const watcher = vscode.workspace.createFileSystemWatcher(
      new vscode.RelativePattern(vscode.Uri.joinPath(uri, ".."), "*.{l,ld,babalint}"),
    );
    const follow = (file: vscode.Uri): void => {
      if (path.posix.parse(file.path).name === path.posix.parse(uri.path).name) {
        this.followDisk();
      }
    };
    this.listeners.push(
      watcher,
      watcher.onDidChange(follow),
      watcher.onDidCreate(follow),
      watcher.onDidDelete(follow),
      // Merging needs the server.
      server.onDidStart(() => this.followDisk()),
      server.onDidStart(() => this.tellUnsaved()),
      this.onDidChange(() => this.tellUnsaved()),
    );
    this.tellUnsaved();
  }

  static async open(uri: vscode.Uri, server: Server, backup: Backup): Promise<GameDocument> {
    const opening: Promise<GameDocument> = OpenGameLevel.open(uri.fsPath, server, backup, {
      changed: () => void opening.then((document) => document.changed.fire()),
      conflicted: (conflict) => void opening.then((document) => document.settle(conflict)),
      warn: (message) => warn(uri, message),
    }).then((level) => new GameDocument(uri, level, server));
    return opening;
  }

  get files(): Snapshot {
    return this.level.current;
  }

  get target(): Target {
    return targetOf(this.uri, this.files);
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.timer);
    this.listeners.forEach((listener) => void listener.dispose());
    this.tellUnsaved();
  }

  /** So that Problems is about the level as it is shown. A server that has gone is told when it is back. */
  private tellUnsaved(): void {
    const isUnsaved = this.level.isUnsaved && !this.isDisposed;
    const target = { ...this.target, files: isUnsaved ? this.files : undefined };
    this.server.request("unsaved", target, {}).catch(() => undefined);
  }

  async change(change: Change): Promise<string[]> {
    const notes = await this.level.change(change);
    await this.markIfSaved();
    return notes;
  }

  async undo(): Promise<void> {
    await this.level.undo();
    await this.markIfSaved();
  }

  async redo(): Promise<void> {
    await this.level.redo();
    await this.markIfSaved();
  }

  async save(): Promise<void> {
    await vscode.commands.executeCommand("workbench.action.files.save");
  }

  reveal(): Promise<void> {
    return Promise.resolve();
  }

  /** Only a save takes the dot off a tab. With nothing unsaved, that save writes nothing. */
  async markIfSaved(): Promise<void> {
    const tab = vscode.window.tabGroups.activeTabGroup.activeTab;
    if (tab?.isDirty && this.isIn(tab) && this.level.matchesDisk) {
      await this.save();
    }
  }

  private isIn({ input }: vscode.Tab): boolean {
    return input instanceof vscode.TabInputCustom && input.uri.toString() === this.uri.toString();
  }

  private followDisk(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.level.followDisk().catch((error: unknown) => warn(this.uri, reasonOf(error)));
    }, QUIET_MS);
  }

  /** Lets the author choose between the two versions. */
  private async settle(conflict: Conflict): Promise<void> {
    const choice = await vscode.window.showWarningMessage(
      aboutLevel(
        this.uri,
        `it has changed on disk, and ${conflict.reason}. Your version stays here, and the other on disk, until you choose.`,
      ),
      COMPARE,
      SAVE_AS,
      OVERWRITE,
      REVERT,
    );
    // A message cannot be taken back, so it may have outlived its conflict.
    if (!choice || this.isDisposed || !this.level.has(conflict)) {
      return;
    }
    try {
      await this.carryOut(choice, conflict);
    } catch (error) {
      warn(this.uri, reasonOf(error));
    }
  }

  private async carryOut(choice: string, conflict: Conflict): Promise<void> {
    const open = (uri: vscode.Uri, column?: vscode.ViewColumn): Thenable<unknown> =>
      vscode.commands.executeCommand("vscode.openWith", uri, VIEW_TYPE, column);
    // VS Code's commands for saving act on the active tab.
    const group = vscode.window.tabGroups.all.find(({ tabs }) => tabs.some((it) => this.isIn(it)));
    await open(this.uri, group?.viewColumn);
    if (choice === COMPARE) {
      await open(onDiskUri(this.uri), vscode.ViewColumn.Beside);
      await this.settle(conflict);
    } else if (choice === SAVE_AS) {
      await vscode.commands.executeCommand("workbench.action.files.saveAs");
    } else {
      await (choice === OVERWRITE ? this.level.overwrite(conflict) : this.level.revert());
      await this.markIfSaved();
    }
  }
}

function warn(level: vscode.Uri, message: string): void {
  void vscode.window.showWarningMessage(aboutLevel(level, message));
}

function aboutLevel(level: vscode.Uri, message: string): string {
  return plainText(`${path.posix.basename(level.path)}: ${message}`);
}
