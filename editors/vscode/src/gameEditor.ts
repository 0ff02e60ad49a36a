import * as vscode from "vscode";

import { GameDocument } from "./gameDocument";
import { Preview } from "./preview";
import type { Cell, Change, Scene } from "./protocol";
import type { Server } from "./server";

/** Edits a `.l` file of the game's editor on the board. */
export class GameEditor implements vscode.CustomEditorProvider<GameDocument> {
  private readonly edited = new vscode.EventEmitter<vscode.CustomDocumentEditEvent<GameDocument>>();
  readonly onDidChangeCustomDocument = this.edited.event;
  private readonly shown = new Map<Preview, GameDocument>();

  constructor(
    private readonly assets: vscode.Uri,
    private readonly server: Server,
  ) {}

  register(): vscode.Disposable {
    return vscode.window.registerCustomEditorProvider("babalint.gameLevel", this, {
      webviewOptions: { retainContextWhenHidden: true },
      supportsMultipleEditorsPerDocument: true,
    });
  }

  async openCustomDocument(
    uri: vscode.Uri,
    { backupId }: vscode.CustomDocumentOpenContext,
  ): Promise<GameDocument> {
    const backup = backupId
      ? Buffer.from(await vscode.workspace.fs.readFile(vscode.Uri.parse(backupId))).toString()
      : "[]";
    const document = await GameDocument.open(uri, this.server, JSON.parse(backup) as Change[]);
    document.edited.event((edit) => this.edited.fire(edit));
    return document;
  }

  resolveCustomEditor(document: GameDocument, panel: vscode.WebviewPanel): void {
    if (!document.isLevel) {
      // Lex sources end in .l too, and belong in the text editor.
      return void setTimeout(() => {
        void vscode.commands
          .executeCommand("vscode.openWith", document.uri, "default", panel.viewColumn)
          .then(() => void panel.dispose());
      });
    }
    const preview = new Preview(panel, this.assets, this.server, () => document);
    const compare = (): void => void this.compareVersions(document.uri.path).catch(() => undefined);
    const listener = document.changed.event(() => (preview.post({ type: "refresh" }), compare()));
    this.shown.set(preview, document);
    panel.onDidDispose(() => (listener.dispose(), this.shown.delete(preview), compare()));
    compare();
  }

  /** Where two versions of one file are shown, as in a diff, marks the cells that differ. */
  private async compareVersions(file: string): Promise<void> {
    const shown = [...this.shown].filter(([, document]) => document.uri.path === file);
    const versions = [...new Set(shown.map(([, document]) => document))].slice(-2);
    const [one, other] =
      versions.length === 2
        ? await Promise.all(versions.map((it) => this.server.request("preview", it.target, {})))
        : [];
    shown.forEach(([preview]) =>
      preview.post({ type: "compare", cells: one && other ? differences(one, other) : [] }),
    );
  }

  saveCustomDocument(document: GameDocument): Promise<void> {
    return document.write(document.uri);
  }

  saveCustomDocumentAs(document: GameDocument, destination: vscode.Uri): Promise<void> {
    return document.write(destination);
  }

  revertCustomDocument(document: GameDocument): Promise<void> {
    return document.revert();
  }

  async backupCustomDocument(
    document: GameDocument,
    { destination }: vscode.CustomDocumentBackupContext,
  ): Promise<vscode.CustomDocumentBackup> {
    await vscode.workspace.fs.writeFile(destination, Buffer.from(JSON.stringify(document.unsaved)));
    return {
      id: destination.toString(),
      delete: () => void vscode.workspace.fs.delete(destination).then(undefined, () => undefined),
    };
  }
}

function differences(one: Scene, other: Scene): Cell[] {
  const [width, height] = [Math.max(one.width, other.width), Math.max(one.height, other.height)];
  const at = (scene: Scene, [x, y]: Cell): string | undefined =>
    x < scene.width ? scene.cells[y * scene.width + x] : undefined;
  const cells = Array.from({ length: width * height }, (_, index): Cell => [
    index % width,
    Math.floor(index / width),
  ]);
  return cells.filter((cell) => at(one, cell) !== at(other, cell));
}
