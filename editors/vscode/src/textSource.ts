import * as vscode from "vscode";

import type { Cell, Change, Range, Target } from "../../board/generated";
import { OpenTextLevel, type TextBuffer } from "./model/openTextLevel";
import type { Source } from "./preview";
import type { Server } from "./server";

function toRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

function bufferOf(document: vscode.TextDocument): TextBuffer {
  const apply = async (edits: vscode.TextEdit[]): Promise<void> => {
    const change = new vscode.WorkspaceEdit();
    change.set(document.uri, edits);
    if (!(await vscode.workspace.applyEdit(change))) {
      throw new Error("The editor did not take the change.");
    }
  };
  return {
    text: () => document.getText(),
    edit: (edits) =>
      apply(edits.map((it) => vscode.TextEdit.replace(toRange(it.range), it.newText))),
    replace: (text) => {
      const whole = document.validateRange(new vscode.Range(0, 0, document.lineCount, 0));
      return apply([vscode.TextEdit.replace(whole, text)]);
    },
  };
}

/** A document keeps its history while the board shows another. */
const opened = new WeakMap<vscode.TextDocument, OpenTextLevel>();

/** A level in a text document. */
export class TextSource implements Source {
  level = 0;

  constructor(
    readonly uri: vscode.Uri,
    private readonly server: Server,
  ) {}

  get target(): Target {
    return { textDocument: { uri: this.uri.toString() }, level: this.level };
  }

  is(uri: vscode.Uri): boolean {
    return uri.toString() === this.uri.toString();
  }

  get editor(): vscode.TextEditor | undefined {
    return vscode.window.visibleTextEditors.find((editor) => this.is(editor.document.uri));
  }

  async change(change: Change): Promise<string[]> {
    const target = this.target;
    return (await this.open()).change(target, change);
  }

  async undo(): Promise<void> {
    await (await this.open()).undo();
  }

  async redo(): Promise<void> {
    await (await this.open()).redo();
  }

  async save(): Promise<void> {
    await (await vscode.workspace.openTextDocument(this.uri)).save();
  }

  /** A cursor that the author moves in the meantime stays where they put it. */
  async reveal(cell: Cell): Promise<void> {
    const before = this.editor?.selection;
    const range = (await this.server.request("tile", this.target, { cell, moves: null }))?.range;
    const editor = this.editor;
    if (range && before && editor?.selection.isEqual(before)) {
      const { start, end } = toRange(range);
      editor.selection = new vscode.Selection(start, end);
      editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    }
  }

  private async open(): Promise<OpenTextLevel> {
    const document = await vscode.workspace.openTextDocument(this.uri);
    const level = opened.get(document) ?? new OpenTextLevel(bufferOf(document), this.server);
    opened.set(document, level);
    return level;
  }
}
