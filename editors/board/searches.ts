// The Solve, Solve from here and Review buttons, with their progress and their Cancel.

import { button, element, reason, span } from "./dom";
import type { Review, Search } from "./generated";
import { byWhat } from "./goal";
import type { Host } from "./host";
import { countMoves } from "./replacing";

export interface Results {
  /** Settles once every change made so far has been applied. */
  settled(): Promise<void>;
  /** A button that is disabled or goes would take the keyboard with it. */
  focus(): void;
  /** The moves that have been played so far. */
  played(): string;
  /** Lists some moves to step through, with the first ones already made. */
  watch(moves: string, made?: string): void;
  store(moves: string): void;
  /** What a search has found may be a finding. */
  refresh(): void;
  showReview(review: Review): void;
}

export class Searches {
  readonly solve = button("Solve", "Search for a win, for up to ten seconds", () =>
    this.run(
      "Solving",
      () => this.host.solve(),
      (it) => this.showSearch(it),
    ),
  );
  readonly solveFrom = button("Solve from here", "Search on from the moves played so far", () => {
    const moves = this.results.played();
    return this.run(
      "Solving",
      () => this.host.solveFrom(moves),
      (it) => this.showSearch(it),
    );
  });
  readonly review = button("Review", "Playtest: does the idea hold, and how else is it won?", () =>
    this.run(
      "Reviewing",
      () => this.host.review(),
      (it) => this.results.showReview(it),
    ),
  );
  readonly node = element("p", { id: "search-status", className: "bar", role: "status" });
  private isRunning = false;

  constructor(
    private readonly host: Host,
    private readonly results: Results,
  ) {}

  /** What was found is about a level that is no longer shown. */
  forget(): void {
    if (!this.isRunning) {
      this.node.replaceChildren();
    }
  }

  private async run<T>(
    doing: string,
    search: () => Promise<T | null>,
    show: (found: T) => void,
  ): Promise<void> {
    let isCancelled = false;
    this.results.focus();
    const cancel = button("Cancel", "Stop the search", () => {
      isCancelled = true;
      this.results.focus();
      return this.host.stopSearch();
    });
    this.node.replaceChildren(element("progress", { ariaLabel: doing }), `${doing}…`, cancel);
    this.setRunning(true);
    try {
      const found = await this.results.settled().then(search);
      this.node.replaceChildren(
        found ? "" : isCancelled ? "Cancelled." : "The level changed during the search.",
      );
      if (found) {
        show(found);
        this.results.refresh();
      }
    } catch (error) {
      this.node.replaceChildren(reason(error));
    }
    this.setRunning(false);
  }

  private setRunning(isRunning: boolean): void {
    this.isRunning = isRunning;
    for (const start of [this.solve, this.solveFrom, this.review]) {
      start.disabled = isRunning;
    }
  }

  /** It takes no focus and changes no mode: the author may be in the middle of something. */
  showSearch(search: Search): void {
    const { solution, nearest, notes } = search;
    if (solution === null) {
      this.node.replaceChildren(whyUnsolved(search));
    } else {
      this.showWin(solution, search);
    }
    this.node.append(...notes.map((note) => span("quiet", `${note.replaceAll("`", "")}.`)));
    if (nearest && nearest.solution !== "") {
      const moves = nearest.solution;
      this.node.append(button("Watch the nearest miss", moves, () => this.results.watch(moves)));
    }
  }

  private showWin(solution: string, { goal, shortest, skips, from }: Search): void {
    const quality = shortest ? "the shortest" : "maybe not the shortest";
    this.node.replaceChildren(
      span("won", `Solved${byWhat(goal)} in ${countMoves(solution)}, ${quality}.`),
    );
    if (from === null) {
      this.node.append(button("Watch", solution, () => this.results.watch(solution)));
    } else {
      const rest = solution.slice(from.length);
      this.node.append(button("Play the rest", rest, () => this.results.watch(solution, from)));
    }
    if (skips.length > 0) {
      this.node.append(span("skips", `It skips ${skips.join("; ")}, so it cannot be stored.`));
      return;
    }
    const store = button("Store", "Store these moves as the solution", () => {
      this.results.focus();
      this.results.store(solution);
    });
    this.node.append(store);
  }
}

function whyUnsolved({ outcome, reason, from }: Search): string {
  if (outcome !== "unwinnable") {
    return `Unknown: ${reason}.`;
  }
  if (from !== null) {
    return `No win is left after ${from}. Other first moves may still win.`;
  }
  return "Unwinnable: no moves win.";
}
