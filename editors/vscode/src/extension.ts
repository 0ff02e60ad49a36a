import * as vscode from "vscode";

import { gameEditor } from "./gameEditor";
import { SidePreview } from "./sidePreview";
import { Server } from "./server";

const RESHAPES = [
  "insertRowAbove",
  "insertRowBelow",
  "insertColumnLeft",
  "insertColumnRight",
  "deleteRow",
  "deleteColumn",
];

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const server = (running = new Server(context));
  const started = server.restart();
  const side = new SidePreview(context.extensionUri, server);
  const command = vscode.commands.registerCommand;
  context.subscriptions.push(
    server.log,
    side,
    gameEditor(context.extensionUri, server),
    command("babalint.newLevel", newLevel),
    command("babalint.showPreview", () => side.open()),
    command("babalint.restartServer", () => server.restart()),
    command("babalint.showLog", () => server.log.show()),
    ...RESHAPES.map((name) =>
      command(`babalint.${name}`, () =>
        vscode.commands.executeCommand("editor.action.codeAction", {
          kind: `refactor.rewrite.babalint.${name}`,
          apply: "first",
        }),
      ),
    ),
    server.onDidGiveSolution(({ uri, level, answer }) =>
      side.open(uri)?.present(level, { type: "watch", moves: answer }),
    ),
    server.onDidReview(({ uri, level, answer }) =>
      side.open(uri)?.present(level, { type: "review", review: answer }),
    ),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("babalint.server")) {
        await server.restart();
      }
    }),
  );
  await started;
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

async function newLevel(): Promise<void> {
  await vscode.window.showTextDocument(
    await vscode.workspace.openTextDocument({ language: "baba" }),
    vscode.ViewColumn.One,
  );
  await vscode.commands.executeCommand("editor.action.insertSnippet", {
    langId: "baba",
    name: "Level",
  });
}
