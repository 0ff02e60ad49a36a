import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";

import type { Review, Search, Target } from "../../board/generated";
import { chooseBinary } from "./binary";
import type { AllRequests, Connection } from "./model/connection";
import { isAboutAnotherLevel } from "./nearbyFixes";
import { Underlines } from "./underlines";
import type { Searches, ToWebview } from "./protocol";

/** What a code lens has come up with. */
export interface Answer {
  uri: vscode.Uri;
  level: number;
  message: ToWebview;
}

/** The language server's process, from start to restart. */
export class Server implements Connection {
  readonly log = vscode.window.createOutputChannel("babalint");
  private readonly started = new vscode.EventEmitter<void>();
  readonly onDidStart = this.started.event;
  private readonly answered = new vscode.EventEmitter<Answer>();
  readonly onDidAnswer = this.answered.event;
  readonly underlines = new Underlines();
  private client: Promise<lsp.LanguageClient | undefined> = Promise.resolve(undefined);

  constructor(private readonly context: vscode.ExtensionContext) {}

  async restart(): Promise<void> {
    this.client = this.stop().then(() => this.start());
    await this.client;
    this.started.fire();
  }

  async stop(): Promise<void> {
    // A server that has crashed cannot be stopped, and need not be.
    await (await this.client)?.dispose().catch(() => undefined);
  }

  async request<Name extends keyof AllRequests>(
    name: Name,
    target: Target,
    params: AllRequests[Name][0],
  ): Promise<AllRequests[Name][1] | null> {
    return this.send(`babalint/${name}`, { ...target, ...params });
  }

  /** The board shows the answer itself. */
  search<Name extends keyof Searches>(
    name: Name,
    target: Target,
    from?: string,
  ): Promise<Searches[Name] | null> {
    return this.send("workspace/executeCommand", {
      command: `babalint.${name}`,
      arguments: [{ ...target, from, quiet: true }],
    });
  }

  private async send<T>(method: string, params: object): Promise<T | null> {
    const client = await this.client;
    try {
      return client?.isRunning() ? await client.sendRequest<T | null>(method, params) : null;
    } catch (error) {
      if (error instanceof lsp.ResponseError && error.code === lsp.LSPErrorCodes.ContentModified) {
        return this.send(method, params);
      }
      throw error;
    }
  }

  private async execute(
    command: string,
    args: unknown[],
    next: lsp.ExecuteCommandSignature,
  ): Promise<unknown> {
    const [target] = args as [Target];
    const tell = (message: ToWebview): void =>
      this.answered.fire({
        uri: vscode.Uri.parse(target.textDocument.uri),
        level: target.level,
        message,
      });
    const result: unknown = await next(
      command,
      command === "babalint.review" ? [{ ...target, quiet: true }] : args,
    );
    if (result && command === "babalint.review") {
      tell({ type: "review", review: result as Review });
    } else if (result && command === "babalint.solve") {
      tell({ type: "search", search: result as Search });
    } else if (result && command === "babalint.replay") {
      tell({ type: "watch", moves: (result as { solution: string }).solution });
    }
    return result;
  }

  private binary(): string {
    const settings = vscode.workspace.getConfiguration("babalint");
    return chooseBinary({
      user: settings.inspect<string>("server.path")?.globalValue,
      effective: settings.get<string>("server.path"),
      isTrusted: vscode.workspace.isTrusted,
      folder: vscode.workspace.workspaceFolders?.[0]?.uri.fsPath,
      bundled: this.context.asAbsolutePath(
        process.platform === "win32" ? "babalint.exe" : "babalint",
      ),
    });
  }

  private async start(): Promise<lsp.LanguageClient | undefined> {
    const command = this.binary();
    // Not the workspace: Windows looks for a bare name in the current folder first.
    const options = { cwd: this.context.extensionPath };
    try {
      const { stdout } = await promisify(execFile)(command, ["--version"], {
        ...options,
        timeout: 10_000,
      });
      if (!stdout.startsWith("babalint ")) {
        throw new Error("it is some other program");
      }
      this.log.appendLine(`Starting ${stdout.trim()} from ${command}`);
      const client = new lsp.LanguageClient(
        "babalint",
        { command, args: ["server"], options },
        {
          // Not the old side of a diff, which is no file of the workspace.
          documentSelector: ["file", "untitled"].map((scheme) => ({ language: "baba", scheme })),
          initializationOptions: {
            game: vscode.workspace.getConfiguration("babalint").get<string>("game"),
          },
          outputChannel: this.log,
          middleware: {
            executeCommand: (...call) => this.execute(...call),
            provideCodeActions: async (document, range, context, token, next) => {
              if (await isAboutAnotherLevel(this, document, range)) {
                return [];
              }
              return next(document, range, context, token);
            },
            handleDiagnostics: (uri, diagnostics, next) => {
              this.underlines.set(uri, diagnostics);
              next(uri, diagnostics);
            },
          },
        },
      );
      await client.start();
      serveOtherFormats(client);
      // After a crash the client starts another server, and forgets what was registered by hand.
      client.onDidChangeState(({ newState }) => {
        if (newState === lsp.State.Running) {
          void client.start().then(() => {
            serveOtherFormats(client);
            this.started.fire();
          });
        }
      });
      return client;
    } catch (error) {
      void this.explain(command, error);
      return undefined;
    }
  }

  private async explain(command: string, error: unknown): Promise<void> {
    this.log.appendLine(`Could not start ${command}: ${String(error)}`);
    const choice = await vscode.window.showErrorMessage(
      "babalint could not start its server. Set babalint.server.path to a babalint binary, or clear " +
        "it to use the bundled one, which needs the .vsix for this platform. The log has the cause.",
      "Open Settings",
      "Show Log",
    );
    if (choice === "Open Settings") {
      await vscode.commands.executeCommand("workbench.action.openSettings", "babalint.server.path");
    } else if (choice === "Show Log") {
      this.log.show();
    }
  }
}

/**
 * Keke level sets and boards get findings, hover, fixes and lenses. The other features stay off there, where they
 * would compete with the editor's own formatter and outline.
 */
function serveOtherFormats(client: lsp.LanguageClient): void {
  const documentSelector = [
    { language: "json" },
    { language: "jsonc" },
    { language: "plaintext", pattern: "**/*.txt" },
  ].map((it) => ({ ...it, scheme: "file" }));
  const registerOptions = {
    documentSelector,
    syncKind: lsp.TextDocumentSyncKind.Incremental,
  } as const;
  const registration = { id: "babalint-json", registerOptions };
  client.getFeature(lsp.DidChangeTextDocumentNotification.method).register(registration);
  client.getFeature(lsp.DidCloseTextDocumentNotification.method).register(registration);
  client.getFeature(lsp.DidOpenTextDocumentNotification.method).register(registration);
  client.getFeature(lsp.HoverRequest.method).register(registration);
  client.getFeature(lsp.CodeLensRequest.method).register(registration);
  client.getFeature(lsp.CodeActionRequest.method).register(registration);
}
