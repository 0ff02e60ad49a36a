// A level's `.ld` and sidecar go where its `.l` goes.

import * as fs from "node:fs/promises";
import * as path from "node:path";
import * as vscode from "vscode";

import { plainText } from "./messages";
import { EXTENSIONS, isBoard, sibling } from "./model/snapshot";

const COMPANIONS = [EXTENSIONS.description, EXTENSIONS.sidecar];

export type Move = vscode.FileRenameEvent["files"][number];

function hasLevelName(uri: vscode.Uri): boolean {
  return uri.scheme === "file" && path.extname(uri.fsPath).toLowerCase() === EXTENSIONS.board;
}

async function isLevel(uri: vscode.Uri): Promise<boolean> {
  // A folder cannot be read, and is no level.
  return hasLevelName(uri) && fs.readFile(uri.fsPath).then(isBoard, () => false);
}

function companion(level: vscode.Uri, extension: string): vscode.Uri {
  return level.with({ path: sibling(level.path, extension) });
}

/** The same for two spellings of one file, where case does not count. Undefined for no file. */
function identity(uri: vscode.Uri): Promise<string | undefined> {
  return fs.realpath(uri.fsPath).catch(() => undefined);
}

function isAmong(uri: vscode.Uri, others: readonly vscode.Uri[]): boolean {
  return others.some((other) => other.toString() === uri.toString());
}

function nameOf(uri: vscode.Uri): string {
  return path.basename(uri.fsPath);
}

/** VS Code makes this edit part of the deletion, so that one undo brings the whole level back. */
export async function deleteCompanions(
  deleted: readonly vscode.Uri[],
): Promise<vscode.WorkspaceEdit> {
  const edit = new vscode.WorkspaceEdit();
  for (const level of deleted) {
    if (!(await isLevel(level))) {
      continue;
    }
    for (const file of COMPANIONS.map((extension) => companion(level, extension))) {
      if (!isAmong(file, deleted) && (await identity(file))) {
        edit.deleteFile(file);
      }
    }
  }
  return edit;
}

/** For after the move, since until then it may still fail or be called off. */
export async function moveCompanions(moves: readonly Move[]): Promise<void> {
  const arrived = moves.map((move) => move.newUri);
  for (const move of moves) {
    if (hasLevelName(move.oldUri) && (await isLevel(move.newUri))) {
      await follow(move, arrived);
    }
  }
}

async function follow(level: Move, arrived: vscode.Uri[]): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  const inTheWay: string[] = [];
  const inherited: string[] = [];
  for (const extension of COMPANIONS) {
    const from = companion(level.oldUri, extension);
    const to = companion(level.newUri, extension);
    if (isAmong(to, arrived)) {
      continue;
    }
    const source = await identity(from);
    const target = await identity(to);
    const isTaken = target !== undefined && target !== source;
    if (source) {
      edit.renameFile(from, to, { overwrite: isTaken });
    }
    if (isTaken) {
      (source ? inTheWay : inherited).push(nameOf(to));
    }
  }

  const name = nameOf(level.newUri);
  if (inTheWay.length > 0 && !(await mayReplace(inTheWay, level))) {
    warn(`${name} was moved without its other files, which keep their old names.`);
  } else if (!(await vscode.workspace.applyEdit(edit))) {
    warn(`The other files of ${name} could not be moved, and keep their old names.`);
  } else if (inherited.length > 0) {
    warn(`${name} now goes with ${inherited.join(" and ")}, which it did not bring along.`);
  }
}

async function mayReplace(names: string[], level: Move): Promise<boolean> {
  const choice = await vscode.window.showWarningMessage(
    `Replace ${names.join(" and ")}?`,
    {
      modal: true,
      detail: `The level that was ${nameOf(level.oldUri)} needs its own files beside it, and their new names are taken.`,
    },
    "Replace",
  );
  return choice !== undefined;
}

function warn(message: string): void {
  void vscode.window.showWarningMessage(plainText(message));
}
