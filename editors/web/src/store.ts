// The browser's storage, which every tab of the page shares.

import { createStore, entries, promisifyRequest, type UseStore } from "idb-keyval";

import type { Content } from "./core";
import { type Files, isSameContent, pathsOf } from "./files";

async function read(table: IDBObjectStore, paths: string[]): Promise<Files> {
  const requests = paths.map((path) => table.get(path) as IDBRequest<Content | undefined>);
  const contents = await Promise.all(requests.map((it) => promisifyRequest(it)));
  return new Map(paths.map((path, at) => [path, contents[at]]));
}

/** The stored levels that these files belong to, under paths that are free. */
async function copiesOf(table: IDBObjectStore, paths: string[]): Promise<Files> {
  const levels = paths.map((path) => path.replace(/\.(ld|babalint)$/i, ".l"));
  const stored = [...(await read(table, levels.flatMap(pathsOf)))].filter(([, it]) => it);
  for (let number = 2; ; number++) {
    const moved: Files = new Map(stored.map(([path, it]) => [`${number}/${path}`, it]));
    const there = await read(table, [...moved.keys()]);
    if ([...there.values()].every((it) => !it)) {
      return moved;
    }
  }
}

export class Store {
  private readonly channel = new BroadcastChannel("babalint.files");
  private readonly database: UseStore = createStore("keyval-store", "keyval");

  /** `onChange` is told of the paths that another tab has written. */
  constructor(onChange: (paths: string[]) => void) {
    this.channel.onmessage = (event: MessageEvent<string[]>) => onChange(event.data);
  }

  async readAll(): Promise<Files> {
    return new Map(await entries<string, Content>(this.database));
  }

  read(paths: string[]): Promise<Files> {
    return this.database("readonly", (table) => read(table, paths));
  }

  /**
   * Stores files that were made from `base`, in one transaction. A level that another tab has changed
   * since is first copied to a folder of its own. Gives those copies.
   */
  write(files: Files, base: Files): Promise<Files> {
    return this.database("readwrite", async (table) => {
      const contested: string[] = [];
      for (const [path, stored] of await read(table, [...files.keys()])) {
        const isKnown = [base, files].some((it) => isSameContent(stored, it.get(path)));
        if (stored && !isKnown) {
          contested.push(path);
        }
      }
      const copies = await copiesOf(table, contested);
      for (const [path, content] of [...copies, ...files]) {
        if (content) {
          table.put(content, path);
        } else {
          table.delete(path);
        }
      }
      await promisifyRequest(table.transaction);
      this.channel.postMessage([...copies.keys(), ...files.keys()]);
      return copies;
    });
  }
}
