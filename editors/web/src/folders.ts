// Projects that are tied to a folder on disk: the page saves into it, and follows what the game saves.

import type { Snapshot } from "../../board/generated";
import type { Content, Core } from "./core";
import {
  edited,
  type Files,
  filesOfSnapshot,
  isSameBytes,
  levelOf,
  pathsOf,
  projectOf,
  tieOf,
  toBase64,
  unedited,
  whole,
} from "./files";
import type { Shelf } from "./shelf";
import { read } from "./transfer";

// TypeScript's library lacks what only Chromium has.
declare global {
  interface Window {
    showDirectoryPicker?(options: { mode: "readwrite" }): Promise<FileSystemDirectoryHandle>;
  }
  interface FileSystemHandle {
    queryPermission(options: { mode: "readwrite" }): Promise<PermissionState>;
    requestPermission(options: { mode: "readwrite" }): Promise<PermissionState>;
  }
}

const ACCESS = { mode: "readwrite" } as const;
const POLL_MS = 2000;
/** The game writes one file after the other, so a folder is read once it has been quiet this long. */
const QUIET_MS = 200;

/** Chromium writes a file under another name first. */
const PASSED_OVER = /^\.|\.crswap$/;

async function scan(folder: FileSystemDirectoryHandle, path: string): Promise<[string, File][]> {
  const found: Promise<[string, File][]>[] = [];
  for await (const [name, entry] of folder.entries()) {
    if (PASSED_OVER.test(name)) {
      continue;
    }
    const inner = `${path}/${name}`;
    found.push(
      entry instanceof FileSystemFileHandle
        ? entry.getFile().then((file) => [[inner, file]])
        : scan(entry as FileSystemDirectoryHandle, inner),
    );
  }
  return (await Promise.all(found)).flat();
}

function stampOf(file: File): string {
  return `${file.size} ${file.lastModified}`;
}

/** The browser replaces the file in one step, when it is closed. A sidecar with nothing in it is removed. */
async function writeInto(
  root: FileSystemDirectoryHandle,
  path: string,
  bytes: Uint8Array,
): Promise<void> {
  const names = path.split("/").slice(1);
  const name = names.pop() ?? "";
  let folder = root;
  for (const inner of names) {
    folder = await folder.getDirectoryHandle(inner, { create: true });
  }
  if (bytes.length === 0 && name.endsWith(".babalint")) {
    return folder.removeEntry(name);
  }
  const stream = await (await folder.getFileHandle(name, { create: true })).createWritable();
  await stream.write(bytes.slice());
  await stream.close();
}

function snapshotOf(files: (Content | undefined)[]): Snapshot {
  const [board = "", description = "", sidecar = ""] = files.map((it) =>
    toBase64(it?.bytes ?? new Uint8Array()),
  );
  return { board, description, sidecar };
}

export class Folders {
  static readonly isSupported = window.showDirectoryPicker !== undefined;
  /** Told when a folder can be read again, or no longer can. */
  onAccess: () => void = () => undefined;
  /** For each folder that can be read, the size and time of each file as it was last read. */
  private readonly stamps = new WeakMap<FileSystemDirectoryHandle, Map<string, string>>();
  /** Reading and saving take turns. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly core: Core,
    private readonly shelf: Shelf,
    private readonly tell: (message: string) => void,
  ) {
    void this.poll();
  }

  private folderOf(project: string): FileSystemDirectoryHandle | undefined {
    return this.shelf.files.get(tieOf(project))?.folder;
  }

  isTied(project: string): boolean {
    return this.folderOf(project) !== undefined;
  }

  /** After a reload, a browser wants to be asked again. */
  isFollowed(project: string): boolean {
    const folder = this.folderOf(project);
    return folder !== undefined && this.stamps.has(folder);
  }

  private get tied(): [project: string, FileSystemDirectoryHandle][] {
    return [...this.shelf.files].flatMap(([path, { folder }]) =>
      folder ? [[projectOf(path), folder]] : [],
    );
  }

  /** Asks for a folder, and gives the paths of its project. Nothing if the author cancels. */
  async open(): Promise<string[] | undefined> {
    const folder = await window.showDirectoryPicker?.(ACCESS).catch((error: unknown) => {
      if (!(error instanceof DOMException && error.name === "AbortError")) {
        throw error;
      }
    });
    if (!folder) {
      return undefined;
    }
    for (const [project, known] of this.tied) {
      if (await known.isSameEntry(folder)) {
        await this.connect(project);
        return this.shelf.paths.filter((it) => projectOf(it) === project);
      }
    }
    const name = folder.name.replace(/^\.+|[/\\]/g, "") || "Folder";
    const paths = this.shelf.add(await read(await scan(folder, name)));
    if (paths[0]) {
      this.stamps.set(folder, new Map());
      const tie = { ...whole(new Uint8Array()), folder };
      void this.shelf.write(new Map([[tieOf(projectOf(paths[0])), tie]]));
    }
    return paths;
  }

  /** Asks for access if need be, so it must follow a click or a key. */
  async connect(project: string): Promise<FileSystemDirectoryHandle> {
    const folder = this.folderOf(project);
    if (!folder || (await folder.requestPermission(ACCESS)) !== "granted") {
      throw new Error(`The browser gives no access to the folder of ${project}.`);
    }
    await this.inTurn(() => this.follow(project, folder));
    return folder;
  }

  /** Writes the edited files, after taking in what has changed on disk. */
  async save(project: string): Promise<void> {
    const folder = await this.connect(project);
    await this.inTurn(async () => {
      const files = [...this.shelf.files].filter(
        ([path, it]) => it.edit && projectOf(path) === project,
      );
      // A new `.ld` fits the old board too, and not the other way round.
      files.sort(([one], [other]) => Number(/\.l$/i.test(one)) - Number(/\.l$/i.test(other)));
      for (const [path, { bytes }] of files) {
        await writeInto(folder, path, bytes);
        const now = this.shelf.files.get(path);
        if (now) {
          void this.shelf.write(
            new Map([[path, edited(whole(bytes), now.bytes, now.edit?.levels ?? [])]]),
          );
        }
      }
    });
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => undefined);
    return done;
  }

  private async poll(): Promise<void> {
    for (const [project, folder] of document.hidden ? [] : this.tied) {
      try {
        if ((await folder.queryPermission(ACCESS)) === "granted") {
          await this.inTurn(() => this.follow(project, folder));
          continue;
        }
      } catch {
        // It has been moved, or a file went while it was read. The project says so, until that passes.
      }
      if (this.stamps.delete(folder)) {
        this.onAccess();
      }
    }
    setTimeout(() => void this.poll(), POLL_MS);
  }

  private async follow(project: string, folder: FileSystemDirectoryHandle): Promise<void> {
    const known = this.stamps.get(folder);
    const describe = (files: [string, File][]): Map<string, string> =>
      new Map(files.map(([path, it]) => [path, stampOf(it)]));
    const isAs = (files: [string, File][], stamps?: Map<string, string>): boolean =>
      files.length === stamps?.size &&
      files.every(([path, it]) => stamps.get(path) === stampOf(it));
    let files = await scan(folder, project);
    let last = known;
    while (!isAs(files, last)) {
      last = describe(files);
      await new Promise((done) => setTimeout(done, QUIET_MS));
      files = await scan(folder, project);
    }
    if (last === known || !last) {
      return;
    }
    const onDisk: Files = await read(
      files.filter(([path, it]) => known?.get(path) !== stampOf(it)),
    );
    // The project may have been renamed or removed meanwhile.
    if (this.folderOf(project) !== folder) {
      return;
    }
    for (const path of this.shelf.paths.filter(
      (it) => projectOf(it) === project && !last.has(it),
    )) {
      onDisk.set(path, undefined);
    }
    this.takeIn(onDisk);
    this.stamps.set(folder, last);
    if (!known) {
      this.onAccess();
    }
  }

  private takeIn(onDisk: Files): void {
    const base = (path: string): Content | undefined => unedited(this.shelf.files.get(path));
    const changed = [...onDisk].filter(([path, it]) => !isSameBytes(base(path)?.bytes, it?.bytes));
    const news: Files = new Map();
    for (const level of new Set(changed.map(([path]) => levelOf(path)))) {
      const theirs: Files = new Map(
        pathsOf(level).map((it) => [it, onDisk.has(it) ? onDisk.get(it) : base(it)]),
      );
      this.join(level, theirs).forEach((content, path) => news.set(path, content));
    }
    if (news.size > 0) {
      void this.shelf.write(news);
      this.shelf.onChange([...news.keys()]);
    }
  }

  /** A level's files with the changes of both sides. Where they clash, the page's version becomes a copy. */
  private join(level: string, theirs: Files): Files {
    const mine = [...this.shelf.files].filter(([path]) => theirs.has(path));
    if (mine.every(([path, it]) => !it.edit || isSameBytes(it.bytes, theirs.get(path)?.bytes))) {
      return theirs;
    }
    const merged = this.merge(level, theirs);
    if (merged) {
      return new Map(
        [...merged].map(([path, it]) => [path, edited(theirs.get(path), it?.bytes, [0])]),
      );
    }
    const copy = this.shelf.freeCopyOf(new Map(mine));
    void this.shelf.write(copy);
    const kept = levelOf([...copy.keys()][0] ?? "");
    this.tell(`${level} was changed in its folder too. Your version is kept as ${kept}.`);
    return theirs;
  }

  /** Only a level of the game's editor can be merged. */
  private merge(level: string, theirs: Files): Files | undefined {
    if (theirs.size === 1 || !theirs.get(level)) {
      return undefined;
    }
    const base = snapshotOf(pathsOf(level).map((it) => unedited(this.shelf.files.get(it))));
    const versions = { base, theirs: snapshotOf([...theirs.values()]) };
    const files = this.core.request("merge", { path: level, level: 0 }, versions)?.files;
    return files && filesOfSnapshot(level, files);
  }
}
