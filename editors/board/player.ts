// The moves being played, and the bar that shows them. What they do is for core to say.

import { button, count, element, span, toolbar } from "./dom";
import type { PlayedScene } from "./generated";
import { byWhat } from "./goal";

const KEYS: Record<string, string | undefined> = {
  ArrowLeft: "L",
  ArrowRight: "R",
  ArrowUp: "U",
  ArrowDown: "D",
  " ": "S",
  a: "L'",
  d: "R'",
  w: "U'",
  s: "D'",
};
const PAD = [
  ["←", "Left", "L"],
  ["↑", "Up", "U"],
  ["↓", "Down", "D"],
  ["→", "Right", "R"],
  ["·", "Wait", "S"],
] as const;

/** A move is a letter, with a mark after it if it is the second player's. */
export function splitMoves(moves: string): string[] {
  return moves.match(/[A-Z]'?/g) ?? [];
}

export class Player {
  /** The moves played, and then those that Step would play. */
  private tape: string[] = [];
  private played = 0;
  private stored = "";
  /** Whether the tape is as it was loaded, and so is meant to win. */
  private isReplay = false;
  private isWon = false;
  private isOver = false;
  /** The move of the tape at which it goes wrong, from 1. */
  private failure: number | undefined;
  private readonly status = element("p", { id: "status", role: "status" });
  private readonly why = element("p", { id: "failure" });
  private readonly list = element("p", {
    id: "tape",
    ariaLabel: "Moves",
    title: "Click a move to go there",
  });
  private readonly slider = element("input", { type: "range", min: "0", ariaLabel: "Move" });
  private readonly buttons;
  readonly node: HTMLElement;

  constructor(
    private readonly onChange: () => void,
    /** Says what all these moves come to. */
    private readonly judge: (moves: string) => Promise<PlayedScene | null>,
    save: (moves: string) => void,
    focus: () => void,
    solveFrom: HTMLButtonElement,
  ) {
    const action = (label: string, title: string, act: () => void): HTMLButtonElement =>
      button(label, title, () => {
        act();
        focus();
      });
    this.buttons = {
      restart: action("Restart", "R", () => this.seek(0)),
      back: action("Undo", "Z", () => this.seek(this.played - 1)),
      step: action("Step", "N: play the next move of the list", () => this.seek(this.played + 1)),
      save: action("Save as solution", "Enter: store these moves in the level", () =>
        save(this.moves),
      ),
    };
    const pad = PAD.map(([sign, name, move]) =>
      Object.assign(
        action(sign, name, () => this.add(move)),
        { ariaLabel: name },
      ),
    );
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    this.list.addEventListener("click", ({ target }) => {
      const at = [...this.list.children].findIndex((it) => it === target);
      this.seek(at < 0 ? this.played : at + 1);
      focus();
    });
    for (const it of [this.buttons.save, solveFrom]) {
      it.classList.add("for-author");
    }
    const bar = toolbar("Play", ...Object.values(this.buttons), solveFrom, this.slider);
    this.node = element(
      "div",
      { id: "playing" },
      this.status,
      Object.assign(toolbar("Moves", ...pad), { id: "pad" }),
      bar,
      this.list,
      this.why,
    );
  }

  get moves(): string {
    return this.tape.slice(0, this.played).join("");
  }

  /** The level has been read again. */
  setStored(solution: string | null, isNewBoard: boolean): void {
    this.stored = solution ?? "";
    if (this.failure !== undefined || (isNewBoard && this.isReplay)) {
      this.markFailure();
    }
  }

  /** Moves to step through, from the end of those that are `made` already. */
  load(moves: string, made: string): void {
    this.tape = splitMoves(moves);
    this.isReplay = moves !== "";
    this.markFailure();
    this.seek(splitMoves(made).length);
  }

  private markFailure(): void {
    const tape = this.tape;
    [this.failure, this.why.textContent] = [undefined, ""];
    void (tape.length > 0 ? this.judge(tape.join("")) : Promise.resolve(null)).then((end) => {
      if (end && end.outcome !== "won" && tape === this.tape) {
        this.failure = end.setback?.[0] ?? end.moves;
        const verdict = end.outcome === "unknown" ? "cannot be judged" : "do not win";
        this.why.textContent = `These moves ${verdict}: ${end.setback?.[1] ?? end.reason ?? "they end before a win"}.`;
        this.showBar();
      }
    });
  }

  /** Whether the key means anything in play. */
  press(key: string): boolean {
    const name = key.length === 1 ? key.toLowerCase() : key;
    const move = KEYS[name];
    const place = {
      z: this.played - 1,
      Backspace: this.played - 1,
      r: 0,
      Home: 0,
      n: this.played + 1,
      End: this.tape.length,
    }[name];
    if (move) {
      this.add(move);
    } else if (place !== undefined) {
      this.seek(place);
    } else if (name === "Enter") {
      this.buttons.save.click();
    } else {
      return false;
    }
    return true;
  }

  private add(move: string): void {
    if (!this.isOver) {
      if (this.tape[this.played] !== move) {
        this.tape = [...this.tape.slice(0, this.played), move];
        this.isReplay = false;
        [this.failure, this.why.textContent] = [undefined, ""];
      }
      this.seek(this.played + 1);
    }
  }

  /** Shows the answer to the current moves. An ending, or an unknown outcome, may have ended them early. */
  show(frame: PlayedScene): void {
    [this.played, this.isWon] = [frame.moves, frame.outcome === "won"];
    this.isOver = this.isWon || frame.ending !== null;
    const moves = count(frame.moves, "move");
    const playing = frame.hasYou ? moves : `${moves}: nothing is YOU`;
    const status = {
      won: `Won${byWhat(frame.goal)} in ${moves}`,
      unknown: `Unknown after ${moves}: ${frame.reason}`,
      "not-won": frame.ending ? `Not won: ${frame.reason}` : playing,
    }[frame.outcome];
    this.status.replaceChildren(
      element("strong", { className: frame.outcome }, status),
      ...frame.made.map((rule) => span("made", `+ ${rule}`)),
      ...frame.broken.map((rule) => span("broken", `− ${rule}`)),
    );
    this.showBar();
  }

  private seek(played: number): void {
    this.played = Math.max(0, Math.min(played, this.tape.length));
    [this.isWon, this.isOver] = [false, false];
    this.onChange();
  }

  private showBar(): void {
    const { restart, back, step, save } = this.buttons;
    restart.disabled = back.disabled = this.played === 0;
    step.disabled = this.played >= this.tape.length || this.isOver;
    save.disabled = !this.isWon || this.moves === this.stored;
    [this.slider.max, this.slider.value] = [String(this.tape.length), String(this.played)];
    while (this.list.children.length > this.tape.length) {
      this.list.lastElementChild?.remove();
    }
    this.tape.forEach((move, at) => {
      const item = this.list.children[at] ?? this.list.appendChild(element("span"));
      const state = [
        at >= this.played && "quiet",
        at + 1 === this.played && "current",
        at + 1 === this.failure && "failing",
      ]
        .filter(Boolean)
        .join(" ");
      if (item.textContent !== move || item.className !== state) {
        [item.textContent, item.className] = [move, state];
      }
    });
  }
}
