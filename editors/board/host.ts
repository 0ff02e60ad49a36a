// All that the board needs of the program around it. It knows no editor, and no rule of the game.

import type { Cell, Change, Requests, Review, Search } from "./generated";

export interface Host {
  /** Asks about the level, and changes nothing. Null where there is no level. */
  request<Name extends keyof Requests>(
    name: Name,
    params: Requests[Name][0],
  ): Promise<Requests[Name][1] | null>;
  /**
   * One step of undo. It answers with notes for the author, and fails with the reason where the
   * level cannot take the change.
   */
  change(change: Change): Promise<string[]>;
  undo(): Promise<void>;
  redo(): Promise<void>;
  save(): Promise<void>;
  /** Shows a cell in the text, if there is one beside the board. */
  reveal(cell: Cell): Promise<void>;
  /** Opens another file of the level's folder. */
  open(file: string): Promise<void>;
  /** Null if the level has changed meanwhile, or the search was stopped with nothing to show. */
  solve(): Promise<Search | null>;
  /** The same after some moves, with which a solution then begins. */
  solveFrom(moves: string): Promise<Search | null>;
  review(): Promise<Review | null>;
  stopSearch(): Promise<void>;
}
