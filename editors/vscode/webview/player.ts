import type { PlayedScene } from "../src/protocol";
import { byId, element } from "./dom";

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

/** A move is a letter, with a mark after it if it is the second player's. */
function split(moves: string): string[] {
  return moves.match(/[A-Z]'?/g) ?? [];
}

/** The moves being played, and the bar that shows them. What they do is for the server to say. */
export class Player {
  /** The moves played, and then those that Step would play. */
  private tape: string[] = [];
  private played = 0;
  private stored = "";
  private isWon = false;
  private isOver = false;

  constructor(
    private readonly onChange: () => void,
    save: (moves: string) => void,
  ) {
    const actions = {
      restart: () => this.seek(0),
      back: () => this.seek(this.played - 1),
      step: () => this.seek(this.played + 1),
      solution: () => this.load(this.stored),
      save: () => save(this.moves),
    };
    for (const [id, action] of Object.entries(actions)) {
      byId(id).addEventListener("click", () => {
        action();
        byId("board").focus();
      });
    }
  }

  get moves(): string {
    return this.tape.slice(0, this.played).join("");
  }

  setStored(solution: string | null): void {
    this.stored = solution ?? "";
    this.showBar();
  }

  load(tape: string): void {
    this.tape = split(tape);
    this.seek(0);
  }

  /** Whether the key means anything in play. */
  press(key: string): boolean {
    const name = key.length === 1 ? key.toLowerCase() : key;
    const move = KEYS[name];
    const place = { z: this.played - 1, Backspace: this.played - 1, r: 0, n: this.played + 1 }[
      name
    ];
    if (move && !this.isOver) {
      this.tape =
        this.tape[this.played] === move ? this.tape : [...this.tape.slice(0, this.played), move];
      this.seek(this.played + 1);
    } else if (place !== undefined) {
      this.seek(place);
    }
    return move !== undefined || place !== undefined;
  }

  /** Shows the answer to the current moves. An ending, or an unknown outcome, may have ended them early. */
  show(frame: PlayedScene): void {
    [this.played, this.isWon] = [frame.moves, frame.outcome === "won"];
    this.isOver = this.isWon || frame.ending !== null;
    const moves = `${frame.moves} ${frame.moves === 1 ? "move" : "moves"}`;
    const playing = frame.hasYou ? moves : `${moves}: nothing is YOU`;
    const status = {
      won: `Won in ${moves}`,
      unknown: `Unknown after ${moves}: ${frame.reason}`,
      "not-won": frame.ending ? `Not won: ${frame.reason}` : playing,
    }[frame.outcome];
    byId("status").replaceChildren(
      element("strong", frame.outcome, status),
      ...frame.made.map((rule) => element("span", "made", `+ ${rule}`)),
      ...frame.broken.map((rule) => element("span", "broken", `− ${rule}`)),
    );
    this.showBar();
  }

  private seek(played: number): void {
    this.played = Math.max(0, Math.min(played, this.tape.length));
    [this.isWon, this.isOver] = [false, false];
    this.showBar();
    this.onChange();
  }

  private showBar(): void {
    const isEnabled = {
      restart: this.played > 0,
      back: this.played > 0,
      step: this.played < this.tape.length && !this.isOver,
      solution: this.stored !== "",
      save: this.isWon && this.moves !== this.stored,
    };
    for (const [id, enabled] of Object.entries(isEnabled)) {
      byId(id).toggleAttribute("disabled", !enabled);
    }
    byId("tape").replaceChildren(
      this.moves,
      element("span", "quiet", this.tape.slice(this.played).join("")),
    );
  }
}
