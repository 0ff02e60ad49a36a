// The level that is open: its text and its board, side by side, with one history for both.

import { Board } from "../../board/board";
import type { Cell, Change, Position, Requests, Review, Search } from "../../board/generated";
import { History } from "../../board/history";
import type { Host } from "../../board/host";
import type { AnswerTo, Core, ParamsOf, Place, QuestionName } from "./core";
import { type Files, filesOfSnapshot, isSameBytes, pathsOf, whole } from "./files";
import type { Searcher } from "./searcher";
import type { Shelf } from "./shelf";
import { type Source, Text } from "./text";

const SEARCH_SECONDS = 10;

function isSameFiles(one: Files, other: Files): boolean {
  return [...one].every(([path, content]) => isSameBytes(content?.bytes, other.get(path)?.bytes));
}

function movesOf(found: Search | Review): string[] {
  if ("approaches" in found) {
    return [...found.shortcuts, ...found.forbidden, ...found.approaches].map((it) => it.solution);
  }
  return found.solution === null ? [] : [found.solution];
}

/** Core answers at once, and the board expects a promise, which a failure rejects. */
function later<T>(work: () => T): Promise<T> {
  return Promise.resolve().then(work);
}

export interface DocumentListener {
  changed(): void;
  goTo(place: Place): void;
  save(): Promise<void>;
}

export class OpenDocument {
  readonly board: Board;
  readonly text: Text;
  place: Place = { path: "", level: 0 };
  /** The file that the text editor shows: for a level of the game's editor, its sidecar. */
  private textPath = "";
  /** Counts the changes, so that a search can tell whether its level is still there. */
  private version = 0;
  /** For each file that has been opened. A step is recorded only when the next begins, or on undo. */
  private readonly histories = new Map<string, History<Files>>();

  constructor(
    private readonly core: Core,
    private readonly shelf: Shelf,
    private readonly searcher: Searcher,
    private readonly listener: DocumentListener,
  ) {
    this.board = new Board(this.host());
    this.text = new Text({
      ask: (name, params) => this.ask(name, params),
      changed: (bytes, startsStep) => {
        if (startsStep) {
          this.endStep();
        }
        this.write(new Map([[this.textPath, whole(bytes)]]));
      },
      moved: (position) => this.board.mirror(this.showLevelAt(position)),
      undo: () => this.undo(),
      redo: () => this.redo(),
      settled: () => this.board.settled(),
    });
  }

  open(place: Place): void {
    this.place = place;
    this.version++;
    this.text.open(this.readText());
    this.board.reset();
  }

  /** The file has been removed, and another of its name has nothing to do with it. */
  forget(path: string): void {
    this.histories.delete(path);
  }

  /** Another tab, or the game, has changed the level. That is a step of its history too. */
  reload(): void {
    this.version++;
    this.endStep();
    this.text.update(this.readText());
    this.board.refresh();
  }

  ask<Name extends QuestionName>(name: Name, params: ParamsOf<Name>): AnswerTo<Name> | null {
    return this.core.ask(name, this.place, params);
  }

  request<Name extends keyof Requests>(
    name: Name,
    params: Requests[Name][0],
  ): Requests[Name][1] | null {
    return this.core.request(name, this.place, params);
  }

  private readText(): Source {
    const { text, path, isEditable } = this.core.text(this.place.path);
    this.textPath = path;
    const bytes = this.shelf.files.get(path)?.bytes ?? new Uint8Array();
    if (!isEditable) {
      const hint = "This cannot be edited here, and stays as it is.\nThe findings say why.";
      return { bytes, text: "", isEditable, hint };
    }
    const isSidecar = path !== this.place.path;
    const hint = isSidecar ? "Header lines,\nsuch as\nsolution: RRU" : "";
    return { bytes, text, isEditable, hint };
  }

  /** Makes whatever has changed since the last call one step of this file's history. */
  private endStep(): History<Files> {
    const { path } = this.place;
    const files: Files = new Map(pathsOf(path).map((it) => [it, this.shelf.files.get(it)]));
    const history = this.histories.get(path) ?? new History(files, isSameFiles);
    this.histories.set(path, history);
    history.record(files);
    return history;
  }

  private undo(): void {
    this.restore(this.endStep().undo());
  }

  private redo(): void {
    this.restore(this.endStep().redo());
  }

  private restore(files: Files | undefined): void {
    if (!files) {
      return;
    }
    this.write(files);
    const changed = this.text.update(this.readText());
    if (changed) {
      // In a file of many levels, the step may belong to another than the one that is shown.
      this.showLevelAt(changed);
    }
  }

  private write(files: Files): void {
    this.version++;
    void this.shelf.edit(files, this.place.level);
    this.board.refresh();
    this.listener.changed();
  }

  /** Gives the cell there. */
  private showLevelAt(position: Position): Cell | null {
    const found = this.request("locate", { position });
    if (found && found.level !== this.place.level) {
      this.place = { ...this.place, level: found.level };
      this.board.reset();
    }
    return found?.cell ?? null;
  }

  private change(change: Change): string[] {
    if (!this.text.isEditable) {
      throw new Error("This level cannot be changed, since it could not be read whole.");
    }
    const changed = this.request("change", { change });
    if (changed?.files) {
      this.endStep();
      this.write(filesOfSnapshot(this.place.path, changed.files));
      this.text.update(this.readText());
    } else if (changed?.edits?.length) {
      this.text.applyTextEdits(changed.edits);
    }
    return changed?.notes ?? [];
  }

  private reveal(cell: Cell): void {
    const range = this.request("tile", { cell, moves: null })?.range;
    if (range) {
      this.text.select(range);
    }
  }

  private openBeside(file: string): void {
    const path = this.place.path.replace(/[^/]*$/, "") + file;
    if (!this.shelf.files.has(path)) {
      throw new Error(`This page has no ${path}.`);
    }
    this.listener.goTo({ path, level: 0 });
  }

  private async search<Name extends "solve" | "review">(
    name: Name,
    params: ParamsOf<Name>,
  ): Promise<AnswerTo<Name> | null> {
    const { version, place } = this;
    let answer: AnswerTo<Name> | null = null;
    await this.searcher.run(name, params, [place], SEARCH_SECONDS, (_, found) => (answer = found));
    if (version !== this.version || place !== this.place || answer === null) {
      return null;
    }
    this.core.remember(place, movesOf(answer));
    this.text.update(this.readText());
    return answer;
  }

  private host(): Host {
    return {
      request: (name, params) => later(() => this.request(name, params)),
      change: (change) => later(() => this.change(change)),
      undo: () => later(() => this.undo()),
      redo: () => later(() => this.redo()),
      save: () => this.listener.save(),
      reveal: (cell) => later(() => this.reveal(cell)),
      open: (file) => later(() => this.openBeside(file)),
      solve: () => this.search("solve", {}),
      solveFrom: (from) => this.search("solve", { from }),
      review: () => this.search("review", {}),
      stopSearch: () => later(() => this.searcher.stop()),
    };
  }
}
