// Swipes, which are the arrow keys of a touch screen.

/** In pixels. */
const SHORTEST_SWIPE = 24;

/** The arrow key that a swipe stands for, if the pointer went far enough. */
export function keyOfSwipe(from: PointerEvent, to: PointerEvent): string | undefined {
  const dx = to.clientX - from.clientX;
  const dy = to.clientY - from.clientY;
  if (Math.hypot(dx, dy) <= SHORTEST_SWIPE) {
    return undefined;
  }
  if (Math.abs(dx) > Math.abs(dy)) {
    return dx > 0 ? "ArrowRight" : "ArrowLeft";
  }
  return dy > 0 ? "ArrowDown" : "ArrowUp";
}
