// The page as a playtester sees it: some levels to play in order, and a link of the moves to send back.

import { Board } from "../../board/board";
import { button, element, toolbar } from "../../board/dom";
import type { PlayedScene } from "../../board/generated";
import type { Host } from "../../board/host";
import type { Core, Place } from "./core";
import { ofText } from "./files";
import { type Attempt, isAttempt, linkToList, offer } from "./links";
import { recall, remember } from "./memory";

const KEYS = "Arrow keys move, Space waits, Z undoes and R restarts. On a phone, swipe.";

interface Progress extends Attempt {
  isWon: boolean;
}

export class Playtest {
  private readonly board = new Board(this.host(), true);
  private readonly counter = element("span", { id: "counter" });
  private readonly message = element("p", { id: "message", role: "status" });
  private readonly previous = button("Previous level", "", () => this.show(this.index - 1));
  private readonly next = button("Next level", "", () => this.show(this.index + 1));
  /** For each level, its last win, or else the last moves that were made. */
  private readonly progress: Progress[];
  private readonly key: string;
  private index = 0;

  constructor(
    private readonly core: Core,
    levels: string[],
  ) {
    this.progress = levels.map((text, index) => {
      core.put(`${index}.baba`, ofText(text));
      const [level] = core.list(`${index}.baba`);
      const title = level?.title ?? `Level ${index + 1}`;
      return { mark: level?.mark ?? "", title, moves: "", isWon: false };
    });
    this.key = `playtest.${this.progress.map((it) => it.mark).join(".")}`;
    const stored = recall(this.key);
    if (Array.isArray(stored) && stored.length === levels.length && stored.every(isAttempt)) {
      this.progress = stored as Progress[];
    }
    const send = button("Send my moves", "A link for the author, won or not", () => this.send());
    document.body.replaceChildren(
      element(
        "nav",
        { className: "babalint" },
        toolbar("Playtest", this.counter, this.previous, this.next, send),
        element("p", { id: "keys", className: "quiet" }, KEYS),
        this.message,
      ),
      element("main", { id: "game" }, this.board.node),
    );
    const unwon = this.progress.findIndex((it) => !it.isWon);
    this.show(unwon < 0 ? levels.length - 1 : unwon);
  }

  private get place(): Place {
    return { path: `${this.index}.baba`, level: 0 };
  }

  private show(index: number): void {
    this.index = index;
    const moves = this.progress[index]?.moves ?? "";
    this.message.replaceChildren();
    this.board.reset();
    this.board.watch(moves, moves);
    this.showBar();
  }

  private showBar(): void {
    const { index, progress } = this;
    const won = progress.filter((it) => it.isWon).length;
    this.counter.textContent = `Level ${index + 1} of ${progress.length}; ${won} won`;
    this.counter.hidden = this.previous.hidden = this.next.hidden = progress.length === 1;
    this.previous.disabled = index === 0;
    this.next.disabled = index === progress.length - 1;
  }

  private record(moves: string, { outcome }: PlayedScene): void {
    const attempt = this.progress[this.index];
    const isWon = outcome === "won";
    if (!attempt || !moves || (attempt.isWon && !isWon)) {
      return;
    }
    Object.assign(attempt, { moves, isWon });
    remember(this.key, this.progress);
    this.showBar();
    if (isWon && this.next.disabled && !this.message.querySelector("input")) {
      this.message.textContent = "That was the last. Send your moves to the author.";
    }
  }

  private async send(): Promise<void> {
    const tried = this.progress.filter((it) => it.moves);
    const attempts = tried.map(({ mark, title, moves }) => ({ mark, title, moves }));
    const parts =
      attempts.length > 0 ? await offer(linkToList("moves", attempts)) : ["Make a move first."];
    this.message.replaceChildren(...parts);
  }

  /** A playtester changes nothing, and gets no help. */
  private host(): Host {
    const nothing = (): Promise<void> => Promise.resolve();
    const noAnswer = (): Promise<null> => Promise.resolve(null);
    return {
      request: (name, params) => {
        const isHelp = name === "tile" || name === "fixedRules";
        const answer = isHelp ? null : this.core.request(name, this.place, params);
        if (name === "play" && answer) {
          this.record((params as { moves: string }).moves, answer as PlayedScene);
        }
        return Promise.resolve(answer);
      },
      change: () => Promise.resolve([]),
      undo: nothing,
      redo: nothing,
      save: nothing,
      reveal: nothing,
      open: nothing,
      stopSearch: nothing,
      solve: noAnswer,
      solveFrom: noAnswer,
      review: noAnswer,
    };
  }
}
