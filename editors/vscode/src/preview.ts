import * as vscode from "vscode";

import type { Requests, Target } from "../../board/generated";
import type { Host } from "../../board/host";
import { reasonOf } from "./model/connection";
import { page } from "./page";
import type { Call, ToWebview } from "./protocol";
import type { Server } from "./server";

/** Where a level is kept: in a text document, or in the files of the game's editor. */
export interface Source extends Pick<Host, "change" | "undo" | "redo" | "save" | "reveal"> {
  readonly target: Target;
  readonly isReadOnly?: boolean;
}

/** Joins a board to a level. The server draws, judges and edits; this only carries. */
export class Preview {
  private onReady: (() => void) | undefined;
  /** Settled once the page listens to messages. */
  private readonly ready = new Promise<void>((resolve) => (this.onReady = resolve));

  constructor(
    readonly panel: vscode.WebviewPanel,
    assets: vscode.Uri,
    private readonly server: Server,
    private readonly source: () => Source,
  ) {
    panel.webview.options = { enableScripts: true, localResourceRoots: [assets] };
    panel.webview.html = page(panel.webview, assets);
    const listeners = [
      panel.webview.onDidReceiveMessage((call: Call) => this.answer(call)),
      server.onDidStart(() => this.post({ type: "refresh" })),
    ];
    panel.onDidDispose(() => {
      listeners.forEach((listener) => void listener.dispose());
      this.post = () => undefined;
    });
  }

  post(message: ToWebview): void {
    void this.ready.then(() => this.panel.webview.postMessage(message));
  }

  private async request<Name extends keyof Requests>(
    name: Name,
    params: Requests[Name][0],
  ): Promise<Requests[Name][1] | null> {
    const { target, isReadOnly } = this.source();
    const answer = await this.server.request(name, target, params);
    if (name === "preview" && answer && isReadOnly) {
      return { ...answer, editable: false };
    }
    return answer;
  }

  private readonly host: Host = {
    request: (name, params) => this.request(name, params),
    change: (change) => this.source().change(change),
    undo: () => this.source().undo(),
    redo: () => this.source().redo(),
    save: () => this.source().save(),
    reveal: (cell) => this.source().reveal(cell),
    open: (file) => this.open(file),
    solve: () => this.unlessChanged((target) => this.server.search("solve", target)),
    solveFrom: (moves) =>
      this.unlessChanged((target) => this.server.search("solve", target, moves)),
    review: () => this.unlessChanged((target) => this.server.search("review", target)),
    stopSearch: async () =>
      void (await this.server.request("stopSearch", this.source().target, {})),
  };

  private async open(file: string): Promise<void> {
    const uri = vscode.Uri.joinPath(
      vscode.Uri.parse(this.source().target.textDocument.uri),
      "..",
      file,
    );
    await vscode.workspace.fs.stat(uri).then(undefined, () => {
      throw new Error(`The folder has no ${file}.`);
    });
    await vscode.commands.executeCommand("vscode.open", uri, vscode.ViewColumn.One);
  }

  /** The server knows when a text changes, but not when the board turns to another level. */
  private async unlessChanged<T>(search: (target: Target) => Promise<T | null>): Promise<T | null> {
    const { target } = this.source();
    const found = await search(target);
    return JSON.stringify(target) === JSON.stringify(this.source().target) ? found : null;
  }

  private async answer({ id, method, args }: Call): Promise<void> {
    this.onReady?.();
    try {
      const call = this.host[method].bind(this.host) as (...args: unknown[]) => Promise<unknown>;
      this.post({ type: "answer", id, value: await call(...args) });
    } catch (error) {
      this.post({
        type: "answer",
        id,
        error: reasonOf(error),
      });
    }
  }
}
