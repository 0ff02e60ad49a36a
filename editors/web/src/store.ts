// The browser's storage, which every tab of the page shares.

import { createStore, entries, get, promisifyRequest, type UseStore } from "idb-keyval";

import type { Content } from "./core";
import { copyOf, type Files, isSameContent, levelOf, pathsOf } from "./files";

async function read(table: IDBObjectStore, paths: string[]): Promise<Files> {
  const requests = paths.map((path) => table.get(path) as IDBRequest<Content | undefined>);
  const contents = await Promise.all(requests.map((it) => promisifyRequest(it)));
  return new Map(paths.map((path, at) => [path, contents[at]]));
}

/** The stored levels that these files belong to, under paths that are free. */
async function copiesOf(table: IDBObjectStore, paths: string[]): Promise<Files> {
  const levels = paths.map(levelOf);
  const stored = [...(await read(table, levels.flatMap(pathsOf)))].filter(([, it]) => it);
  for (let number = 2; ; number++) {
    const copy = copyOf(levels, number);
    const moved: Files = new Map(stored.map(([path, it]) => [copy(path), it]));
    const there = await read(table, [...moved.keys()].map(levelOf).flatMap(pathsOf));
    if ([...there.values()].every((it) => !it)) {
      return moved;
    }
  }
}

/** The key that says that an earlier release's files have been taken over. It is no path. */
const MOVED_IN = 0;

/** Release 0.1.0 used idb-keyval's own database, which other pages of the same site may share. */
async function filesOfRelease(): Promise<[string, Content][]> {
  const all = await entries<IDBValidKey, Partial<Content> | null>(
    createStore("keyval-store", "keyval"),
  );
  return all.filter(
    (entry): entry is [string, Content] =>
      typeof entry[0] === "string" && entry[1]?.bytes instanceof Uint8Array,
  );
}

export class Store {
  private readonly channel = new BroadcastChannel("babalint.files");
  private opened: UseStore | undefined;
  /** It is opened on first use, since that throws where storage is blocked. */
  private readonly database: UseStore = async (mode, work) =>
    (this.opened ??= createStore("babalint", "files"))(mode, work);

  /** `onChange` is told of the paths that another tab has written. */
  constructor(onChange: (paths: string[]) => void) {
    this.channel.onmessage = (event: MessageEvent<string[]>) => onChange(event.data);
  }

  async readAll(): Promise<Files> {
    if (!(await get(MOVED_IN, this.database))) {
      await this.moveIn(await filesOfRelease());
    }
    const all = await entries<string | typeof MOVED_IN, Content>(this.database);
    return new Map(all.filter((entry): entry is [string, Content] => entry[0] !== MOVED_IN));
  }

  /** Another tab may have done so meanwhile, and gone on to change the files. */
  private moveIn(files: [string, Content][]): Promise<void> {
    return this.database("readwrite", async (table) => {
      if (!(await promisifyRequest(table.get(MOVED_IN)))) {
        files.forEach(([path, content]) => table.put(content, path));
        table.put(true, MOVED_IN);
      }
      await promisifyRequest(table.transaction);
    });
  }

  read(paths: string[]): Promise<Files> {
    return this.database("readonly", (table) => read(table, paths));
  }

  /**
   * Stores files that were made from `base`, in one transaction. A level that another tab has changed
   * since is first copied to another name. Gives those copies.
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
