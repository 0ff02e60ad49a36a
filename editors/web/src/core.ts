// babalint's core, as WebAssembly. It runs the same in the page, in a worker and in Node.js.

import type {
  Brush,
  Cell,
  CellFacts,
  Change,
  PlayedScene,
  Replay,
  Review,
  Scene,
  Search,
} from "../../board/generated";

export type Severity = "error" | "warning" | "info";
export type Format = "baba" | "game" | "keke" | "auto" | "csv" | "json";
type Range = [from: number, to: number];

export interface Finding {
  code: string;
  severity: Severity;
  message: string;
}

export interface Listed {
  path: string;
  id: string | null;
  title: string | null;
  isLevel: boolean;
  isPlayable: boolean;
  findings: Finding[];
}

export interface Edit {
  from: number;
  to: number;
  insert: string;
}

/** A level: its file, and its place among that file's. */
export interface Place {
  path: string;
  level: number;
}

/** Each file in base64, by its extension. */
export type Encoded = Record<string, string>;

/** What each question about a level takes, and what it answers. */
export interface Questions {
  scene: [object, Scene];
  svg: [object, string];
  palette: [object, Brush[]];
  facts: [{ cell: Cell; moves: string | null }, { facts: CellFacts; range: Range | null }];
  play: [{ moves: string }, PlayedScene];
  replay: [{ moves: string }, Replay];
  change: [{ change: Change }, { edits?: Edit[]; files?: Encoded }];
  convert: [{ to: Format }, Encoded];
  solve: [object, Search];
  review: [object, Review];
  findings: [object, (Finding & { ranges: Range[]; help: string | null })[]];
  tokens: [object, [Range, string][]];
  fixes: [{ at: number }, { title: string; message: string; edits: Edit[] }[]];
  hover: [{ at: number }, CellFacts];
  complete: [
    { at: number },
    { range: Range; options: { label: string; detail: string; boost: number }[] },
  ];
  locate: [{ at: number }, { level: number; cell: Cell | null }];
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
    this.call(
      { ask: content ? "put" : "remove", path, size: Math.min(content?.size ?? 0, FILE_BYTES + 1) },
      content?.bytes,
    );
  }

  list(path: string): Listed[] {
    return this.call({ ask: "list", path }) as Listed[];
  }

  /** For a level of the game's editor, that of its sidecar. */
  text(path: string): { text: string; path: string; editable: boolean } {
    return this.call({ ask: "text", path }) as ReturnType<Core["text"]>;
  }

  ask<Name extends keyof Questions>(
    ask: Name,
    place: Place,
    params: Questions[Name][0],
  ): Questions[Name][1] | null {
    return this.call({ ask, ...place, ...params }) as Questions[Name][1] | null;
  }

  private call(request: object, bytes: Uint8Array = new Uint8Array()): unknown {
    const buffer = (length: number): Uint8Array => {
      // Making room may move the memory, so that comes first.
      const start = this.exports.buffer(length) >>> 0;
      return new Uint8Array(this.exports.memory.buffer, start, length);
    };
    const json = new TextEncoder().encode(JSON.stringify(request));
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
