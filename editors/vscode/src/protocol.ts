// What the extension and its webview tell each other.

import type { Cell, Review, Search } from "../../board/generated";
import type { Host } from "../../board/host";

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
