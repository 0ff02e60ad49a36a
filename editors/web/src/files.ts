// Files as bytes, by their paths.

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

export function isSameContent(one: Content | undefined, other: Content | undefined): boolean {
  if (!one || !other || one === other) {
    return one === other;
  }
  return (
    one.bytes.length === other.bytes.length && one.bytes.every((it, at) => it === other.bytes[at])
  );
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
