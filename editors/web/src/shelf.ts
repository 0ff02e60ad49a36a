// The author's files. Core has a copy of each, and the browser's storage another.

import type { Content, Core } from "./core";
import { type Files, isSameContent, projectOf } from "./files";
import { Store } from "./store";

export class Shelf {
  readonly files = new Map<string, Content>();
  /** Told of the paths that another tab has changed. */
  onChange: (paths: string[]) => void = () => undefined;
  private readonly store = new Store((paths) => void this.reload(paths));
  /** How many writes of each path have not reached the store yet. */
  private readonly unstored = new Map<string, number>();

  constructor(
    private readonly core: Core,
    private readonly tell: (message: string) => void,
  ) {}

  async restore(): Promise<void> {
    this.take(await this.store.readAll().catch((): Files => new Map()));
  }

  /** A path with no content is removed. */
  async write(files: Files): Promise<void> {
    const paths = [...files.keys()];
    const base: Files = new Map(paths.map((path) => [path, this.files.get(path)]));
    this.take(files);
    this.countUnstored(paths, 1);
    // The change is shown first.
    await new Promise((done) => setTimeout(done));
    try {
      const copies = await this.store.write(files, base);
      const [copy] = copies.keys();
      if (copy) {
        this.take(copies);
        this.onChange([...copies.keys()]);
        this.tell(`Another tab changed this level too. Its version is kept as ${copy}.`);
      }
    } catch {
      this.tell("This browser will not keep your work, so download it before you leave.");
    }
    this.countUnstored(paths, -1);
  }

  private countUnstored(paths: string[], change: number): void {
    for (const path of paths) {
      this.unstored.set(path, (this.unstored.get(path) ?? 0) + change);
    }
  }

  private take(files: Files): void {
    for (const [path, content] of files) {
      this.core.put(path, content);
      if (content) {
        this.files.set(path, content);
      } else {
        this.files.delete(path);
      }
    }
  }

  /** A file with a write under way stays as it is, since that write keeps both versions. */
  private async reload(paths: string[]): Promise<void> {
    const stored = await this.store.read(paths);
    const news: Files = new Map([...stored].filter(([path]) => !this.unstored.get(path)));
    this.take(news);
    this.onChange([...news.keys()]);
  }

  /** These files, in a project of their own if any would replace other work. Gives their paths. */
  add(files: Map<string, Content>): string[] {
    const differs = (old: Content | undefined, content: Content): boolean =>
      old !== undefined && !isSameContent(old, content);
    for (let number = 1; ; number++) {
      const moved = new Map([...files].map(([path, it]) => [pathOfCopy(path, number), it]));
      if (![...moved].some(([path, content]) => differs(this.files.get(path), content))) {
        void this.write(moved);
        const [first = ""] = moved.keys();
        if (number > 1) {
          this.tell(`You have other work of that name, so this is opened as ${projectOf(first)}.`);
        }
        return [...moved.keys()];
      }
    }
  }
}

/** The first copy is the file itself. */
function pathOfCopy(path: string, number: number): string {
  if (number === 1) {
    return path;
  }
  return path.includes("/") ? path.replace("/", ` (${number})/`) : `${number}/${path}`;
}
