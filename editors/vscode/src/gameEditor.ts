import * as path from "node:path";
import * as vscode from "vscode";

import { Preview } from "./preview";
import type { Server } from "./server";

const MAGIC = "ACHTUNG!";

/** Shows a `.l` file of the game's editor as a read-only preview. The server reads it from disk. */
export function gameEditor(assets: vscode.Uri, server: Server): vscode.Disposable {
  const provider: vscode.CustomReadonlyEditorProvider = {
    openCustomDocument: (uri) => ({ uri, dispose: () => undefined }),
    async resolveCustomEditor({ uri }, panel) {
      const start = (await vscode.workspace.fs.readFile(uri)).subarray(0, MAGIC.length);
      if (Buffer.from(start).toString() !== MAGIC) {
        // Lex sources end in .l too, and belong in the text editor.
        setTimeout(() => {
          void vscode.commands
            .executeCommand("vscode.openWith", uri, "default", panel.viewColumn)
            .then(() => void panel.dispose());
        });
        return;
      }
      const preview = new Preview(panel, assets, server, uri);
      const watcher = vscode.workspace.createFileSystemWatcher(
        new vscode.RelativePattern(vscode.Uri.joinPath(uri, ".."), "*.{l,ld}"),
      );
      const refresh = (saved: vscode.Uri): void => {
        if (path.posix.parse(saved.path).name === path.posix.parse(uri.path).name) {
          preview.refresh();
        }
      };
      [watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete].forEach((on) => on(refresh));
      panel.onDidDispose(() => void watcher.dispose());
    },
  };
  return vscode.window.registerCustomEditorProvider("babalint.gameLevel", provider, {
    webviewOptions: { retainContextWhenHidden: true },
  });
}
