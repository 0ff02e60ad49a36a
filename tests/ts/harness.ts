// The course's harness. It keeps a grid as text, and the real server answers every question.

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import * as path from "node:path";

import { createMessageConnection, type MessageConnection } from "vscode-jsonrpc/node";

export interface Id {
  column: number;
  row: number;
  /** Its place in the cell's stack. */
  depth: number;
}

/** The part of the answer to `babalint/level` that the harness uses. */
interface Level {
  rules: string[];
  active: string[];
  objects: { cell: [number, number]; properties: string[] }[];
}

let server: Promise<[ChildProcessWithoutNullStreams, MessageConnection]> | undefined;
let levels = 0;

async function start(): Promise<[ChildProcessWithoutNullStreams, MessageConnection]> {
  const child = spawn("cargo", ["run", "--quiet", "--", "server"], {
    cwd: path.resolve(__dirname, "../.."),
  });
  child.stderr.pipe(process.stderr);
  const connection = createMessageConnection(child.stdout, child.stdin);
  connection.onClose(() => connection.dispose());
  connection.listen();
  await connection.sendRequest("initialize", { capabilities: {} });
  await connection.sendNotification("initialized", {});
  return [child, connection];
}

export async function stopServer(): Promise<void> {
  const [child, connection] = (await server) ?? [];
  await connection?.sendRequest("shutdown");
  await connection?.sendNotification("exit");
  child?.stdin.end();
}

export class Baba {
  private readonly cells: string[][][];

  constructor(width: number, height: number) {
    this.cells = Array.from({ length: height }, () => Array.from({ length: width }, () => []));
  }

  /** Places `baba`, `BABA` or `text:BABA`. */
  place(tile: string, column: number, row: number): Id {
    const cell = this.cells[row]?.[column];
    if (!cell) {
      throw new RangeError(`(${column},${row}) is outside the level`);
    }
    return { column, row, depth: cell.push(tile) - 1 };
  }

  async rules(): Promise<string[]> {
    return (await this.read()).rules;
  }

  async activeRules(): Promise<string[]> {
    return (await this.read()).active;
  }

  async hasProperty({ column, row, depth }: Id, property: string): Promise<boolean> {
    const object = (await this.read()).objects.filter(
      ({ cell }) => cell[0] === column && cell[1] === row,
    )[depth];
    if (!object) {
      throw new Error(`the server has no such object at (${column},${row})`);
    }
    return object.properties.includes(property);
  }

  private async read(): Promise<Level> {
    const [, connection] = await (server ??= start());
    const textDocument = { uri: `untitled:level-${++levels}` };
    const text = this.cells
      .map((row) => row.map((cell) => cell.join("&") || ".").join(" "))
      .join("\n");
    await connection.sendNotification("textDocument/didOpen", {
      textDocument: { ...textDocument, languageId: "baba", version: 1, text },
    });
    const level = await connection.sendRequest<Level>("babalint/level", { textDocument });
    await connection.sendNotification("textDocument/didClose", { textDocument });
    return level;
  }
}

/** An empty level in the course's dialect. */
export function newBaba(width: number, height: number): Baba {
  return new Baba(width, height);
}
