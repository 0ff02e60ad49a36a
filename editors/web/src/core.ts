// babalint's core, as WebAssembly. It runs the same in the page, in a worker and in Node.js.

import type { Requests } from "../../board/generated";
import { bind } from "./bindings";
import type { Answer, Call, Question } from "./generated";
import { Listings } from "./listings";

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
  /**
   * Set while it differs from the file as that was opened, or last saved into its folder: those bytes,
   * if there was such a file, and the places of the levels that have been edited.
   */
  edit?: { before: Uint8Array | null; levels: number[] };
  /** Only the file that ties a project to a folder on disk has this. */
  folder?: FileSystemDirectoryHandle;
}

/** The largest file that core reads. */
export const FILE_BYTES = 64 << 20;

function putting(path: string, { size }: Content): Call {
  return { ask: "put", path, size: Math.min(size, FILE_BYTES + 1) };
}

export function isPicture(path: string): boolean {
  return /\/(Sprites|Palettes)\/[^/]*\.png$/i.test(path);
}

/** Whether core may read this file. Of any other in a folder, it only needs the name. */
export function isReadable(path: string): boolean {
  return (
    !path.includes("/") || /\.(baba|babalint|l|ld|json|txt|toml)$/i.test(path) || isPicture(path)
  );
}

export class Core {
  /** Is asked often during a search, and answers false to end it. `best` is 0 until there is a win. */
  goOn: (states: number, best: number, simulated: number) => boolean = () => false;
  /** The files as core has them, to start it again with. */
  readonly files = new Map<string, Content>();
  private readonly listings = new Listings();
  private readonly remembered: Call[] = [];
  private bindings = bind();
  private panic = "";

  private constructor(private readonly module: WebAssembly.Module) {}

  static async start(module: WebAssembly.Module): Promise<Core> {
    const core = new Core(module);
    await core.bindings({ module_or_path: module });
    core.connect();
    return core;
  }

  private connect(): void {
    this.bindings.connect({
      goOn: (states, best, simulated) => this.goOn(states, best, simulated),
      panicked: (message) => (this.panic = message),
    });
  }

  put(path: string, content: Content | undefined): void {
    this.listings.forget(path);
    if (!content) {
      this.files.delete(path);
      this.call({ ask: "remove", path });
      return;
    }
    const { bytes, size } = isReadable(path) ? content : { bytes: new Uint8Array(), size: 0 };
    const given = { bytes, size };
    this.files.set(path, given);
    this.call(putting(path, given), given.bytes);
  }

  list(path: string): AnswerTo<"list"> {
    return this.listings.of(path, () => this.call({ ask: "list", path }) as AnswerTo<"list">);
  }

  progress(folder: string): AnswerTo<"progress"> {
    return this.call({ ask: "progress", path: folder }) as AnswerTo<"progress">;
  }

  /** For a level of the game's editor, that of its sidecar. */
  text(path: string): AnswerTo<"text"> {
    return this.call({ ask: "text", path }) as AnswerTo<"text">;
  }

  /** From now on, these moves are played again whenever the level is read. */
  remember(place: Place, moves: string[]): void {
    const call: Call = { ask: "remember", ...place, moves };
    this.call(call);
    this.remembered.push(call);
    this.listings.forget(place.path);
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

  /** A panic leaves core's memory in doubt, so a new core is started with all that the old one had. */
  private call(call: Call, bytes?: Uint8Array): unknown {
    try {
      return this.send(call, bytes);
    } catch (cause) {
      // A stack that overflows gives the second, and no panic.
      if (!(cause instanceof WebAssembly.RuntimeError || cause instanceof RangeError)) {
        throw cause;
      }
      const why = this.panic || cause.message;
      this.restart();
      throw new Error(
        `babalint failed at that, and has started again. Your work is as it was. (${why})`,
        { cause },
      );
    }
  }

  private restart(): void {
    this.panic = "";
    this.bindings = bind();
    this.bindings.initSync({ module: this.module });
    this.connect();
    this.files.forEach((content, path) => this.send(putting(path, content), content.bytes));
    this.remembered.forEach((call) => this.send(call));
  }

  private send(call: Call, bytes: Uint8Array = new Uint8Array()): unknown {
    const reply = this.bindings.call(JSON.stringify(call), bytes);
    return (JSON.parse(reply) as { value: unknown }).value;
  }
}
