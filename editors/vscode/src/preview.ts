import * as vscode from "vscode";

import { page } from "./page";
import type { Cell, FromWebview, Range, Requests, TextEdit, ToWebview } from "./protocol";
import type { Server } from "./server";

function toRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

/** Joins a webview to a document. The server draws, judges and edits; this only carries. */
export class Preview {
  private level = 0;
  private onReady: (() => void) | undefined;
  private isRefreshing = false;
  private isStale = false;
  /** Settled once the page listens to messages. */
  private readonly ready = new Promise<void>((resolve) => (this.onReady = resolve));
  /** Messages are handled one at a time, so that each stroke sees the text that the last left. */
  private queue = Promise.resolve();

  constructor(
    readonly panel: vscode.WebviewPanel,
    assets: vscode.Uri,
    private readonly server: Server,
    private uri: vscode.Uri,
  ) {
    panel.webview.options = { enableScripts: true, localResourceRoots: [assets] };
    panel.webview.html = page(panel.webview, assets);
    const listeners = [
      panel.webview.onDidReceiveMessage((message: FromWebview) =>
        this.enqueue(() => this.receive(message)),
      ),
      server.onDidStart(() => this.refresh()),
      vscode.workspace.onDidChangeTextDocument(
        ({ document }) => this.isMine(document.uri) && this.refresh(),
      ),
      // A changed babalint.toml shows as new diagnostics, with no change to the text.
      vscode.languages.onDidChangeDiagnostics(
        ({ uris }) => uris.some((it) => this.isMine(it)) && this.refresh(),
      ),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        if (this.isMine(textEditor.document.uri)) {
          this.enqueue(() => this.mirrorCursor());
        }
      }),
    ];
    panel.onDidDispose(() => listeners.forEach((listener) => void listener.dispose()));
  }

  show(uri: vscode.Uri): void {
    if (!this.isMine(uri)) {
      [this.uri, this.level] = [uri, 0];
      this.post({ type: "watch", moves: null });
      this.refresh();
      this.enqueue(() => this.mirrorCursor());
    }
  }

  /** Shows a level of the document, with moves to step through or with its review. */
  async present(level: number, message: ToWebview): Promise<void> {
    await this.ready;
    this.enqueue(async () => {
      this.level = level;
      await this.draw();
      this.post(message);
    });
  }

  /** Draws the board again. Calls that come while it is being drawn share the next drawing. */
  refresh(): void {
    this.isStale = true;
    if (this.isRefreshing) {
      return;
    }
    this.isRefreshing = true;
    this.enqueue(async () => {
      try {
        this.isStale = false;
        await this.draw();
      } finally {
        this.isRefreshing = false;
        if (this.isStale) {
          this.refresh();
        }
      }
    });
  }

  private async draw(): Promise<void> {
    this.post({ type: "scene", scene: await this.ask("preview", {}) });
  }

  private enqueue(work: () => Promise<void>): void {
    this.queue = this.queue.then(work).catch((error: unknown) => {
      this.server.log.appendLine(`Preview: ${String(error)}`);
    });
  }

  private isMine(uri: vscode.Uri): boolean {
    return uri.toString() === this.uri.toString();
  }

  private get editor(): vscode.TextEditor | undefined {
    return vscode.window.visibleTextEditors.find((editor) => this.isMine(editor.document.uri));
  }

  private post(message: ToWebview): void {
    void this.panel.webview.postMessage(message);
  }

  private ask<Name extends keyof Requests>(
    name: Name,
    params: Requests[Name][0],
  ): Promise<Requests[Name][1] | null> {
    return this.server.request(name, this.uri, this.level, params);
  }

  private async receive(message: FromWebview): Promise<void> {
    try {
      await this.obey(message);
    } catch (error) {
      this.post({ type: "notice", text: error instanceof Error ? error.message : String(error) });
    }
  }

  private async obey(message: FromWebview): Promise<void> {
    switch (message.type) {
      case "ready":
        this.refresh();
        this.enqueue(() => this.mirrorCursor());
        return this.onReady?.();
      case "point":
        return this.post({ type: "facts", facts: await this.ask("tile", message) });
      case "play":
        return this.post({ ...message, type: "frame", frame: await this.ask("play", message) });
      case "save":
        return this.applyEdits(() => this.ask("setSolution", message));
      case "require":
        return this.applyEdits(() => this.ask("require", message));
      case "select":
        return this.select(message.cell);
      case "paint":
        return this.applyEdits(() => this.ask("paint", message.stroke));
      case "undo":
      case "redo":
        return this.inEditor(message.type);
    }
  }

  private async mirrorCursor(): Promise<void> {
    const cursor = this.editor?.selection.start;
    const found =
      cursor &&
      (await this.ask("locate", { position: { line: cursor.line, character: cursor.character } }));
    if (!found) {
      return;
    }
    if (found.level !== this.level) {
      this.level = found.level;
      this.post({ type: "watch", moves: null });
      await this.draw();
    }
    this.post({ type: "cursor", cell: found.cell });
  }

  private async select(cell: Cell): Promise<void> {
    const range = (await this.ask("tile", { cell, moves: null }))?.range;
    const editor = this.editor;
    if (range && editor) {
      const { start, end } = toRange(range);
      editor.selection = new vscode.Selection(start, end);
      editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    }
  }

  /** Applies the server's edits as one step of undo, unless the text has changed meanwhile. */
  private async applyEdits(request: () => Promise<TextEdit[] | null>): Promise<void> {
    const document = await vscode.workspace.openTextDocument(this.uri);
    const version = document.version;
    const change = new vscode.WorkspaceEdit();
    for (const edit of (await request()) ?? []) {
      change.replace(document.uri, toRange(edit.range), edit.newText);
    }
    if (document.version === version) {
      await vscode.workspace.applyEdit(change);
    }
  }

  /** Undo and redo act on the focused editor, so the focus goes there and comes back. */
  private async inEditor(command: string): Promise<void> {
    await vscode.window.showTextDocument(this.uri, {
      viewColumn: this.editor?.viewColumn ?? vscode.ViewColumn.One,
    });
    await vscode.commands.executeCommand(command);
    this.panel.reveal();
  }
}
