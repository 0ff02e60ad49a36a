// The author's files. Core has a copy of each, and the browser's storage another.

import type { Content, Core, Place } from "./core";
import { copyOf, edited, type Files, isSameContent, isWork, pathsOf, projectOf } from "./files";
import { Store } from "./store";

export class Shelf {
  readonly files = new Map<string, Content>();
  /** Told of the paths that another tab, or a folder on disk, has changed. */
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

  /** The paths of the author's files. */
  get paths(): string[] {
    return [...this.files.keys()].filter(isWork);
  }

  isEdited({ path, level }: Place): boolean {
    return pathsOf(path).some((it) => this.files.get(it)?.edit?.levels.includes(level));
  }

  /** Writes what a change to the level at this place has made of its files. */
  edit(files: Files, level: number): Promise<void> {
    const marked: Files = new Map();
    for (const [path, content] of files) {
      marked.set(path, edited(this.files.get(path), content?.bytes, [level]));
    }
    return this.write(marked);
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

  /** Adds these files, under another name if they would replace or join other work. Gives their paths. */
  add(files: Map<string, Content>): string[] {
    const moved = this.isFree(files) ? files : this.freeCopyOf(files);
    const [first = ""] = moved.keys();
    if (moved !== files) {
      this.tell(
        `You have other work of that name, so this is opened as ${projectOf(first) || first}.`,
      );
    }
    // A file that is here already keeps its record of edits.
    void this.write(new Map([...moved].filter(([path]) => !this.files.has(path))));
    return [...moved.keys()];
  }

  /** The same files under the first numbered name that is free. */
  freeCopyOf(files: Map<string, Content>): Map<string, Content> {
    for (let number = 2; ; number++) {
      const copy = copyOf([...files.keys()], number);
      const moved = new Map([...files].map(([path, it]) => [copy(path), it]));
      if (this.isFree(moved)) {
        return moved;
      }
    }
  }

  /** Whether their projects and their levels are new, or are just these files already. */
  private isFree(files: Map<string, Content>): boolean {
    const projects = new Set([...files.keys()].map(projectOf));
    return this.paths.every((path) => {
      const project = projectOf(path);
      const isInTheWay = project ? projects.has(project) : files.has(path);
      return !isInTheWay || isSameContent(this.files.get(path), files.get(path));
    });
  }
}
