// What core has said of each file. Checking a large pack again would take seconds.

import { isPackFile, levelOf, projectOf } from "./files";
import type { Listed } from "./generated";

export class Listings {
  private readonly levels = new Map<string, Listed[]>();
  private readonly packs = new Map<string, Listed[]>();

  of(path: string, list: () => Listed[]): Listed[] {
    const known = isPackFile(path) ? this.packs : this.levels;
    const listed = known.get(path) ?? list();
    // The findings of a map in text depend on the levels beside it.
    if (isPackFile(path) || listed.every((it) => it.isPlayable)) {
      known.set(path, listed);
    }
    return listed;
  }

  /** This file has changed. */
  forget(path: string): void {
    if (isPackFile(path) || path.endsWith(".toml")) {
      this.levels.clear();
    }
    // A level's extension may be a capital, though those of its other files are not.
    this.levels.delete(path);
    this.levels.delete(levelOf(path));
    this.levels.delete(levelOf(path).replace(/\.l$/, ".L"));
    for (const pack of this.packs.keys()) {
      if (!projectOf(path) || projectOf(path) === projectOf(pack)) {
        this.packs.delete(pack);
      }
    }
  }
}
