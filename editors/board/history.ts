// Undo and redo, as whole snapshots of a level.

/** How many steps can be undone. */
const DEPTH = 1000;

export class History<Snapshot> {
  private readonly past: Snapshot[] = [];
  private future: Snapshot[] = [];

  constructor(
    private present: Snapshot,
    private readonly isSame: (one: Snapshot, other: Snapshot) => boolean = Object.is,
  ) {}

  get current(): Snapshot {
    return this.present;
  }

  /**
   * Makes this the current snapshot, as one step. One that changes nothing is no step, and gives
   * false. So a caller may record what it finds before each edit or undo, and whatever was changed
   * behind its back becomes a step of its own.
   */
  record(snapshot: Snapshot): boolean {
    if (this.isSame(snapshot, this.present)) {
      return false;
    }
    this.past.push(this.present);
    if (this.past.length > DEPTH) {
      this.past.shift();
    }
    this.future = [];
    this.present = snapshot;
    return true;
  }

  /** The snapshot that is now current, or undefined if there was nothing to undo. */
  undo(): Snapshot | undefined {
    return this.step(this.past, this.future);
  }

  redo(): Snapshot | undefined {
    return this.step(this.future, this.past);
  }

  private step(from: Snapshot[], to: Snapshot[]): Snapshot | undefined {
    const snapshot = from.pop();
    if (snapshot !== undefined) {
      to.push(this.present);
      this.present = snapshot;
    }
    return snapshot;
  }
}
