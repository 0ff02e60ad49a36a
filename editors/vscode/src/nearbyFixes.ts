import * as vscode from "vscode";

import type { Connection } from "./model/connection";

/**
 * Where the cursor has no quick fix, VS Code asks again as if it stood at each other finding of its
 * line. A Keke set may be all one line, and only the editor knows where the cursor really is.
 */
export async function isAboutAnotherLevel(
  server: Connection,
  document: vscode.TextDocument,
  asked: vscode.Range,
): Promise<boolean> {
  const editor = vscode.window.activeTextEditor;
  // A hover and the Problems view ask with a plain range, about the finding that was pointed at.
  const isForCursor = asked instanceof vscode.Selection && editor?.document === document;
  if (!isForCursor || asked.isEqual(editor.selection)) {
    return false;
  }
  const target = { textDocument: { uri: document.uri.toString() }, level: 0 };
  const levelAt = async ({ line, character }: vscode.Position): Promise<number | undefined> =>
    (await server.request("locate", target, { position: { line, character } }))?.level;
  return (await levelAt(asked.start)) !== (await levelAt(editor.selection.active));
}
