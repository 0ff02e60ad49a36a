import * as vscode from "vscode";

import type { Source } from "./preview";
import type { Cell, Change, Range, Target } from "./protocol";
import type { Server } from "./server";

function toRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

/**
 * A level in a text document. The board keeps its own list of earlier texts, because the editor's
 * undo only acts where the focus is, and keys pressed while that was away would land in the text.
 */
export class TextSource implements Source {
  level = 0;
  private past: string[] = [];
  private future: string[] = [];
  /** The text as the board last left it. Whatever has been typed since is one step. */
  private left: string | undefined;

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

  async change(change: Change): Promise<void> {
    const document = await this.open();
    const [version, before] = [document.version, document.getText()];
    const edits = (await this.server.request("change", this.target, { change }))?.edits ?? [];
    if (document.version !== version) {
      return this.change(change);
    }
    await this.apply(
      document,
      edits.map((it) => vscode.TextEdit.replace(toRange(it.range), it.newText)),
    );
    if (document.getText() !== before) {
      [this.past, this.future] = [[...this.past.slice(-200), before], []];
    }
  }

  undo(): Promise<void> {
    return this.travel(() => [this.past, this.future]);
  }

  redo(): Promise<void> {
    return this.travel(() => [this.future, this.past]);
  }

  async save(): Promise<void> {
    await (await this.open()).save();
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

  private async open(): Promise<vscode.TextDocument> {
    const document = await vscode.workspace.openTextDocument(this.uri);
    if (this.left !== undefined && this.left !== document.getText()) {
      [this.past, this.future] = [[...this.past, this.left], []];
    }
    this.left = document.getText();
    return document;
  }

  private async travel(stacks: () => [from: string[], to: string[]]): Promise<void> {
    const document = await this.open();
    const [[from, to], now] = [stacks(), document.getText()];
    const text = from.pop();
    if (text !== undefined) {
      to.push(now);
      await this.apply(document, [
        vscode.TextEdit.replace(
          new vscode.Range(document.positionAt(0), document.positionAt(now.length)),
          text,
        ),
      ]);
    }
  }

  private async apply(document: vscode.TextDocument, edits: vscode.TextEdit[]): Promise<void> {
    const change = new vscode.WorkspaceEdit();
    change.set(document.uri, edits);
    if (edits.length > 0 && !(await vscode.workspace.applyEdit(change))) {
      throw new Error("The editor did not take the change.");
    }
    this.left = document.getText();
  }
}
