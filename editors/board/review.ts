// A level's review: wins to step through, and needed steps to make into `must-…` lines.

import type { Review } from "./generated";
import { element, span } from "./dom";

export interface ReviewActions {
  watch(moves: string): void;
  require(step: string): void;
}

function button(label: string, note: string, action: (button: HTMLElement) => void): HTMLElement {
  const made = element("button", {}, span("text", label), span("quiet", note));
  made.addEventListener("click", () => action(made));
  return made;
}

function section(heading: string, items: (HTMLElement | string)[]): HTMLElement[] {
  const list = element("ul", {}, ...items.map((item) => element("li", {}, item)));
  return items.length > 0 ? [element("h3", {}, heading), list] : [];
}

export function drawReview(review: Review, actions: ReviewActions): HTMLElement[] {
  const approaches = review.approaches.map(({ solution, stored, summary }, index) =>
    button(`Approach ${index + 1}${stored ? " (stored)" : ""}`, `It ${summary}.`, () =>
      actions.watch(solution),
    ),
  );
  const shortcuts = review.shortcuts.map(({ step, solution }) =>
    button(`Skips ${step}`, solution, () => actions.watch(solution)),
  );
  const needed = review.needed.map(({ step, proved, stated }) => {
    const certainty = proved ? "proved" : "so far";
    return stated
      ? `${step} (${certainty})`
      : button(`Add ${step}`, certainty, (pressed) => {
          actions.require(step);
          pressed.replaceWith(`${step} (${certainty})`);
        });
  });
  const inOneLine = (items: string[]): string[] => (items.length > 0 ? [items.join(", ")] : []);
  return [
    element("h2", {}, `Review: ${review.outcome}`),
    ...(review.reason ? [element("p", { className: "quiet" }, review.reason)] : []),
    ...section("Approaches", approaches),
    ...section("Shortcuts", shortcuts),
    ...section("What every approach does", needed),
    ...section(
      "Spare",
      inOneLine(review.spare.map(({ tile, cell }) => `${tile} at ${cell.join(",")}`)),
    ),
    ...section(`Can be formed${review.complete ? "" : ", so far"}`, inOneLine(review.formable)),
    ...section("Can never be formed", inOneLine(review.ruled_out)),
    ...section("Not settled", inOneLine(review.unsettled)),
  ];
}
