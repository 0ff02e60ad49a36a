// The controls for the board's size, its rows and columns, and for typing a sentence onto it.

import type { Bench, Builder } from "./builder";
import { button, element, toolbar } from "./dom";
import type { Change, Scene } from "./generated";

type Line = Extract<Change, { kind: "line" }>["change"];

const LINES: [label: string, title: string, Line][] = [
  ["+ Row", "Ctrl+Enter: insert a row below the cursor; with Shift, above", "insertRowBelow"],
  ["− Row", "Ctrl+Delete: delete the cursor's row", "deleteRow"],
  [
    "+ Column",
    "Alt+Enter: insert a column to the right of the cursor; with Shift, to the left",
    "insertColumnRight",
  ],
  ["− Column", "Alt+Delete: delete the cursor's column", "deleteColumn"],
];

function lineChangeOf(key: string, isRow: boolean, isBefore: boolean): Line | undefined {
  if (key === "Delete") {
    return isRow ? "deleteRow" : "deleteColumn";
  }
  if (key !== "Enter") {
    return undefined;
  }
  if (isRow) {
    return isBefore ? "insertRowAbove" : "insertRowBelow";
  }
  return isBefore ? "insertColumnLeft" : "insertColumnRight";
}

export class Layout {
  readonly sentence = element("input", {
    id: "sentence",
    placeholder: "Type a sentence (T)",
    ariaLabel: "A sentence to put at the cursor",
    title: "Enter puts it across from the cursor, and Shift+Enter down",
    spellcheck: false,
    autocomplete: "off",
  });
  readonly sizes = ["Width", "Height"].map((ariaLabel) =>
    element("input", {
      type: "number",
      min: "1",
      max: "128",
      ariaLabel,
      title: `${ariaLabel} (S)`,
    }),
  );
  readonly node: HTMLElement;

  constructor(
    private readonly builder: Builder,
    private readonly bench: Bench,
    done: () => void,
  ) {
    const resize = (): void => {
      const [width = 0, height = 0] = this.sizes.map((it) => it.valueAsNumber || 0);
      bench.edit(() => {
        if (![width, height].every((side) => Number.isInteger(side) && side >= 0)) {
          throw new Error("A width and a height are whole numbers of cells.");
        }
        return { kind: "resize", width, height };
      });
      done();
    };
    const lines = LINES.map(([label, title, change]) =>
      button(label, title, () => {
        this.changeLine(change);
        done();
      }),
    );
    const [width = "", height = ""] = this.sizes;
    this.node = toolbar(
      "Layout",
      this.sentence,
      element(
        "span",
        { className: "bar" },
        width,
        "×",
        height,
        button("Resize", "Give the board this size", resize),
      ),
      ...lines,
    );
    this.sizes.forEach((input) =>
      input.addEventListener("keydown", (event) => {
        if (event.key === "Enter") {
          event.preventDefault();
          resize();
        }
      }),
    );
    this.sentence.addEventListener("keydown", (event) => {
      if (event.key === "Enter") {
        const [words, down, { left, top }] = [this.sentence.value, event.shiftKey, builder.region];
        bench.edit(
          () => ({ kind: "sentence", cell: [left, top], words, down }),
          () => {
            // One that is refused stays, to be tried again.
            if (this.sentence.value === words) {
              this.sentence.value = "";
            }
          },
        );
        event.preventDefault();
        done();
      }
    });
  }

  /** A level with no board yet is offered the size of most of the game's. */
  show({ width, height }: Scene): void {
    if (!this.sizes.some((it) => it === document.activeElement)) {
      this.sizes.forEach((input, at) => (input.value = String([width || 15, height || 10][at])));
    }
  }

  /** Whether the key means anything here. */
  press({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): boolean {
    const isRow = ctrlKey || metaKey;
    const change = lineChangeOf(key, isRow, shiftKey);
    const input = { t: this.sentence, s: this.sizes[0] }[key];
    if (change && (isRow || altKey)) {
      this.changeLine(change);
    } else if (input && !isRow && !altKey) {
      input.focus();
      input.select();
    } else {
      return false;
    }
    return true;
  }

  private changeLine(change: Line): void {
    const { left, top } = this.builder.region;
    this.bench.edit(() => ({ kind: "line", cell: [left, top], change }));
  }
}
