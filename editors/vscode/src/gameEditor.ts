import { createHash } from "node:crypto";
import * as path from "node:path";
import * as vscode from "vscode";

import type { Cell, Scene } from "../../board/generated";
import type { Move } from "./companions";
import { FileOperations } from "./fileOperations";
import { GameDocument } from "./gameDocument";
import { GameVersion, isOnDisk, targetOf, VIEW_TYPE } from "./gameVersion";
import { Backup } from "./model/backup";
import { demand } from "./model/connection";
import { latestBackup } from "./model/releasedBackup";
import { readSnapshot } from "./model/snapshot";
import { Preview } from "./preview";
import type { Server } from "./server";

type Document = GameDocument | GameVersion;

/**
 * Edits a `.l` file of the game's editor on the board.
 *
 * VS Code is told only that the content has changed. Given single edits, it would take a level as
 * saved whenever their number is what it was at the last save.
 */
export class GameEditor implements vscode.CustomEditorProvider<Document> {
  private readonly edited = new vscode.EventEmitter<
    vscode.CustomDocumentContentChangeEvent<Document>
  >();
  readonly onDidChangeCustomDocument = this.edited.event;
  private readonly shown = new Map<Preview, Document>();
  private readonly operations = new FileOperations({
    move: (level) => this.moveUnsaved(level),
    discard: (level) => this.backupOf(level).remove(),
  });

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {}

  register(): vscode.Disposable {
    return vscode.Disposable.from(
      vscode.window.registerCustomEditorProvider(VIEW_TYPE, this, {
        webviewOptions: { retainContextWhenHidden: true },
        supportsMultipleEditorsPerDocument: true,
      }),
      this.operations,
    );
  }

  /**
   * Each level has one backup, at a fixed place. The id that VS Code hands back after a reload may
   * be that of an earlier backup, or be missing, so it cannot say where the latest work is.
   */
  private backupOf(level: vscode.Uri): Backup {
    const workspace = vscode.workspace.workspaceFile ?? vscode.workspace.workspaceFolders?.[0]?.uri;
    const key = JSON.stringify([workspace?.path, level.path]);
    const name = createHash("sha256").update(key).digest("hex");
    return new Backup(path.join(this.context.globalStorageUri.fsPath, "backups", `${name}.json`));
  }

  private async moveUnsaved({ oldUri, newUri }: Move): Promise<void> {
    const backup = this.backupOf(oldUri);
    for (const replaced of this.shown.values()) {
      if (replaced instanceof GameDocument && replaced.uri.path === newUri.path) {
        return replaced.level.takeOver(backup);
      }
    }
    await this.backupOf(newUri).adopt(backup);
  }

  async openCustomDocument(
    uri: vscode.Uri,
    { backupId }: vscode.CustomDocumentOpenContext,
  ): Promise<Document> {
    if (uri.scheme !== "file") {
      return GameVersion.open(uri);
    }
    await this.operations.settled();
    const backup = this.backupOf(uri);
    if (backupId) {
      const file = await latestBackup(uri.fsPath, vscode.Uri.parse(backupId).fsPath);
      await backup.adopt(new Backup(file));
    }
    const document = await GameDocument.open(uri, this.server, backup);
    document.onDidChange(() => this.markIfUnsaved(document));
    return document;
  }

  resolveCustomEditor(document: Document, panel: vscode.WebviewPanel): void {
    if (isOnDisk(document.uri)) {
      panel.title = `${path.basename(document.uri.fsPath)} (on disk)`;
    }
    const preview = new Preview(panel, this.context.extensionUri, this.server, () => document);
    const compare = (): void => void this.compareVersions(document.uri.path).catch(() => undefined);
    this.shown.set(preview, document);
    panel.onDidDispose(() => {
      this.shown.delete(preview);
      compare();
    });
    if (document instanceof GameDocument) {
      const listener = document.onDidChange(() => {
        preview.post({ type: "refresh" });
        compare();
      });
      panel.onDidDispose(() => void listener.dispose());
      this.markIfUnsaved(document);
    }
    compare();
  }

  private markIfUnsaved(document: GameDocument): void {
    if (document.level.isUnsaved) {
      this.edited.fire({ document });
    }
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

  async saveCustomDocument(document: Document): Promise<void> {
    if (document instanceof GameDocument) {
      await document.level.save();
    }
  }

  async saveCustomDocumentAs(document: Document, destination: vscode.Uri): Promise<void> {
    // VS Code has asked before replacing a `.l`, but knows nothing of the files beside it.
    const base = await readSnapshot(destination.fsPath);
    if (!base.board && (base.description || base.sidecar)) {
      throw new Error("A .ld or .babalint file of that name exists. Choose another name.");
    }
    await demand(this.server, "save", targetOf(destination, document.files), { base });
    // VS Code now shows the copy in place of this level, whose unsaved work has found its home.
    await this.revertCustomDocument(document);
  }

  async revertCustomDocument(document: Document): Promise<void> {
    if (document instanceof GameDocument) {
      await document.level.revert();
    }
  }

  /** The level keeps its backup up to date, and removes it once nothing is unsaved. */
  backupCustomDocument(document: Document): Promise<vscode.CustomDocumentBackup> {
    const id = vscode.Uri.file(this.backupOf(document.uri).file).toString();
    return Promise.resolve({ id, delete: () => undefined });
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
