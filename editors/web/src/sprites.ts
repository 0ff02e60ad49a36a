// The sprites of the author's own copy of the game. They stay in this browser, and are in no download.

import { count } from "../../board/dom";
import { type Files, GAME, projectOf } from "./files";
import { tell } from "./message";
import type { Shelf } from "./shelf";
import { read } from "./transfer";

/** A sprite's first frame, or a palette: in the game's `Data`, whether that or a folder above was chosen. */
const WANTED = /^(?:[^/]*|.*\/Data)\/(Sprites\/[^/]*_1\.png|Palettes\/[^/]*\.png)$/;

export async function takeSprites(shelf: Shelf, chosen: [path: string, File][]): Promise<void> {
  const wanted: [string, File][] = [];
  for (const [path, file] of chosen) {
    const inData = WANTED.exec(path)?.[1];
    if (inData) {
      wanted.push([`game/${inData}`, file]);
    }
  }
  const sprites = wanted.filter(([path]) => path.includes("/Sprites/")).length;
  if (sprites === 0) {
    throw new Error("That is not the game's folder: it has no Data/Sprites.");
  }
  const old = [...shelf.files.keys()].filter((it) => projectOf(it) === GAME);
  const files: Files = new Map(old.map((path) => [path, undefined]));
  for (const [path, content] of await read(wanted)) {
    files.set(path.replace("game", GAME), content);
  }
  tell(`Levels are now drawn with the game's ${count(sprites, "sprite")}.`);
  await shelf.write(files);
}
