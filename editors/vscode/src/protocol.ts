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
  tile: [{ cell: Cell }, TileFacts];
  paint: [Stroke, { range: Range; newText: string }[]];
}

export type ToWebview =
  | { type: "scene"; scene: Scene | null }
  | { type: "cursor"; cell: Cell | null }
  | { type: "facts"; facts: TileFacts | null }
  | { type: "notice"; text: string };

export type FromWebview =
  | { type: "ready" }
  | { type: "point" | "select"; cell: Cell }
  | { type: "paint"; stroke: Stroke }
  | { type: "undo" | "redo" };
