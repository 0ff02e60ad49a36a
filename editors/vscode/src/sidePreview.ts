import * as path from "node:path";
import * as vscode from "vscode";

import { Preview } from "./preview";
import type { ToWebview } from "./protocol";
import type { Answer, Server } from "./server";
import { TextSource } from "./textSource";

/** The one board beside the text, which follows the level being edited. */
export class SidePreview {
  private preview: Preview | undefined;
  private source: TextSource | undefined;
  private wasClosed = false;
  private readonly listeners = [
    vscode.window.onDidChangeActiveTextEditor((editor) => this.follow(editor)),
    vscode.workspace.onDidChangeTextDocument(({ document }) => this.refreshIf([document.uri])),
    // A changed babalint.toml shows as new diagnostics, with no change to the text.
    vscode.languages.onDidChangeDiagnostics(({ uris }) => this.refreshIf(uris)),
    vscode.window.onDidChangeTextEditorSelection(
      ({ textEditor }) => textEditor === vscode.window.activeTextEditor && this.mirrorCursor(),
    ),
  ];

  constructor(
    private readonly assets: vscode.Uri,
    private readonly server: Server,
  ) {
    this.follow(vscode.window.activeTextEditor);
  }

  dispose(): void {
    this.listeners.forEach((listener) => void listener.dispose());
    this.preview?.panel.dispose();
  }

  open(uri = vscode.window.activeTextEditor?.document.uri): void {
    this.preview?.panel.reveal(undefined, true);
    if (uri) {
      this.show(uri);
    }
  }

  /** What a code lens has come up with. Only a replay, which is immediate, takes the keyboard. */
  present({ uri, level, message }: Answer): void {
    const isWanted =
      message.type === "watch" ||
      this.source?.is(uri) ||
      vscode.window.activeTextEditor?.document.uri.toString() === uri.toString();
    if (isWanted) {
      this.open(uri);
      this.turnTo(level);
      this.preview?.panel.reveal(undefined, message.type !== "watch");
      this.post(message);
    }
  }

  private post(message: ToWebview): void {
    this.preview?.post(message);
  }

  private refreshIf(changed: readonly vscode.Uri[]): void {
    if (changed.some((uri) => this.source?.is(uri))) {
      this.post({ type: "refresh" });
    }
  }

  private follow(editor: vscode.TextEditor | undefined): void {
    // An editor without a column is one side of a diff, or a peek.
    if (editor?.document.languageId !== "baba" || editor.viewColumn === undefined) {
      return;
    }
    const opens = vscode.workspace
      .getConfiguration("babalint")
      .get<boolean>("preview.openAutomatically");
    if (this.preview || (opens && !this.wasClosed)) {
      this.show(editor.document.uri);
    }
  }

  private show(uri: vscode.Uri): void {
    if (!this.source?.is(uri)) {
      this.source = new TextSource(uri, this.server);
      this.post({ type: "reset" });
    }
    if (!this.preview) {
      const [first, beside] = [
        this.source,
        { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      ];
      const panel = vscode.window.createWebviewPanel("babalint.preview", "Preview", beside, {
        retainContextWhenHidden: true,
      });
      panel.onDidDispose(() => ([this.preview, this.wasClosed] = [undefined, true]));
      this.preview = new Preview(panel, this.assets, this.server, () => this.source ?? first);
    }
    this.preview.panel.title = `Preview ${path.posix.basename(uri.path)}`;
    void this.mirrorCursor();
  }

  private turnTo(level: number): void {
    if (this.source && this.source.level !== level) {
      this.source.level = level;
      this.post({ type: "reset" });
    }
  }

  private async mirrorCursor(): Promise<void> {
    const [source, cursor] = [this.source, this.source?.editor?.selection.start];
    if (source && cursor && this.preview) {
      const position = { line: cursor.line, character: cursor.character };
      const found = await this.server
        .request("locate", source.target, { position })
        .catch(() => null);
      if (found && source === this.source) {
        this.turnTo(found.level);
        this.post({ type: "cursor", cell: found.cell });
      }
    }
  }
}
