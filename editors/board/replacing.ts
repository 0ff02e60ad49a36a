// Asks before a stored solution is replaced. A webview has no `confirm()`.

import { button, count, element, roveFocus, span, toolbar } from "./dom";

export function countMoves(moves: string): string {
  return count(moves.replaceAll("'", "").length, "move");
}

function line(label: string, moves: string): HTMLElement {
  return element("p", {}, `${label}, ${countMoves(moves)}: `, span("moves", moves));
}

export class ReplaceQuestion {
  readonly node = element("div", {
    id: "question",
    role: "alertdialog",
    ariaLabel: "Replace the stored solution?",
    hidden: true,
  });

  /** `focus` gives the keyboard back to the board. */
  constructor(private readonly focus: () => void) {
    roveFocus(this.node);
    this.node.addEventListener("keydown", (event) => {
      if (event.key === "Escape") {
        event.preventDefault();
        event.stopPropagation();
        this.close();
      }
    });
  }

  ask(stored: string, moves: string, replace: () => void): void {
    const keep = button("Keep the stored one", "Escape", () => this.close());
    const accept = button("Replace it", "Store the new moves instead", () => {
      this.close();
      replace();
    });
    this.node.replaceChildren(
      element("strong", {}, "Replace the stored solution?"),
      line("Stored", stored),
      line("New", moves),
      toolbar("Answers", keep, accept),
    );
    this.node.hidden = false;
    // Enter brings this question up, so a second Enter must lose nothing.
    keep.focus();
  }

  close(): void {
    if (this.node.contains(document.activeElement)) {
      this.focus();
    }
    this.node.hidden = true;
  }
}
