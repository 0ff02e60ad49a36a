// A level's review: its verdict, wins to step through, and lines to add to the header.

import { button, count, element, span } from "./dom";
import type { Review, StoryStep } from "./generated";
import { splitMoves } from "./player";

/** More rules than this are folded away. */
const FEW = 8;

export interface ReviewActions {
  /** Lists some moves to step through, with the first ones already made. */
  watch(moves: string, made?: string): void;
  /** Adds a `must-…` or `never-form` line. */
  require(line: string): void;
  /** Whether these moves win the level as it now is. */
  wins(moves: string): Promise<boolean>;
}

function section(heading: string, items: (HTMLElement | string)[]): HTMLElement[] {
  const list = element("ul", {}, ...items.map((item) => element("li", {}, item)));
  if (items.length > FEW) {
    return [element("details", {}, element("summary", {}, `${heading}: ${items.length}`), list)];
  }
  return items.length > 0 ? [element("h3", {}, heading), list] : [];
}

function folded(heading: string, rules: string[]): HTMLElement[] {
  const summary = element("summary", {}, `${heading}: ${count(rules.length, "rule")}`);
  return rules.length > 0 ? [element("details", {}, summary, rules.join(", "))] : [];
}

function firstMoves(moves: string, length: number): string {
  return splitMoves(moves).slice(0, length).join("");
}

function parting(leavesAfter: number | null): string {
  if (leavesAfter === null) {
    return "";
  }
  return leavesAfter === 0
    ? "leaves your way at once"
    : `leaves your way after move ${leavesAfter}`;
}

export class ReviewPanel {
  readonly node = element("section", { id: "review", hidden: true });
  private readonly age = element("p", { className: "age", role: "status" });
  /** The cells of the board that was reviewed. */
  private board = "";
  /** Each win, with the place for what has become of it. */
  private wins: [moves: string, fate: HTMLElement][] = [];

  constructor(private readonly actions: ReviewActions) {}

  show(review: Review, board: string): void {
    this.board = board;
    this.wins = [];
    this.node.hidden = false;
    this.markOld(false);
    const approaches = review.approaches.map((it, index) => {
      const name = `Approach ${index + 1}${it.stored ? " (stored)" : ""}`;
      const offers = it.lacks.map((line) => this.offer(`Add ${line}`, line));
      return this.drawWin(name, it, offers);
    });
    const shortcuts = review.shortcuts.map((it) => this.drawWin(`Skips ${it.step}`, it, []));
    const forbidden = review.forbidden.map(({ rule, solution }) =>
      button(`Forms ${rule}`, solution, () => this.actions.watch(solution)),
    );
    const nearest = review.nearest?.solution;
    const needed = review.needed.map(({ step, proved, stated }) => {
      const certainty = span("quiet", proved ? " proved" : " so far");
      return element("span", {}, stated ? step : this.offer(`Add ${step}`, step), certainty);
    });
    const formable = review.formable.map((rule) =>
      element("span", {}, `${rule} `, this.offer("Never form this", `never-form: ${rule}`)),
    );
    const spare = review.spare.map(({ tile, cell }) => `${tile} at ${cell.join(",")}`);
    const { difficulty } = review;
    this.node.replaceChildren(
      element("h2", {}, "Review"),
      this.age,
      element(
        "p",
        { className: `claims verdict ${review.verdict}` },
        review.summary.replaceAll("`", ""),
      ),
      ...(nearest
        ? [button("Watch the nearest miss", nearest, () => this.actions.watch(nearest))]
        : []),
      ...section("Shortcuts", shortcuts),
      ...section("Approaches", approaches),
      element(
        "div",
        { className: "claims" },
        ...section("Forbidden rules", forbidden),
        ...section("What every win does", needed),
        ...section("Spare", spare),
        ...section(
          "Rules that can never matter",
          review.idle_rules.map((it) => `${it.rule}: ${it.reason}`),
        ),
        ...section(`Can be formed${review.complete ? "" : ", so far"}`, formable),
        ...folded("Can never be formed", review.ruled_out),
        ...folded("Not settled", review.unsettled),
        ...section(
          `Difficulty ${difficulty?.rating}`,
          difficulty
            ? [
                `${count(difficulty.steps, "step")}, ${difficulty.irreversible} of them for good; ` +
                  `${count(difficulty.decoys, "rule")} that can be formed to no use`,
              ]
            : [],
        ),
      ),
    );
  }

  /** The level has been read again. If its board is another, the wins are played again on it. */
  async follow(board: string): Promise<void> {
    if (this.node.hidden) {
      return;
    }
    const isOld = board !== this.board;
    this.markOld(isOld);
    for (const [moves, fate] of this.wins) {
      if (!isOld) {
        fate.textContent = "";
      } else {
        fate.textContent = (await this.actions.wins(moves)) ? "still wins" : "no longer wins";
      }
    }
  }

  private markOld(isOld: boolean): void {
    this.node.classList.toggle("old", isOld);
    this.age.textContent = isOld
      ? "This is about the level before your edit. Only its wins have been played again."
      : "";
  }

  private drawWin(
    name: string,
    win: { solution: string; story: StoryStep[]; leaves_after: number | null },
    offers: HTMLElement[],
  ): HTMLElement {
    const { solution, story, leaves_after } = win;
    const fate = span("fate", "");
    this.wins.push([solution, fate]);
    const steps = story.map(({ move, step }) =>
      button(`move ${move}: ${step}`, "Show the board after this move", () =>
        this.actions.watch(solution, firstMoves(solution, move)),
      ),
    );
    return element(
      "div",
      { className: "win" },
      element(
        "div",
        { className: "bar" },
        button(name, "Step through it", () => this.actions.watch(solution)),
        span("quiet", parting(leaves_after)),
        fate,
      ),
      element("div", { className: "story" }, ...(steps.length > 0 ? steps : ["It only walks."])),
      element("div", { className: "bar" }, ...offers),
    );
  }

  /** A button that adds a line to the header, and then says that it has. */
  private offer(label: string, line: string): HTMLElement {
    const made = button(label, `Add ${line} to the level`, () => {
      this.actions.require(line);
      made.replaceWith(span("quiet", `Added ${line}`));
    });
    made.className = "offer";
    return made;
  }
}
