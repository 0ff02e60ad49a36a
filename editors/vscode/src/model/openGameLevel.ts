// An open level of the game's editor, as snapshots of its files. It knows no editor.

import { pathToFileURL } from "node:url";

import type { Change, Snapshot, Target } from "../../../board/generated";
import { History } from "../../../board/history";
import type { Backup } from "./backup";
import { type Connection, demand, reasonOf } from "./connection";
import { isSame, readSnapshot } from "./snapshot";

/** A version on disk that cannot be merged with the author's. */
export interface Conflict {
  readonly theirs: Snapshot;
  /** A clause in plain words. */
  readonly reason: string;
}

export interface Listener {
  /** The level, or whether it is unsaved, may have changed. */
  changed(): void;
  /** Until the author chooses, their version stays here and in the backup, and the other on disk. */
  conflicted(conflict: Conflict): void;
  warn(message: string): void;
}

export class OpenGameLevel {
  private history: History<Snapshot>;
  /** The version on disk that the current one descends from. */
  private base: Snapshot;
  private conflict: Conflict | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly file: string,
    private readonly server: Connection,
    private readonly backup: Backup,
    private readonly listener: Listener,
    /** As last read or saved. */
    private onDisk: Snapshot,
  ) {
    this.base = onDisk;
    this.history = new History(onDisk, isSame);
  }

  /** With the unsaved work of the backup, if there is one. */
  static async open(
    file: string,
    server: Connection,
    backup: Backup,
    listener: Listener,
  ): Promise<OpenGameLevel> {
    const level = new OpenGameLevel(file, server, backup, listener, await readSnapshot(file));
    await level.restore();
    await level.reconcile();
    await level.updateBackup();
    return level;
  }

  get current(): Snapshot {
    return this.history.current;
  }

  get isUnsaved(): boolean {
    return this.conflict !== undefined || !isSame(this.current, this.base);
  }

  /** Whether a save would write nothing. */
  get matchesDisk(): boolean {
    return isSame(this.current, this.onDisk);
  }

  has(conflict: Conflict): boolean {
    return this.conflict === conflict;
  }

  /** Gives the server's notes on the change. */
  change(change: Change): Promise<string[]> {
    return this.inTurn(() => this.apply(change));
  }

  undo(): Promise<void> {
    return this.inTurn(() => void this.history.undo());
  }

  redo(): Promise<void> {
    return this.inTurn(() => void this.history.redo());
  }

  followDisk(): Promise<void> {
    return this.inTurn(() => this.reconcile());
  }

  /** Fails, and writes nothing, while there is a conflict. */
  save(): Promise<void> {
    return this.inTurn(async () => {
      const known = this.conflict;
      await this.reconcile();
      if (this.conflict) {
        if (this.conflict === known) {
          this.listener.conflicted(known);
        }
        throw new Error(`The level has changed on disk, and ${this.conflict.reason}.`);
      }
      if (!this.matchesDisk) {
        await this.write();
      }
    });
  }

  /** Replaces the version on disk that the author was told of, and no later one. */
  overwrite(conflict: Conflict): Promise<void> {
    return this.inTurn(async () => {
      await this.reconcile();
      if (this.has(conflict)) {
        await this.write();
      }
    });
  }

  /** Takes the version on disk. Undo brings the author's back. */
  revert(): Promise<void> {
    return this.inTurn(async () => {
      const theirs = await this.readDisk();
      this.rebase(theirs, theirs);
    });
  }

  /** Another level was moved onto this one, and brings what was unsaved in it. */
  takeOver(backup: Backup): Promise<void> {
    return this.inTurn(async () => {
      const theirs = await this.readDisk();
      this.rebase(theirs, theirs);
      await this.backup.remove();
      await this.backup.adopt(backup);
      await this.restore();
      await this.reconcile();
    });
  }

  private get target(): Target {
    return { textDocument: { uri: pathToFileURL(this.file).href }, level: 0, files: this.current };
  }

  private inTurn<T>(work: () => Promise<T> | T): Promise<T> {
    const done = this.queue.then(async () => {
      const { current, base, conflict } = this;
      try {
        return await work();
      } finally {
        if (this.current !== current || this.base !== base || this.conflict !== conflict) {
          await this.updateBackup();
          this.listener.changed();
        }
      }
    });
    this.queue = done.catch(() => undefined);
    return done;
  }

  private async apply(change: Change): Promise<string[]> {
    const { files, notes } = await demand(this.server, "change", this.target, { change });
    if (files) {
      this.history.record(files);
    }
    return notes;
  }

  private async write(): Promise<void> {
    await demand(this.server, "save", this.target, { base: this.onDisk });
    this.onDisk = this.current;
    this.rebase(this.current, this.current);
  }

  private rebase(base: Snapshot, current: Snapshot): void {
    this.base = base;
    this.conflict = undefined;
    this.history.record(current);
  }

  /** A deleted level stays open as it was, and saving writes it again. */
  private async readDisk(): Promise<Snapshot> {
    this.onDisk = await readSnapshot(this.file);
    if (this.onDisk.board) {
      return this.onDisk;
    }
    return {
      board: this.base.board,
      description: this.onDisk.description || this.base.description,
      sidecar: this.onDisk.sidecar || this.base.sidecar,
    };
  }

  /** Takes in what has changed on disk, as one step of undo, or else finds a conflict. */
  private async reconcile(): Promise<void> {
    const theirs = await this.readDisk();
    if (isSame(theirs, this.base)) {
      this.conflict = undefined;
      return;
    }
    if (isSame(this.current, this.base) || isSame(this.current, theirs)) {
      this.rebase(theirs, theirs);
      return;
    }
    const { files, conflict } = await this.merge(theirs);
    if (files) {
      this.rebase(theirs, files);
    } else if (!this.conflict || !isSame(this.conflict.theirs, theirs)) {
      this.conflict = { theirs, reason: conflict ?? "the two versions cannot be merged" };
      this.listener.conflicted(this.conflict);
    }
  }

  private async merge(theirs: Snapshot): Promise<{ files?: Snapshot; conflict?: string }> {
    const versions = { base: this.base, theirs };
    try {
      return await demand(this.server, "merge", this.target, versions);
    } catch (error) {
      return { conflict: `the two versions could not be compared (${reasonOf(error)})` };
    }
  }

  private async restore(): Promise<void> {
    try {
      const stored = await this.backup.read();
      if (Array.isArray(stored)) {
        await this.restoreChanges(stored);
      } else if (stored) {
        this.base = stored.base;
        this.history = new History(stored.base, isSame);
        this.history.record(stored.current);
      }
    } catch (error) {
      const kept = await this.backup.setAside();
      this.listener.warn(
        `not all unsaved changes could be restored: ${reasonOf(error)}. Their backup is kept as ${kept}`,
      );
    }
  }

  /** Such a backup does not say which version it was made on, so the author has to check it. */
  private async restoreChanges(changes: Change[]): Promise<void> {
    for (const change of changes) {
      await this.apply(change);
    }
    if (this.isUnsaved) {
      this.listener.warn(
        "unsaved changes from an earlier version of babalint were made again. Check them before you save.",
      );
    }
  }

  private async updateBackup(): Promise<void> {
    try {
      if (this.isUnsaved) {
        await this.backup.write({ base: this.base, current: this.current });
      } else {
        await this.backup.remove();
      }
    } catch (error) {
      this.listener.warn(`the backup could not be updated: ${reasonOf(error)}.`);
    }
  }
}
