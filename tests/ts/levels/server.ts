// The real server, from PATH, as an open level sees it.

import { spawn } from "node:child_process";

import { createMessageConnection } from "vscode-jsonrpc/node";

import type { Target } from "../../../editors/board/generated";
import type { AllRequests, Connection } from "../../../editors/vscode/src/model/connection";

export class Server implements Connection {
  private readonly child = spawn("babalint", ["server"], { stdio: ["pipe", "pipe", "inherit"] });
  private readonly connection = createMessageConnection(this.child.stdout, this.child.stdin);

  async start(): Promise<void> {
    this.connection.listen();
    await this.connection.sendRequest("initialize", { capabilities: {} });
    await this.notify("initialized", {});
  }

  async stop(): Promise<void> {
    await this.connection.sendRequest("shutdown");
    await this.connection.sendNotification("exit");
    this.connection.dispose();
    this.child.stdin.end();
  }

  notify(method: string, params: object): Promise<void> {
    return this.connection.sendNotification(method, params);
  }

  async request<Name extends keyof AllRequests>(
    name: Name,
    target: Target,
    params: AllRequests[Name][0],
  ): Promise<AllRequests[Name][1] | null> {
    const CONTENT_MODIFIED = -32801;
    try {
      return await this.connection.sendRequest(`babalint/${name}`, { ...target, ...params });
    } catch (error) {
      if ((error as { code?: number }).code === CONTENT_MODIFIED) {
        return this.request(name, target, params);
      }
      throw error;
    }
  }
}
