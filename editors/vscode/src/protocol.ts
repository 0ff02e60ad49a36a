// What the server's own requests answer, and what the extension and its webview tell each other.

import type {
  Brush,
  Cell,
  CellFacts,
  Change,
  PlayedScene,
  Review,
  Scene,
  Search,
} from "../../board/generated";
import type { Host } from "../../board/host";

export type * from "../../board/generated";

export interface TextEdit {
  range: Range;
  newText: string;
}

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export type TileFacts = CellFacts & { range: Range | null };

/** A scene, and how many levels its file has. */
export type Preview = Scene & { levels: number };

/** A level of the game's editor, each file in base64. */
export interface GameFiles {
  board: string;
  description: string;
  sidecar: string;
}

/** Which level a request is about. `files` stand in for those on disk. */
export interface Target {
  textDocument: { uri: string };
  level: number;
  files?: GameFiles;
}

/** The `babalint/` requests: what each takes besides its target, and what it answers. */
export interface Requests {
  preview: [object, Preview];
  palette: [object, Brush[]];
  locate: [{ position: Position }, { level: number; cell: Cell | null }];
  tile: [{ cell: Cell; moves: string | null }, TileFacts];
  play: [{ moves: string }, PlayedScene];
  change: [{ change: Change }, { edits?: TextEdit[]; files?: GameFiles }];
  save: [object, boolean];
  stopSearch: [object, null];
}

export interface Searches {
  solve: Search;
  review: Review;
}

export interface Call {
  id: number;
  method: keyof Host;
  args: unknown[];
}

export type ToWebview =
  | { type: "answer"; id: number; value?: unknown; error?: string }
  | { type: "refresh" | "reset" }
  | { type: "cursor"; cell: Cell | null }
  | { type: "compare"; cells: Cell[] }
  | { type: "watch"; moves: string }
  | { type: "search"; search: Search }
  | { type: "review"; review: Review };
