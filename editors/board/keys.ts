// The list of the board's keys, which `?` shows.

import { element } from "./dom";

const KEYS: [keys: string, action: string][] = [
  ["Arrows, Shift+arrows, Alt+arrows", "Move the cursor, select, move the selection"],
  ["V, B, L, O, F, E, I", "Select, pencil, line, rectangle, fill, erase, pick"],
  ["Enter, Shift+Enter", "Paint, stack"],
  ["/, [ and ]", "Find a tile, the one before and after"],
  ["T, S", "Type a sentence, set the size"],
  ["R, Delete", "Turn, erase"],
  ["Ctrl+C, Ctrl+X, Ctrl+V", "Copy, cut, paste"],
  ["Ctrl+Z, Ctrl+Y", "Undo, redo"],
  ["Ctrl+Enter, Alt+Enter", "Insert a row, a column"],
  ["Ctrl+Delete, Alt+Delete", "Delete a row, a column"],
  ["G", "Open an icon's level"],
  ["+, −, 0", "Zoom in, out, to fit"],
  ["P", "Play, and stop"],
  ["In play: arrows, Space, Z, R, N", "Move, wait, undo, restart, step"],
];

/** Escape or its button closes it. */
export function keyList(): HTMLDialogElement {
  const rows = KEYS.map(([keys, action]) =>
    element("tr", {}, element("th", { scope: "row" }, keys), element("td", {}, action)),
  );
  const close = element(
    "form",
    { method: "dialog", className: "bar" },
    element("button", {}, "Close"),
  );
  return element(
    "dialog",
    { id: "key-list", ariaLabel: "Keys" },
    element("table", {}, ...rows),
    close,
  );
}
