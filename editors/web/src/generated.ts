// Generated from babalint-wasm by `UPDATE_DOCS=1 cargo test`.

import type { CellFacts, Replay, Requests, Review, Search } from "../../board/generated";

export type Call = { "ask": "put", path: string, size: number, } | { "ask": "remove", path: string, } | { "ask": "list", path: string, } | { "ask": "progress", path: string, } | { "ask": "text", path: string, } | { "ask": "remember", path: string, level: number, moves: Array<string>, } | { "ask": "request", path: string, level: number, request: { ask: keyof Requests }, } | { "ask": "question", path: string, level: number, question: Question, };

export type Question = { "ask": "svg" } | { "ask": "replay", moves: string, } | { "ask": "convert", to: Format, } | { "ask": "playtest" } | { "ask": "attempt", moves: string, } | { "ask": "solve", from?: string, } | { "ask": "review" } | { "ask": "withSolution", moves: string, } | { "ask": "without" } | { "ask": "findings" } | { "ask": "tokens" } | { "ask": "fixes", at: number, } | { "ask": "hover", at: number, } | { "ask": "complete", at: number, };

export type Format = "baba" | "game" | "keke" | "auto" | "csv" | "json";

export type Answer = { "ask": "list", "value": Array<Listed> } | { "ask": "progress", "value": PackProgress } | { "ask": "text", "value": FileText } | { "ask": "svg", "value": string } | { "ask": "replay", "value": Replay } | { "ask": "convert", "value": Converted } | { "ask": "withSolution", "value": Rewritten } | { "ask": "without", "value": Rewritten } | { "ask": "playtest", "value": string } | { "ask": "attempt", "value": Array<string> } | { "ask": "solve", "value": Search } | { "ask": "review", "value": Review } | { "ask": "findings", "value": Array<TextFinding> } | { "ask": "tokens", "value": Array<Token> } | { "ask": "fixes", "value": Array<Fix> } | { "ask": "hover", "value": CellFacts } | { "ask": "complete", "value": Completion };

export type Stretch = [number, number];

export type Edit = { from: number, to: number, insert: string, };

export type Finding = { code: string, severity: "error" | "warning" | "info", message: string, };

export type Listed = { path: string,
/**
 * A digest of its board.
 */
mark: string,
/**
 * A digest of all that a search of it depends on.
 */
digest: string, id: string | null, title: string | null, isLevel: boolean, isPlayable: boolean,
/**
 * Whether it has a stored solution, and whether that wins.
 */
hasSolution: boolean, isWon: boolean,
/**
 * Whether its `played` line is for the board as it stands.
 */
isPlayed: boolean, findings: Array<Finding>, };

export type FileText = { path: string,
/**
 * With the file's own line endings.
 */
text: string,
/**
 * Whether the text is the whole file.
 */
isEditable: boolean, };

export type PackProgress = { outcome: "completable" | "stuck" | "unknown", reason: string | null, svg: string, };

export type Rewritten = { path: string, base64: string, };

export type Converted = { files: Array<ConvertedFile>,
/**
 * What changes on the way, though no tile does.
 */
notes: Array<string>, };

export type ConvertedFile = { extension: string, base64: string, };

export type TextFinding = { ranges: Array<Stretch>, help: string | null, code: string, severity: "error" | "warning" | "info", message: string, };

export type Token = [Stretch, string];

export type Fix = { title: string,
/**
 * That of the finding which it mends.
 */
message: string, edits: Array<Edit>, };

export type Completion = {
/**
 * What a suggestion replaces.
 */
range: Stretch, options: Array<Suggestion>, };

export type Suggestion = { label: string, detail: string,
/**
 * The highest comes first.
 */
boost: number, };
