// babalint's core, as WebAssembly. It runs the same in the page, in a worker and in Node.js.

import type { Requests } from "../../board/generated";
import type { Answer, Call, Question } from "./generated";

export type QuestionName = Question["ask"];
export type ParamsOf<Name extends QuestionName> = Omit<Extract<Question, { ask: Name }>, "ask">;
type Answers = { [Each in Answer as Each["ask"]]: Each["value"] };
export type AnswerTo<Name extends keyof Answers> = Answers[Name];

/** A level: its file, and its place among that file's. */
export interface Place {
  path: string;
  level: number;
}

/** A file's bytes. One that is past the limit has only its start, and its true size. */
export interface Content {
  bytes: Uint8Array;
  size: number;
}

/** The largest file that core reads. */
export const FILE_BYTES = 64 << 20;

interface Exports {
  memory: WebAssembly.Memory;
  buffer(length: number): number;
  call(jsonLength: number): number;
}

function putting(path: string, { size }: Content): Call {
  return { ask: "put", path, size: Math.min(size, FILE_BYTES + 1) };
}

/** Whether core may read this file. Of any other in a folder, it only needs the name. */
export function isReadable(path: string): boolean {
  return !path.includes("/") || /\.(baba|babalint|l|ld|json|txt|toml)$/i.test(path);
}

export class Core {
  /** Is asked often during a search, and answers false to end it. `best` is 0 until there is a win. */
  goOn: (states: number, best: number, simulated: number) => boolean = () => false;
  /** The files as core has them, to start it again with. */
  readonly files = new Map<string, Content>();
  private exports!: Exports;
  private readonly imports = {
    page: {
      go_on: (states: number, best: number, simulated: number) =>
        Number(this.goOn(states, best, simulated)),
    },
  };

  private constructor(private readonly module: WebAssembly.Module) {}

  static async start(module: WebAssembly.Module): Promise<Core> {
    const core = new Core(module);
    const instance = await WebAssembly.instantiate(module, core.imports);
    core.exports = instance.exports as unknown as Exports;
    return core;
  }

  put(path: string, content: Content | undefined): void {
    if (!content) {
      this.files.delete(path);
      this.call({ ask: "remove", path });
      return;
    }
    const given = isReadable(path) ? content : { bytes: new Uint8Array(), size: 0 };
    this.files.set(path, given);
    this.call(putting(path, given), given.bytes);
  }

  list(path: string): AnswerTo<"list"> {
    return this.call({ ask: "list", path }) as AnswerTo<"list">;
  }

  /** For a level of the game's editor, that of its sidecar. */
  text(path: string): AnswerTo<"text"> {
    return this.call({ ask: "text", path }) as AnswerTo<"text">;
  }

  /** From now on, these moves are played again whenever the level is read. */
  remember(place: Place, moves: string[]): void {
    this.call({ ask: "remember", ...place, moves });
  }

  /** One of the requests that the server answers too. */
  request<Name extends keyof Requests>(
    ask: Name,
    place: Place,
    params: Requests[Name][0],
  ): Requests[Name][1] | null {
    const request = { ask, ...params };
    return this.call({ ask: "request", ...place, request }) as Requests[Name][1] | null;
  }

  /** One of the page's own questions. */
  ask<Name extends QuestionName>(
    ask: Name,
    place: Place,
    params: ParamsOf<Name>,
  ): AnswerTo<Name> | null {
    const question = { ask, ...params } as Question;
    return this.call({ ask: "question", ...place, question }) as AnswerTo<Name> | null;
  }

  /** A panic leaves core's memory in doubt, so a new core is started with the same files. */
  private call(call: Call, bytes: Uint8Array = new Uint8Array()): unknown {
    try {
      return this.send(call, bytes);
    } catch (cause) {
      if (!(cause instanceof WebAssembly.RuntimeError)) {
        throw cause;
      }
      const instance = new WebAssembly.Instance(this.module, this.imports);
      this.exports = instance.exports as unknown as Exports;
      this.files.forEach((content, path) => this.send(putting(path, content), content.bytes));
      throw new Error("babalint failed at that, and has started again. Your work is as it was.", {
        cause,
      });
    }
  }

  private send(call: Call, bytes: Uint8Array): unknown {
    const buffer = (length: number): Uint8Array => {
      // Making room may move the memory, so that comes first.
      const start = this.exports.buffer(length) >>> 0;
      return new Uint8Array(this.exports.memory.buffer, start, length);
    };
    const json = new TextEncoder().encode(JSON.stringify(call));
    const input = buffer(json.length + bytes.length);
    input.set(json);
    input.set(bytes, json.length);
    const { value, error } = JSON.parse(
      new TextDecoder().decode(buffer(this.exports.call(json.length))),
    ) as { value?: unknown; error?: string };
    if (error !== undefined) {
      throw new Error(error);
    }
    return value;
  }
}
