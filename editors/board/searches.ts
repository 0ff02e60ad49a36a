// The Solve and Review buttons, with their progress and their Cancel.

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
  watch(moves: string): void;
  store(moves: string): void;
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
  readonly review = button("Review", "Find the ways to win, and what they all need", () =>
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
    this.isRunning = this.solve.disabled = this.review.disabled = true;
    try {
      const found = await this.results.settled().then(search);
      this.node.replaceChildren(
        found ? "" : isCancelled ? "Cancelled." : "The level changed during the search.",
      );
      if (found) {
        show(found);
      }
    } catch (error) {
      this.node.replaceChildren(reason(error));
    }
    this.isRunning = this.solve.disabled = this.review.disabled = false;
  }

  /** It takes no focus and changes no mode: the author may be in the middle of something. */
  showSearch({ solution, goal, shortest, outcome, reason, skips }: Search): void {
    if (solution === null) {
      return this.node.replaceChildren(
        outcome === "unwinnable"
          ? "Unwinnable: every board that the player can reach was tried."
          : `Unknown: ${reason}.`,
      );
    }
    const length = countMoves(solution);
    this.node.replaceChildren(
      span(
        "won",
        `Solved${byWhat(goal)} in ${length}, ${shortest ? "the shortest" : "maybe not the shortest"}.`,
      ),
      button("Watch", solution, () => this.results.watch(solution)),
    );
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
