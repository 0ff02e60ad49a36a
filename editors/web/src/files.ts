// Files as bytes, by their paths.

import type { Snapshot } from "../../board/generated";
import type { Content } from "./core";

export type Files = Map<string, Content | undefined>;

export function whole(bytes: Uint8Array): Content {
  return { bytes, size: bytes.length };
}

export function ofText(text: string): Content {
  return whole(new TextEncoder().encode(text));
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (it) => it.charCodeAt(0));
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (it) => String.fromCharCode(it)).join(""));
}

/** A file that is not there counts as an empty one. */
export function isSameBytes(one?: Uint8Array | null, other?: Uint8Array | null): boolean {
  if (one === other) {
    return true;
  }
  const isSameLength = (one?.length ?? 0) === (other?.length ?? 0);
  return isSameLength && (one ?? new Uint8Array()).every((it, at) => it === other?.[at]);
}

export function isSameContent(one: Content | undefined, other: Content | undefined): boolean {
  return one && other ? isSameBytes(one.bytes, other.bytes) : one === other;
}

/** The file as it was opened, or last saved into its folder. */
export function unedited(content: Content | undefined): Content | undefined {
  if (!content?.edit) {
    return content;
  }
  return content.edit.before ? whole(content.edit.before) : undefined;
}

/** What `old` becomes once these of its levels are changed. A file that is removed becomes empty. */
export function edited(
  old: Content | undefined,
  bytes: Uint8Array | undefined,
  levels: number[],
): Content | undefined {
  const base = unedited(old);
  if (isSameBytes(base?.bytes, bytes)) {
    return base;
  }
  const all = new Set([...(old?.edit?.levels ?? []), ...levels]);
  const edit = { before: base?.bytes ?? null, levels: [...all] };
  return { ...whole(bytes ?? new Uint8Array()), edit };
}

export function filesOfSnapshot(level: string, { board, description, sidecar }: Snapshot): Files {
  const encoded = [board, description, sidecar];
  const files: Files = new Map();
  pathsOf(level).forEach((path, at) => {
    const content = encoded[at];
    files.set(path, content ? whole(fromBase64(content)) : undefined);
  });
  return files;
}

export function isPackFile(path: string): boolean {
  return /(^|\/)world_data\.txt$/.test(path);
}

/** The file that stands for the level which this one belongs to. */
export function levelOf(path: string): string {
  return path.replace(/\.(ld|babalint)$/i, ".l");
}

/** The files of a level. One of the game's editor has its board, its description and its sidecar. */
export function pathsOf(path: string): string[] {
  if (!/\.l$/i.test(path)) {
    return [path];
  }
  const stem = path.slice(0, -".l".length);
  return [path, `${stem}.ld`, `${stem}.babalint`];
}

/** The folder that a file was opened in. Empty for one that lies in none. */
export function projectOf(path: string): string {
  return path.slice(0, Math.max(0, path.indexOf("/")));
}

/** Where core looks for the sprites and palettes of the author's copy of the game. */
export const GAME = ".game";

/** The file that ties a project to a folder on disk. */
export function tieOf(project: string): string {
  return `${project}/.folder`;
}

/** Whether it is one of the author's files, and not one that the page keeps for itself. */
export function isWork(path: string): boolean {
  return projectOf(path) !== GAME && path !== tieOf(projectOf(path));
}

/** Gives the paths for a numbered copy of some files: `Pack (2)/a.baba`, or for one level `a (2).baba`. */
export function copyOf(paths: string[], number: number): (path: string) => string {
  const loose = new Set(paths.filter((it) => !projectOf(it)).map(levelOf));
  return (path) => {
    if (projectOf(path)) {
      return path.replace("/", ` (${number})/`);
    }
    // Levels name each other, so several keep their names.
    return loose.size > 1
      ? `Files (${number})/${path}`
      : path.replace(/(\.[^.]*)?$/, ` (${number})$1`);
  };
}
