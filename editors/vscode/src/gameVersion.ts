import * as vscode from "vscode";

import type { Snapshot, Target } from "../../board/generated";
import { readSnapshot, sibling, takeSnapshot } from "./model/snapshot";
import type { Source } from "./preview";

export const VIEW_TYPE = "babalint.gameLevel";
const ON_DISK = "babalint-disk";

/** Names the version on disk of a level that is being edited. */
export function onDiskUri(level: vscode.Uri): vscode.Uri {
  // The query keeps an earlier comparison, if that is still open, from standing in for this one.
  return level.with({ scheme: ON_DISK, query: String(Date.now()) });
}

export function isOnDisk(uri: vscode.Uri): boolean {
  return uri.scheme === ON_DISK;
}

export function targetOf(uri: vscode.Uri, files: Snapshot): Target {
  const file = uri.with({ scheme: "file", query: "" });
  return { textDocument: { uri: file.toString() }, level: 0, files };
}

function readVersion(uri: vscode.Uri): Promise<Snapshot> {
  if (isOnDisk(uri)) {
    return readSnapshot(uri.fsPath);
  }
  return takeSnapshot(async (extension) => {
    // Git's URIs name their file a second time, in the query.
    const query = uri.query.replace(/\.l"/, `${extension}"`);
    const file = uri.with({ path: sibling(uri.path, extension), query });
    return vscode.workspace.fs.readFile(file).then(undefined, () => undefined);
  });
}

/** A version of a level of the game's editor that is only looked at, such as the old side of a diff. */
export class GameVersion implements vscode.CustomDocument, Source {
  readonly isReadOnly = true;

  private constructor(
    readonly uri: vscode.Uri,
    readonly files: Snapshot,
  ) {}

  static async open(uri: vscode.Uri): Promise<GameVersion> {
    return new GameVersion(uri, await readVersion(uri));
  }

  get target(): Target {
    return targetOf(this.uri, this.files);
  }

  readonly change = (): Promise<string[]> =>
    Promise.reject(new Error("This version of the level cannot be changed."));
  readonly undo = doNothing;
  readonly redo = doNothing;
  readonly save = doNothing;
  readonly reveal = doNothing;
  readonly dispose = (): void => undefined;
}

function doNothing(): Promise<void> {
  return Promise.resolve();
}
