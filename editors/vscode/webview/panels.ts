// The text around the board: title, rules, findings and the facts of one tile.

import type { Cell, Entry, Picture, TileFacts } from "../src/protocol";
import type { Board } from "./board";
import { byId, element } from "./dom";

export function showPicture(
  board: Board,
  picture: Picture | null,
  choose: (cell: Cell) => void,
): void {
  board.show(picture);
  board.frame("related", []);
  byId("title").textContent = picture?.title ?? "Untitled level";
  byId("about").textContent = picture
    ? `${picture.width}×${picture.height} · ${picture.dialect}`
    : "";
  const item = ({ text, status, note, cells }: Entry): HTMLElement => {
    const button = element(
      "button",
      status,
      element("span", "text", text),
      element("span", "quiet", note),
    );
    for (const [name, framed] of [
      ["pointerenter", cells],
      ["focus", cells],
      ["pointerleave", []],
      ["blur", []],
    ] as const) {
      button.addEventListener(name, () => board.frame("related", [...framed]));
    }
    button.addEventListener("click", () => cells[0] && choose(cells[0]));
    return element("li", "", button);
  };
  byId("rules").replaceChildren(...(picture?.rules ?? []).map(item));
  byId("findings").replaceChildren(...(picture?.findings ?? []).map(item));
  byId("found").hidden = !picture?.findings.length;
}

export function showFacts(tile: TileFacts | null): void {
  byId("address").textContent = tile ? `Tile ${tile.name}` : "Tile";
  const objects = (tile?.objects ?? []).flatMap(({ label, kind, facts }) => [
    element("h3", "", label, " ", element("span", "quiet", kind)),
    ...facts.map(({ claim, reason, holds }) =>
      element(
        "p",
        "fact",
        element("span", holds ? "claim" : "claim denied", claim),
        " ",
        element("span", "quiet", reason),
      ),
    ),
  ]);
  const nothing = element("p", "quiet", tile ? "Empty." : "Point at a tile to see what it is.");
  byId("facts").replaceChildren(...(objects.length > 0 ? objects : [nothing]));
}

export function showNotice(text: string): void {
  byId("notice").textContent = text;
}
