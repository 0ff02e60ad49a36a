// Where a level's unsaved work is kept while the editor is closed or reloading.

import * as fs from "node:fs/promises";
import * as path from "node:path";

import type { Change, Snapshot } from "../../../board/generated";
import { EXTENSIONS, readIfThere } from "./snapshot";

export interface Unsaved {
  /** What was on disk when the work began. */
  base: Snapshot;
  current: Snapshot;
}

/** Release 0.1.0 stored a list of changes. */
export type Stored = Unsaved | Change[];

function isSnapshot(value: unknown): boolean {
  const files = value as Record<string, unknown> | null | undefined;
  return Object.keys(EXTENSIONS).every((name) => typeof files?.[name] === "string");
}

/** One file, which is only ever replaced whole. */
export class Backup {
  constructor(readonly file: string) {}

  async read(): Promise<Stored | undefined> {
    const bytes = await readIfThere(this.file);
    if (!bytes) {
      return undefined;
    }
    const stored = JSON.parse(bytes.toString()) as Stored;
    if (Array.isArray(stored) || (isSnapshot(stored.base) && isSnapshot(stored.current))) {
      return stored;
    }
    throw new Error("it holds no level");
  }

  write(unsaved: Unsaved): Promise<void> {
    return this.replace(JSON.stringify(unsaved));
  }

  remove(): Promise<void> {
    return fs.rm(this.file, { force: true });
  }

  /** Takes over another backup, if that exists and this one does not. */
  async adopt(other: Backup): Promise<void> {
    const bytes = await readIfThere(other.file);
    if (bytes && !(await readIfThere(this.file))) {
      await this.replace(bytes);
      await other.remove();
    }
  }

  /** Moves the file to where no later backup replaces it, and gives that path. */
  async setAside(): Promise<string> {
    const kept = `${this.file}.${Date.now()}.kept`;
    await fs.rename(this.file, kept);
    return kept;
  }

  private async replace(content: string | Buffer): Promise<void> {
    const partial = `${this.file}.${process.pid}`;
    await fs.mkdir(path.dirname(this.file), { recursive: true });
    await fs.writeFile(partial, content);
    await fs.rename(partial, this.file);
  }
}
