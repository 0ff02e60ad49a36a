// All that the board needs of the program around it. It knows no editor, and no rule of the game.

import type {
  Brush,
  Cell,
  CellFacts,
  Change,
  PlayedScene,
  Review,
  Scene,
  Search,
} from "./generated";

export interface Host {
  /** Null where there is no level to show. */
  scene(): Promise<Scene | null>;
  /** Every word and thing that the level can have. */
  palette(): Promise<Brush[]>;
  facts(cell: Cell, moves: string | null): Promise<CellFacts | null>;
  play(moves: string): Promise<PlayedScene | null>;
  /** One step of undo. It fails with the reason where the level cannot take the change. */
  change(change: Change): Promise<void>;
  undo(): Promise<void>;
  redo(): Promise<void>;
  save(): Promise<void>;
  /** Shows a cell in the text, if there is one beside the board. */
  reveal(cell: Cell): Promise<void>;
  /** Null if the level has changed meanwhile, or the search was stopped with nothing to show. */
  solve(): Promise<Search | null>;
  review(): Promise<Review | null>;
  stopSearch(): Promise<void>;
}
