import * as path from "node:path";
import * as vscode from "vscode";

import { Preview } from "./preview";
import type { Server } from "./server";

/** The one preview beside the text, which follows the level being edited. */
export class SidePreview {
  private preview: Preview | undefined;
  private wasClosed = false;
  private readonly listener = vscode.window.onDidChangeActiveTextEditor((editor) =>
    this.follow(editor),
  );

  constructor(
    private readonly assets: vscode.Uri,
    private readonly server: Server,
  ) {
    this.follow(vscode.window.activeTextEditor);
  }

  dispose(): void {
    this.listener.dispose();
    this.preview?.panel.dispose();
  }

  open(uri = vscode.window.activeTextEditor?.document.uri): Preview | undefined {
    this.preview?.panel.reveal(undefined, true);
    return uri && this.show(uri);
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

  private show(uri: vscode.Uri): Preview {
    if (!this.preview) {
      const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
      const panel = vscode.window.createWebviewPanel("babalint.preview", "Preview", beside, {
        retainContextWhenHidden: true,
      });
      panel.onDidDispose(() => {
        [this.preview, this.wasClosed] = [undefined, true];
      });
      this.preview = new Preview(panel, this.assets, this.server, uri);
    }
    this.preview.panel.title = `Preview ${path.posix.basename(uri.path)}`;
    this.preview.show(uri);
    return this.preview;
  }
}
