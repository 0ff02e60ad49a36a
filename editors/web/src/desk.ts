// The level that is open: its text and its board, side by side.

import { Board } from "../../board/board";
import type { Change } from "../../board/generated";
import type { Host } from "../../board/host";
import type { Core, Place, Questions } from "./core";
import type { Searcher } from "./searcher";
import { type Files, fromBase64, ofText, type Shelf, whole } from "./shelf";
import { Text } from "./text";

export class Desk {
  readonly board: Board;
  readonly text: Text;
  place: Place = { path: "", level: 0 };
  private textPath = "";
  /** Counts the changes, so that a search can tell whether its level is still there. */
  private version = 0;
  /** Earlier and later versions of a level of the game's editor. A text has its own history. */
  private past: Files[] = [];
  private future: Files[] = [];

  constructor(
    private readonly core: Core,
    private readonly shelf: Shelf,
    private readonly searcher: Searcher,
    private readonly onChange: () => void,
  ) {
    this.board = new Board(this.host());
    this.text = new Text({
      ask: (name, params) => this.ask(name, params),
      changed: (text) => this.write(new Map([[this.textPath, ofText(text)]])),
      moved: (at) => this.follow(at),
      settled: () => this.board.settled(),
    });
  }

  open(place: Place): void {
    [this.place, this.past, this.future] = [place, [], []];
    this.version++;
    this.openText();
    this.board.reset();
  }

  ask<Name extends keyof Questions>(
    name: Name,
    params: Questions[Name][0],
  ): Questions[Name][1] | null {
    return this.core.ask(name, this.place, params);
  }

  private get isOfGame(): boolean {
    return this.textPath !== this.place.path;
  }

  private openText(): void {
    const { text, path, editable } = this.core.text(this.place.path);
    const plain = text.replace(/\r\n?/g, "\n");
    if (plain !== text && editable) {
      // CodeMirror counts a line's end as one unit, and core must count alike.
      this.core.put(path, ofText(plain));
    }
    this.textPath = path;
    this.text.open(
      editable ? plain : "",
      editable,
      this.isOfGame ? "This level's header lines, such as\nsolution: RRU" : "",
    );
  }

  private write(files: Files): void {
    this.version++;
    void this.shelf.write(files);
    this.board.refresh();
    this.onChange();
  }

  private follow(at: number): void {
    const found = this.ask("locate", { at });
    if (found && found.level !== this.place.level) {
      this.place = { ...this.place, level: found.level };
      this.board.reset();
    }
    this.board.mirror(found?.cell ?? null);
  }

  private change(change: Change): void {
    const { edits, files } = this.ask("change", { change }) ?? {};
    if (files) {
      const named = Object.entries(files).map(
        ([extension, it]) =>
          [
            this.place.path.replace(/l$/i, extension),
            it ? whole(fromBase64(it)) : undefined,
          ] as const,
      );
      this.future = [];
      this.replace(new Map(named), this.past);
    } else if (edits?.length) {
      this.text.apply(edits);
    }
  }

  /** Writes a level of the game's editor, and keeps what it was. */
  private replace(files: Files | undefined, kept: Files[]): void {
    if (files) {
      kept.push(new Map([...files.keys()].map((path) => [path, this.shelf.files.get(path)])));
      this.write(files);
      this.openText();
    }
  }

  private async search<Name extends "solve" | "review">(
    name: Name,
  ): Promise<Questions[Name][1] | null> {
    const [version, place] = [this.version, this.place];
    let answer: Questions[Name][1] | null = null;
    await this.searcher.run(name, [place], 10, (_, found) => (answer = found));
    return version === this.version && place === this.place ? answer : null;
  }

  private host(): Host {
    const later =
      <Args extends unknown[], T>(work: (...args: Args) => T) =>
      (...args: Args): Promise<T> =>
        Promise.resolve().then(() => work(...args));
    return {
      scene: later(() => this.ask("scene", {})),
      palette: later(() => this.ask("palette", {}) ?? []),
      facts: later((cell, moves) => this.ask("facts", { cell, moves })?.facts ?? null),
      play: later((moves) => this.ask("play", { moves })),
      change: later((change) => this.change(change)),
      undo: later(() =>
        this.isOfGame ? this.replace(this.past.pop(), this.future) : this.text.undo(),
      ),
      redo: later(() =>
        this.isOfGame ? this.replace(this.future.pop(), this.past) : this.text.redo(),
      ),
      // Every change is kept as it is made.
      save: () => Promise.resolve(),
      reveal: later((cell) => {
        const range = this.ask("facts", { cell, moves: null })?.range;
        void (range && this.text.select(range));
      }),
      solve: () => this.search("solve"),
      review: () => this.search("review"),
      stopSearch: later(() => this.searcher.stop()),
    };
  }
}
