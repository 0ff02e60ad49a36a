import type { PlayedScene } from "../src/protocol";
import { byId, element } from "./dom";

const KEYS: Record<string, string | undefined> = {
  ArrowLeft: "L",
  ArrowRight: "R",
  ArrowUp: "U",
  ArrowDown: "D",
  " ": "S",
};

/** The moves being played, and the bar that shows them. What they do is for the server to say. */
export class Player {
  /** The moves played, and then those that Step would play. */
  private tape = "";
  private played = 0;
  private stored = "";
  private isWon = false;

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
    return this.tape.slice(0, this.played);
  }

  setStored(solution: string | null): void {
    this.stored = solution ?? "";
    this.showBar();
  }

  load(tape: string): void {
    this.tape = tape;
    this.seek(0);
  }

  /** Whether the key means anything in play. */
  press(key: string): boolean {
    const move = KEYS[key];
    const place = { z: this.played - 1, Backspace: this.played - 1, r: 0, n: this.played + 1 }[
      key.length === 1 ? key.toLowerCase() : key
    ];
    if (move && !this.isWon) {
      this.tape = this.tape[this.played] === move ? this.tape : this.moves + move;
      this.seek(this.played + 1);
    } else if (place !== undefined) {
      this.seek(place);
    }
    return move !== undefined || place !== undefined;
  }

  /** Shows the answer to the current moves. A win, or an unknown outcome, may have ended them early. */
  show(frame: PlayedScene): void {
    [this.played, this.isWon] = [frame.moves, frame.outcome === "won"];
    const moves = `${frame.moves} ${frame.moves === 1 ? "move" : "moves"}`;
    const status = {
      won: `Won in ${moves}`,
      unknown: `Unknown: ${frame.reason}`,
      "not-won": frame.hasYou ? moves : `${moves}: nothing is YOU`,
    }[frame.outcome];
    byId("status").replaceChildren(
      element("strong", frame.outcome, status),
      ...frame.made.map((rule) => element("span", "made", `+ ${rule}`)),
      ...frame.broken.map((rule) => element("span", "broken", `− ${rule}`)),
    );
    this.showBar();
  }

  private seek(played: number): void {
    [this.played, this.isWon] = [Math.max(0, Math.min(played, this.tape.length)), false];
    this.showBar();
    this.onChange();
  }

  private showBar(): void {
    const isEnabled = {
      restart: this.played > 0,
      back: this.played > 0,
      step: this.played < this.tape.length && !this.isWon,
      solution: this.stored !== "",
      save: this.isWon && this.moves !== this.stored,
    };
    for (const [id, enabled] of Object.entries(isEnabled)) {
      byId(id).toggleAttribute("disabled", !enabled);
    }
    byId("tape").replaceChildren(
      this.moves,
      element("span", "quiet", this.tape.slice(this.played)),
    );
  }
}
