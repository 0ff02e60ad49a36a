// Hands levels and projects back to the author.

import type { Core, Place } from "./core";
import { fromBase64, pathsOf } from "./files";
import type { Format } from "./generated";
import type { Shelf } from "./shelf";
import { download } from "./transfer";

/** These files byte for byte. One that the page has only the start of is left out, with an error. */
export function downloadFiles(
  shelf: Shelf,
  stem: string,
  paths: string[],
  nameOf = (path: string): string => path,
): void {
  const files: [string, Uint8Array][] = [];
  let large: string | undefined;
  for (const path of paths) {
    const content = shelf.files.get(path);
    // Release 0.1.0 kept only the names of pictures, and an empty sidecar is none.
    if (!content || (content.size === 0 && /\.(png|babalint)$/i.test(path))) {
      continue;
    }
    if (content.size > content.bytes.length) {
      large = path;
    } else {
      files.push([nameOf(path), content.bytes]);
    }
  }
  if (files.length > 0) {
    download(stem, files);
  }
  if (large) {
    throw new Error(`${large} is too large for this page, so the download lacks it.`);
  }
}

/** Whether the level's files are already just what is wanted. A set is then handed over whole. */
function isReady(core: Core, { path }: Place, to: Format): boolean {
  switch (to) {
    case "game":
      return /\.l$/i.test(path);
    case "keke":
      return core.list(path).some((it) => it.id !== null);
    case "baba":
      return /\.baba$/i.test(path) && !core.text(path).isEditable;
    default:
      return false;
  }
}

/** Gives the conversion's notes. */
export function downloadLevel(core: Core, shelf: Shelf, place: Place, to: Format): string[] {
  const stem = place.path.replace(/^.*\/|\.[^.]*$/g, "");
  if (isReady(core, place, to)) {
    downloadFiles(shelf, stem, pathsOf(place.path), (path) => path.replace(/^.*\//, ""));
    return [];
  }
  const { files = [], notes = [] } = core.ask("convert", place, { to }) ?? {};
  download(
    stem,
    files.map(({ extension, base64 }) => [`${stem}.${extension}`, fromBase64(base64)]),
  );
  return notes;
}
