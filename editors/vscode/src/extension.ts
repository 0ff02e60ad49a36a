import * as vscode from "vscode";

import { GameEditor } from "./gameEditor";
import { openLevelsOnBoard } from "./levelTabs";
import { plainText } from "./messages";
import { reasonOf } from "./model/connection";
import { SidePreview } from "./sidePreview";
import { Server } from "./server";
import { TextSource } from "./textSource";

const RESHAPES = [
  "insertRowAbove",
  "insertRowBelow",
  "insertColumnLeft",
  "insertColumnRight",
  "deleteRow",
  "deleteColumn",
] as const;

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const server = (running = new Server(context));
  const started = server.restart();
  const side = new SidePreview(context.extensionUri, server);
  const command = vscode.commands.registerCommand;
  context.subscriptions.push(
    server.log,
    side,
    server.underlines,
    new GameEditor(context, server).register(),
    openLevelsOnBoard(),
    command("babalint.newLevel", newLevel),
    command("babalint.showPreview", () => side.open()),
    command("babalint.restartServer", () => server.restart()),
    command("babalint.showLog", () => server.log.show()),
    ...RESHAPES.map((name) => command(`babalint.${name}`, () => reshape(server, name))),
    server.onDidAnswer((answer) => side.present(answer)),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (["server", "game"].some((it) => change.affectsConfiguration(`babalint.${it}`))) {
        await server.restart();
      }
    }),
  );
  await started;
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

async function reshape(server: Server, change: (typeof RESHAPES)[number]): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (editor) {
    const [source, { line, character }] = [
      new TextSource(editor.document.uri, server),
      editor.selection.active,
    ];
    const found = await server.request("locate", source.target, { position: { line, character } });
    source.level = found?.level ?? 0;
    const done = found?.cell
      ? source.change({ kind: "line", cell: found.cell, change })
      : Promise.reject(new Error("put the cursor in a row of the board first"));
    const messages = await done.catch((error: unknown) => [reasonOf(error)]);
    for (const message of messages) {
      void vscode.window.showWarningMessage(plainText(`babalint: ${message}.`));
    }
  }
}

/** It has a path from the start, so that its folder's configuration applies and Save proposes a name. */
async function newLevel(): Promise<void> {
  const active = vscode.window.activeTextEditor?.document.uri;
  const folder =
    active?.scheme === "file"
      ? vscode.Uri.joinPath(active, "..")
      : vscode.workspace.workspaceFolders?.[0]?.uri;
  const taken = [
    ...(folder ? await vscode.workspace.fs.readDirectory(folder) : []).map(([name]) => name),
    ...vscode.workspace.textDocuments.map(({ uri }) => uri.path.split("/").at(-1)),
  ];
  const name =
    [...taken, ""].map((_, at) => `level-${at + 1}.baba`).find((it) => !taken.includes(it)) ?? "";
  const uri = (
    folder ? vscode.Uri.joinPath(folder, name) : vscode.Uri.parse(`untitled:${name}`)
  ).with({ scheme: "untitled" });
  await vscode.window.showTextDocument(
    await vscode.workspace.openTextDocument(uri),
    vscode.ViewColumn.One,
  );
  await vscode.commands.executeCommand("editor.action.insertSnippet", {
    langId: "baba",
    name: "Level",
  });
}
