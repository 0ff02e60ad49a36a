// An open level in a text. The editor saves it, backs it up and follows the disk.

import type { Change, Target, TextEdit } from "../../../board/generated";
import { History } from "../../../board/history";
import { type Connection, demand } from "./connection";

export interface TextBuffer {
  text(): string;
  /** Each fails if the editor does not take the change. */
  edit(edits: TextEdit[]): Promise<void>;
  replace(text: string): Promise<void>;
}

/**
 * The board has a history of its own, because the editor's undo only acts where the focus is, and
 * keys pressed while that was away would land in the text. Whatever was typed or read from disk
 * since the board last acted is one step.
 */
export class OpenTextLevel {
  private readonly history: History<string>;

  constructor(
    private readonly buffer: TextBuffer,
    private readonly server: Connection,
  ) {
    this.history = new History(buffer.text());
  }

  /** Gives the server's notes on the change. */
  async change(target: Target, change: Change): Promise<string[]> {
    const before = this.buffer.text();
    const { edits, notes } = await demand(this.server, "change", target, { change });
    if (this.buffer.text() !== before) {
      return this.change(target, change);
    }
    if (edits?.length) {
      this.history.record(before);
      await this.buffer.edit(edits);
      this.history.record(this.buffer.text());
    }
    return notes;
  }

  undo(): Promise<void> {
    this.history.record(this.buffer.text());
    return this.show(this.history.undo());
  }

  redo(): Promise<void> {
    this.history.record(this.buffer.text());
    return this.show(this.history.redo());
  }

  private async show(text: string | undefined): Promise<void> {
    if (text !== undefined) {
      await this.buffer.replace(text);
    }
  }
}
