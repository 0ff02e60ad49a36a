// What the server's own requests answer, and what the extension and its webview tell each other.

/** A column and a row as the file shows them, from 0 at the top left. */
export type Cell = [column: number, row: number];

/** A rule or a finding. */
export interface Entry {
  text: string;
  status: string;
  note: string;
  cells: Cell[];
}

export interface Picture {
  title: string | null;
  dialect: string;
  width: number;
  height: number;
  /** A cell's side in the SVG. */
  unit: number;
  svg: string | null;
  css: string;
  rules: Entry[];
  findings: Entry[];
}

export interface Scene extends Picture {
  /** Empty where the file cannot be edited. */
  palette: { tile: string; svg: string }[];
  levels: number;
  id: string | null;
  solution: string | null;
}

/** The board after some moves. */
export interface Frame extends Picture {
  outcome: "won" | "not-won" | "unknown";
  reason: string | null;
  /** How many of the moves were played. */
  moves: number;
  hasYou: boolean;
  made: string[];
  broken: string[];
}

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

export interface TileFacts {
  /** The cell as messages print it. */
  name: string;
  objects: {
    label: string;
    kind: string;
    facts: { claim: string; reason: string; holds: boolean }[];
  }[];
  range: Range | null;
}

export interface Stroke {
  cells: Cell[];
  tile: string;
  stack: boolean;
}

/** The `babalint/` requests: what each takes besides the document, and what it answers. */
export interface Requests {
  preview: [object, Scene];
  locate: [{ position: Position }, { level: number; cell: Cell | null }];
  tile: [{ cell: Cell; moves: string | null }, TileFacts];
  paint: [Stroke, TextEdit[]];
  play: [{ moves: string }, Frame];
  setSolution: [{ moves: string }, TextEdit[]];
}

export type ToWebview =
  | { type: "scene"; scene: Scene | null }
  | { type: "cursor"; cell: Cell | null }
  | { type: "facts"; facts: TileFacts | null }
  | { type: "frame"; moves: string; frame: Frame | null }
  /** Moves to step through; with none, another level is being shown and play is over. */
  | { type: "watch"; moves: string | null }
  | { type: "notice"; text: string };

export type FromWebview =
  | { type: "ready" }
  | { type: "point"; cell: Cell; moves: string | null }
  | { type: "select"; cell: Cell }
  | { type: "play" | "save"; moves: string }
  | { type: "paint"; stroke: Stroke }
  | { type: "undo" | "redo" };
