// Lex sources end in `.l` too, and VS Code chooses an editor by the name alone. So the board is the
// default for no file, and takes over each tab that turns out to hold a level.

import * as vscode from "vscode";

import { VIEW_TYPE } from "./gameVersion";
import { isBoard } from "./model/snapshot";

export function openLevelsOnBoard(): vscode.Disposable {
  const pending = new Set<string>();
  const consider = async (tab: vscode.Tab): Promise<void> => {
    const key = keyOf(tab);
    // VS Code replaces a text tab once it finds the file to be binary, which is a second event.
    if (!key || !tab.isActive || tab.isDirty || pending.has(key)) {
      return;
    }
    pending.add(key);
    try {
      await moveToBoard(tab, key);
    } finally {
      pending.delete(key);
    }
  };
  const considerAll = (tabs: readonly vscode.Tab[]): void => {
    for (const tab of tabs) {
      void consider(tab);
    }
  };
  considerAll(allTabs());
  return vscode.window.tabGroups.onDidChangeTabs(({ opened, changed }) =>
    considerAll([...opened, ...changed]),
  );
}

function allTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap((group) => group.tabs);
}

/** The file that a text tab shows, or the two sides of its diff. */
function filesOf({ input }: vscode.Tab): vscode.Uri[] {
  if (input instanceof vscode.TabInputText) {
    return [input.uri];
  }
  if (input instanceof vscode.TabInputTextDiff) {
    return [input.original, input.modified];
  }
  return [];
}

/** Names a text tab of `.l` files. Nothing for any other tab. */
function keyOf(tab: vscode.Tab): string | undefined {
  const files = filesOf(tab);
  if (files.length === 0 || !files.every((uri) => /\.l$/i.test(uri.path))) {
    return undefined;
  }
  return [tab.group.viewColumn, ...files].join(" ");
}

async function holdsLevel(uri: vscode.Uri): Promise<boolean> {
  try {
    return isBoard(Buffer.from(await vscode.workspace.fs.readFile(uri)));
  } catch {
    // The text editor says why it cannot be read.
    return false;
  }
}

async function moveToBoard(tab: vscode.Tab, key: string): Promise<void> {
  const files = filesOf(tab);
  const areLevels = await Promise.all(files.map(holdsLevel));
  const textTabs = (): vscode.Tab[] => allTabs().filter((it) => keyOf(it) === key);
  const [current] = textTabs();
  if (!areLevels.includes(true) || !current?.isActive) {
    return;
  }
  const { viewColumn, isActive } = current.group;
  const preserveFocus = !isActive;
  if (files.length === 1) {
    const options = { viewColumn, preserveFocus, preview: current.isPreview };
    await vscode.commands.executeCommand("vscode.openWith", files[0], VIEW_TYPE, options);
  } else {
    // `vscode.diff` calls this, but cannot name an editor. It counts columns from 0.
    const options = { override: VIEW_TYPE, preserveFocus, pinned: !current.isPreview };
    const placement = [viewColumn - 1, options];
    await vscode.commands.executeCommand("_workbench.diff", ...files, current.label, placement);
  }
  await vscode.window.tabGroups.close(textTabs(), true);
}
