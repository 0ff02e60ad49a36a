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

export class Core {
  /** Is asked often during a search, and answers false to end it. `best` is 0 until there is a win. */
  goOn: (states: number, best: number, simulated: number) => boolean = () => false;
  private exports!: Exports;

  static async start(module: WebAssembly.Module): Promise<Core> {
    const core = new Core();
    const page = {
      go_on: (states: number, best: number, simulated: number) =>
        Number(core.goOn(states, best, simulated)),
    };
    core.exports = (await WebAssembly.instantiate(module, { page })).exports as unknown as Exports;
    return core;
  }

  put(path: string, content: Content | undefined): void {
    if (content) {
      this.call({ ask: "put", path, size: Math.min(content.size, FILE_BYTES + 1) }, content.bytes);
    } else {
      this.call({ ask: "remove", path });
    }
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

  private call(call: Call, bytes: Uint8Array = new Uint8Array()): unknown {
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
