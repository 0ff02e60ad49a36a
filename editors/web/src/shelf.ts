// The author's files. Core has a copy of each, and the browser's storage another.

import { delMany, entries, setMany } from "idb-keyval";

import type { Content, Core } from "./core";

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

export class Shelf {
  readonly files = new Map<string, Content>();

  constructor(
    private readonly core: Core,
    private readonly onFailure: (message: string) => void,
  ) {}

  async restore(): Promise<void> {
    for (const [path, content] of await entries<string, Content>().catch(() => [])) {
      this.files.set(path, content);
      this.core.put(path, content);
    }
  }

  /** A path with no content is removed. */
  async write(files: Files): Promise<void> {
    for (const [path, content] of files) {
      this.core.put(path, content);
      void (content ? this.files.set(path, content) : this.files.delete(path));
    }
    const [kept, gone] = [
      [...files].filter(([, content]) => content),
      [...files].filter(([, content]) => !content),
    ];
    // The change is shown first.
    await new Promise((done) => setTimeout(done));
    const removal = gone.length > 0 && delMany(gone.map(([path]) => path));
    await Promise.all([setMany(kept), removal]).catch(() =>
      this.onFailure("This browser will not keep your work, so download it before you leave."),
    );
  }

  /** These files, in a folder of their own if any would replace other work. Gives their paths. */
  add(files: Map<string, Content>): string[] {
    const differs = (old: Content | undefined, content: Content): boolean =>
      old !== undefined && !isSameContent(old, content);
    for (let number = 1; ; number++) {
      const moved = new Map(
        [...files].map(([path, content]) => [number === 1 ? path : `${number}/${path}`, content]),
      );
      if (![...moved].some(([path, content]) => differs(this.files.get(path), content))) {
        void this.write(moved);
        return [...moved.keys()];
      }
    }
  }
}
