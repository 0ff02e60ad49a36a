// The line between two panes, which resizes one of them by a drag or by the arrow keys.

import { element } from "./dom";

/** In pixels. */
const NARROWEST = 120;
const KEY_STEP = 24;
/** The pane leaves at least this share of the room to the other. */
const OTHERS_SHARE = 0.3;

/** `side` is the side of the line that the pane is on. */
export function splitter(
  label: string,
  pane: HTMLElement,
  side: "left" | "right",
  setWidth: (width: number) => void,
): HTMLElement {
  const node = element("div", {
    className: "splitter",
    role: "separator",
    ariaOrientation: "vertical",
    ariaLabel: label,
    tabIndex: 0,
  });
  const moveTo = (x: number): void => {
    const { left, right } = pane.getBoundingClientRect();
    const widest = (pane.parentElement?.clientWidth ?? 0) * (1 - OTHERS_SHARE);
    setWidth(Math.max(NARROWEST, Math.min(side === "left" ? x - left : right - x, widest)));
  };
  node.addEventListener("pointerdown", (event) => node.setPointerCapture(event.pointerId));
  node.addEventListener("pointermove", (event) => {
    if (node.hasPointerCapture(event.pointerId)) {
      moveTo(event.clientX);
    }
  });
  node.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -KEY_STEP, ArrowRight: KEY_STEP }[event.key];
    if (step) {
      event.preventDefault();
      const { left, right } = pane.getBoundingClientRect();
      moveTo((side === "left" ? right : left) + step);
    }
  });
  return node;
}
