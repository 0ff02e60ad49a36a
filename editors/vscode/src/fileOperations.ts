import * as path from "node:path";
import * as vscode from "vscode";

import { deleteCompanions, type Move, moveCompanions } from "./companions";
import { VIEW_TYPE } from "./gameVersion";
import { plainText } from "./messages";
import { reasonOf } from "./model/connection";

/** VS Code says nothing of a move that fails, so one is given up after this long. */
const PATIENCE_MS = 10_000;

export interface UnsavedWork {
  move(level: Move): Promise<void>;
  discard(level: vscode.Uri): Promise<void>;
}

interface PendingMove {
  /** The open levels that move, also where a whole folder moves. */
  levels: Move[];
  timer: NodeJS.Timeout;
  finish: () => void;
}

/**
 * Keeps a level whole when VS Code moves or deletes its `.l`. VS Code closes a moved level without
 * a question, whatever is unsaved, and opens it afresh before it says that the move is done.
 */
export class FileOperations {
  private readonly pending = new Map<string, PendingMove>();
  private moved: Promise<unknown> = Promise.resolve();
  private readonly listeners = [
    vscode.workspace.onWillRenameFiles(({ files }) => this.willMove(files)),
    vscode.workspace.onDidRenameFiles(({ files }) => this.didMove(files)),
    vscode.workspace.onWillDeleteFiles((event) => event.waitUntil(deleteCompanions(event.files))),
    vscode.workspace.onDidDeleteFiles(({ files }) => this.didDelete(files).catch(showError)),
  ];

  constructor(private readonly unsaved: UnsavedWork) {}

  dispose(): void {
    this.listeners.forEach((listener) => void listener.dispose());
  }

  /** Settles once all of each level that is being moved has arrived. */
  async settled(): Promise<void> {
    await this.moved;
  }

  private willMove(moves: readonly Move[]): void {
    const levels: Move[] = [];
    for (const level of openLevels()) {
      const move = moves.find(({ oldUri }) => isWithin(level, oldUri));
      if (move) {
        const rest = path.posix.relative(move.oldUri.path, level.path);
        levels.push({ oldUri: level, newUri: vscode.Uri.joinPath(move.newUri, rest) });
      }
    }
    const done = new Promise<void>((finish) => {
      this.pending.set(keyOf(moves), { levels, finish, timer: setTimeout(finish, PATIENCE_MS) });
    });
    this.moved = Promise.all([this.moved, done]);
  }

  private async didMove(moves: readonly Move[]): Promise<void> {
    const pending = this.pending.get(keyOf(moves));
    this.pending.delete(keyOf(moves));
    clearTimeout(pending?.timer);
    await moveCompanions(moves).catch(showError);
    for (const level of pending?.levels ?? []) {
      await this.unsaved.move(level).catch(showError);
    }
    pending?.finish();
  }

  /** VS Code has asked about what was unsaved, and a later level of that name must not inherit it. */
  private async didDelete(deleted: readonly vscode.Uri[]): Promise<void> {
    for (const file of deleted) {
      await this.unsaved.discard(file);
    }
  }
}

function openLevels(): vscode.Uri[] {
  const levels = new Map<string, vscode.Uri>();
  for (const { input } of vscode.window.tabGroups.all.flatMap((group) => group.tabs)) {
    const isLevel = input instanceof vscode.TabInputCustom && input.viewType === VIEW_TYPE;
    if (isLevel && input.uri.scheme === "file") {
      levels.set(input.uri.path, input.uri);
    }
  }
  return [...levels.values()];
}

function isWithin(file: vscode.Uri, place: vscode.Uri): boolean {
  return file.path === place.path || file.path.startsWith(`${place.path}/`);
}

function keyOf(moves: readonly Move[]): string {
  return moves.map(({ oldUri }) => oldUri.toString()).join("\n");
}

function showError(error: unknown): void {
  void vscode.window.showErrorMessage(plainText(`babalint: ${reasonOf(error)}`));
}
