// What the server's own requests answer, and what the extension and its webview tell each other.

import type { Cell, CellFacts, PlayedScene, Review, Scene, Stroke } from "./generated";

export type * from "./generated";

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

/** The `babalint/` requests: what each takes besides the document, and what it answers. */
export interface Requests {
  preview: [object, Preview];
  locate: [{ position: Position }, { level: number; cell: Cell | null }];
  tile: [{ cell: Cell; moves: string | null }, TileFacts];
  paint: [Stroke, TextEdit[]];
  play: [{ moves: string }, PlayedScene];
  require: [{ step: string }, TextEdit[]];
  setSolution: [{ moves: string }, TextEdit[]];
}

export type ToWebview =
  | { type: "scene"; scene: Preview | null }
  | { type: "cursor"; cell: Cell | null }
  | { type: "facts"; facts: TileFacts | null }
  | { type: "frame"; moves: string; frame: PlayedScene | null }
  /** Moves to step through; with none, another level is being shown and play is over. */
  | { type: "watch"; moves: string | null }
  | { type: "review"; review: Review }
  | { type: "notice"; text: string };

export type FromWebview =
  | { type: "ready" }
  | { type: "point"; cell: Cell; moves: string | null }
  | { type: "select"; cell: Cell }
  | { type: "play" | "save"; moves: string }
  | { type: "require"; step: string }
  | { type: "paint"; stroke: Stroke }
  | { type: "undo" | "redo" };
