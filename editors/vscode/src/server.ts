import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";

import { chooseBinary } from "./binary";
import type { Requests, Review } from "./protocol";

interface Answer<T> {
  uri: vscode.Uri;
  level: number;
  answer: T;
}

/** The language server's process, from start to restart. */
export class Server {
  readonly log = vscode.window.createOutputChannel("babalint");
  private readonly started = new vscode.EventEmitter<void>();
  readonly onDidStart = this.started.event;
  private readonly found = new vscode.EventEmitter<Answer<string>>();
  /** A code lens has come up with moves to look at. */
  readonly onDidGiveSolution = this.found.event;
  private readonly reviewed = new vscode.EventEmitter<Answer<Review>>();
  readonly onDidReview = this.reviewed.event;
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

  /** Null when the server is not running, or the document has no such level. */
  async request<Name extends keyof Requests>(
    name: Name,
    uri: vscode.Uri,
    level: number,
    params: Requests[Name][0],
  ): Promise<Requests[Name][1] | null> {
    const client = await this.client;
    if (!client?.isRunning()) {
      return null;
    }
    const textDocument = { uri: client.code2ProtocolConverter.asUri(uri) };
    return client.sendRequest(`babalint/${name}`, { textDocument, level, ...params });
  }

  private async execute(
    command: string,
    args: unknown[],
    next: lsp.ExecuteCommandSignature,
  ): Promise<unknown> {
    const [target] = args as [{ textDocument: { uri: string }; level: number }];
    const about = { uri: vscode.Uri.parse(target.textDocument.uri), level: target.level };
    if (command === "babalint.review") {
      const review = (await next(command, [{ ...target, quiet: true }])) as Review | null;
      if (review) {
        this.reviewed.fire({ ...about, answer: review });
      }
      return review;
    }
    const result = (await next(command, args)) as { solution: string | null } | null;
    if (result?.solution) {
      this.found.fire({ ...about, answer: result.solution });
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
          documentSelector: [{ language: "baba" }],
          outputChannel: this.log,
          middleware: { executeCommand: (...call) => this.execute(...call) },
        },
      );
      await client.start();
      serveJson(client);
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
 * Keke level sets get findings, hover, fixes and lenses. The other features stay off for JSON, where they
 * would compete with the editor's own formatter and outline.
 */
function serveJson(client: lsp.LanguageClient): void {
  const documentSelector = ["json", "jsonc"].map((language) => ({ language, scheme: "file" }));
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
