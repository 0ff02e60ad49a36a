// Generated from babalint-core by `UPDATE_DOCS=1 cargo test`.

/** A column and a row as the file shows them, from 0 at the top left. */
export type Cell = [column: number, row: number];

export type Entry = {
/**
 * The rule, or the message.
 */
text: string,
/**
 * `base`, `active` or `cancelled`; or a finding's severity.
 */
status: string,
/**
 * A rule's place or canceller; or a finding's lint and first cell.
 */
note: string,
/**
 * The cells that it is about.
 */
cells: Cell[],
/**
 * The moves that show a finding.
 */
solution?: string,
/**
 * The titles of a finding's fixes, for [`crate::Change::Fix`].
 */
fixes?: Array<string>, };

export type Picture = {
/**
 * What its author calls the level.
 */
title: string | null,
/**
 * The dialect that it was read in.
 */
dialect: string,
/**
 * The number of columns.
 */
width: number,
/**
 * The number of rows.
 */
height: number,
/**
 * A cell's side in the SVG.
 */
unit: number,
/**
 * Nothing for a level with no board.
 */
svg: string | null,
/**
 * The SVG's styles. Inside an element of the class `dark`, they are the dark ones.
 */
css: string,
/**
 * The first rules.
 */
rules: Array<Entry>,
/**
 * The first findings.
 */
findings: Array<Entry>, };

export type Brush = {
/**
 * As a `.baba` file spells it.
 */
tile: string,
/**
 * Its picture.
 */
svg: string, };

export type Scene = {
/**
 * The usual tiles, the level's own and its legend's aliases. Empty where the file cannot be edited.
 */
palette: Array<Brush>,
/**
 * Whether [`CheckedLevel::change`] can do anything with it.
 */
editable: boolean,
/**
 * Row by row, each as a `.baba` file spells it.
 */
cells: Array<string>,
/**
 * Its icons, paths and gates.
 */
landmarks: Array<MapItem>,
/**
 * For a map in text, the other levels in its folder, as an icon names them.
 */
neighbours: Array<string>,
/**
 * The level's id, in a file of many.
 */
id: string | null,
/**
 * The stored solution.
 */
solution: string | null,
/**
 * What its author calls the level.
 */
title: string | null,
/**
 * The dialect that it was read in.
 */
dialect: string,
/**
 * The number of columns.
 */
width: number,
/**
 * The number of rows.
 */
height: number,
/**
 * A cell's side in the SVG.
 */
unit: number,
/**
 * Nothing for a level with no board.
 */
svg: string | null,
/**
 * The SVG's styles. Inside an element of the class `dark`, they are the dark ones.
 */
css: string,
/**
 * The first rules.
 */
rules: Array<Entry>,
/**
 * The first findings.
 */
findings: Array<Entry>, };

export type ReplayOutcome = "won" | "not-won" | "unknown";

export type Ending = "won" | "ended" | "done" | "transformed" | "destroyed" | "infinite-loop" | "too-complex";

export type Replay = {
/**
 * Whether they win.
 */
outcome: ReplayOutcome,
/**
 * How many were played. A win, an ending or an unknown outcome stops the replay.
 */
moves: number,
/**
 * Why there is no win or no answer, where that can be told.
 */
reason: string | null,
/**
 * What they reach, if they win.
 */
goal: "win" | "bonus" | "transform" | null,
/**
 * How the level ended, if it did.
 */
ending: Ending | null,
/**
 * Whether some move drew a random number.
 */
chance: boolean, };

export type PlayedScene = {
/**
 * Whether the player still has control.
 */
hasYou: boolean,
/**
 * Where some of the things are that the player controls.
 */
players: Cell[],
/**
 * For moves that do not win: the one at which they go wrong, from 1, and how.
 */
setback: [number, string] | null,
/**
 * The rules that the last move brought into force.
 */
made: Array<string>,
/**
 * The rules that it ended.
 */
broken: Array<string>,
/**
 * What its author calls the level.
 */
title: string | null,
/**
 * The dialect that it was read in.
 */
dialect: string,
/**
 * The number of columns.
 */
width: number,
/**
 * The number of rows.
 */
height: number,
/**
 * A cell's side in the SVG.
 */
unit: number,
/**
 * Nothing for a level with no board.
 */
svg: string | null,
/**
 * The SVG's styles. Inside an element of the class `dark`, they are the dark ones.
 */
css: string,
/**
 * The first rules.
 */
rules: Array<Entry>,
/**
 * The first findings.
 */
findings: Array<Entry>,
/**
 * Whether they win.
 */
outcome: ReplayOutcome,
/**
 * How many were played. A win, an ending or an unknown outcome stops the replay.
 */
moves: number,
/**
 * Why there is no win or no answer, where that can be told.
 */
reason: string | null,
/**
 * What they reach, if they win.
 */
goal: "win" | "bonus" | "transform" | null,
/**
 * How the level ended, if it did.
 */
ending: Ending | null,
/**
 * Whether some move drew a random number.
 */
chance: boolean, };

export type Fact = {
/**
 * What the object is, or is not.
 */
claim: string,
/**
 * Why.
 */
reason: string,
/**
 * False for something that the object would be, but is not.
 */
holds: boolean, };

export type Extent = "fixed" | "bounded" | "anywhere" | "unknown";

export type Reach = {
/**
 * How far it may get.
 */
extent: Extent,
/**
 * The cells that it may reach, its own among them. Empty unless it is bounded.
 */
cells: [number, number][],
/**
 * The other rules without a condition whose subject, verb or argument it may come to be.
 */
joins: Array<string>,
/**
 * The rules that it is part of and that can never be broken.
 */
fixed: Array<string>,
/**
 * All this in words.
 */
facts: Array<Fact>, };

export type ObjectFacts = {
/**
 * In lower case, for a word too.
 */
name: string,
/**
 * Whether it is a word, and not a thing.
 */
text: boolean,
/**
 * The way that it looks.
 */
facing: string,
/**
 * The properties that it certainly has, sorted.
 */
properties: Array<string>,
/**
 * Those that rest on a condition which the board cannot decide.
 */
maybe: Array<string>,
/**
 * `baba` or `BABA`.
 */
label: string,
/**
 * "thing, facing right", or "word, a noun".
 */
kind: string,
/**
 * One line for each rule that bears on it.
 */
facts: Array<Fact>,
/**
 * For a word in a cell that is asked about before any move: what may become of it.
 */
reach?: Reach, };

export type CellFacts = {
/**
 * The cell's two numbers.
 */
address: [number, number],
/**
 * The cell as messages print it.
 */
name: string,
/**
 * An empty cell has an entry only under rules about EMPTY.
 */
objects: Array<ObjectFacts>, };

export type SearchOutcome = "solved" | "unwinnable" | "unknown";

export type StoryStep = {
/**
 * The move that takes it, from 1.
 */
move: number,
/**
 * As a `plan` line has it: `form KEKE IS MOVE`.
 */
step: string, };

export type Approach = {
/**
 * Its moves.
 */
solution: string,
/**
 * Whether it is the level's stored solution.
 */
stored: boolean,
/**
 * The rules that it brings into force.
 */
formed: Array<string>,
/**
 * The rules that it puts out of force.
 */
broken: Array<string>,
/**
 * What it moves, converts or destroys besides the player, with words as `text_name`.
 */
used: Array<string>,
/**
 * The steps that it depends on, in order.
 */
story: Array<StoryStep>,
/**
 * Those in a few words.
 */
summary: string,
/**
 * For how many moves it keeps to the stored solution. Nothing without one, or for that itself.
 */
leaves_after: number | null,
/**
 * The steps of the stored solution that it skips, as `must-…` lines that the level lacks.
 */
lacks: Array<string>, };

export type ForbiddenRule = {
/**
 * The rule that the last of them forms.
 */
rule: string,
/**
 * The moves.
 */
solution: string, };

export type IdleRule = {
/**
 * The rule.
 */
rule: string,
/**
 * Why not: "there can never be a lava".
 */
reason: string, };

export type Verdict = "holds" | "not-refuted" | "skipped" | "several-ways" | "walk" | "unwinnable" | "unknown";

export type Shortcut = {
/**
 * The line.
 */
step: string,
/**
 * The win.
 */
solution: string,
/**
 * As for an [`Approach`].
 */
story: Array<StoryStep>,
/**
 * As for an [`Approach`].
 */
leaves_after: number | null, };

export type NeededStep = {
/**
 * As a header line: `must-form: FLAG IS WIN`.
 */
step: string,
/**
 * Whether no win can do without it.
 */
proved: boolean,
/**
 * Whether the level has that line already.
 */
stated: boolean, };

export type SpareObject = {
/**
 * With a word as `text_name`.
 */
name: string,
/**
 * As a level spells it.
 */
tile: string,
/**
 * Under the level's grid convention.
 */
cell: [number, number], };

export type Difficulty = {
/**
 * The steps, the irreversible ones again, and one for each doubling of the decoys.
 */
rating: number,
/**
 * How many steps the easiest approach has to take.
 */
steps: number,
/**
 * How many of those cannot be undone.
 */
irreversible: number,
/**
 * How many rules can be formed and do not help.
 */
decoys: number,
/**
 * How many boards it took to find a win with no hint. Nothing if none was found so.
 */
states: number | null,
/**
 * How many moves of the shortest known win change the rules.
 */
rule_changes: number,
/**
 * The length of that win.
 */
moves: number, };

export type Review = {
/**
 * Whether the level can be won.
 */
outcome: SearchOutcome,
/**
 * Why the outcome is unknown.
 */
reason: string | null,
/**
 * What has become of the level's idea.
 */
verdict: Verdict,
/**
 * The same in a sentence or two.
 */
summary: string,
/**
 * The shortest win found, which has the idea of one of the approaches.
 */
solution: string | null,
/**
 * Whether no fewer moves win.
 */
shortest: boolean,
/**
 * For a level that cannot be won, the moves that come nearest.
 */
nearest: NearestMiss | null,
/**
 * Whether every board was tried, so that no other rule can be formed.
 */
complete: boolean,
/**
 * The stored solution comes first, if it wins.
 */
approaches: Array<Approach>,
/**
 * The level's `must-…` lines that an approach skips.
 */
shortcuts: Array<Shortcut>,
/**
 * The rules of the level's `never-form` lines that some moves form.
 */
forbidden: Array<ForbiddenRule>,
/**
 * The steps of the first approach that every win found takes.
 */
needed: Array<NeededStep>,
/**
 * What no approach needs.
 */
spare: Array<SpareObject>,
/**
 * The rules of the start that can never have an effect.
 */
idle_rules: Array<IdleRule>,
/**
 * The rules that some move brings into force.
 */
formable: Array<string>,
/**
 * Those of them that are new, and part of no approach's idea.
 */
decoys: Array<string>,
/**
 * The words besides nouns of the rules that the easiest approach forms, breaks or relies on.
 */
words: Array<string>,
/**
 * The rules of the form NOUN IS WORD that the level has the words for, and that no moves form.
 */
ruled_out: Array<string>,
/**
 * Those that were neither formed nor ruled out.
 */
unsettled: Array<string>,
/**
 * Nothing without a win.
 */
difficulty: Difficulty | null, };

export type Keeping = "kept" | "impossible" | "unsettled";

export type NearestMiss = {
/**
 * The moves.
 */
solution: string,
/**
 * How many `plan` lines they keep to.
 */
steps: number, };

export type Search = {
/**
 * Whether the level can be won.
 */
outcome: SearchOutcome,
/**
 * Moves that win.
 */
solution: string | null,
/**
 * What they reach.
 */
goal: "win" | "bonus" | "transform" | null,
/**
 * Whether no fewer moves win.
 */
shortest: boolean,
/**
 * The level's `must-…` and `plan` lines that the solution does not keep to: `must-use: rock`.
 */
skips: Array<string>,
/**
 * Whether a win keeps to those lines. Nothing for a level without any.
 */
keeping: Keeping | null,
/**
 * Where no win was found that keeps to the plan, the moves that got furthest in it.
 */
nearest: NearestMiss | null,
/**
 * What there is to say of those lines, as sentences without their full stops.
 */
notes: Array<string>,
/**
 * The moves that were made before the search. The outcome is only about what can follow them.
 */
from: string | null,
/**
 * How many boards were tried.
 */
states: number,
/**
 * Why the outcome is unknown.
 */
reason: string | null, };

export type GridChange = "insertRowAbove" | "insertRowBelow" | "insertColumnLeft" | "insertColumnRight" | "deleteRow" | "deleteColumn";

export type Change = { "kind": "paint", cells: Cell[], tile: string, stack: boolean, } | { "kind": "place", cells: [Cell, string][],
/**
 * The icons, paths and gates of each first cell move to the second, or go if there is none.
 */
carried?: [Cell, Cell | null][], } | { "kind": "icon", cell: Cell, level: string, state: string, } | { "kind": "path", cells: Cell[], shown: boolean, } | { "kind": "gate", cell: Cell, count: number, counts: string, shown: boolean, } | { "kind": "turn", cells: Cell[], } | { "kind": "sentence", cell: Cell, words: string, down: boolean, } | { "kind": "line", cell: Cell, change: GridChange, } | { "kind": "resize", width: number, height: number, } | { "kind": "solution", moves: string, } | { "kind": "require", step: string, } | { "kind": "fix", message: string, cell: Cell | null, title: string, };

export type MapItem = {
/**
 * Where it is.
 */
cell: Cell,
/**
 * For an icon, the name of its level's file, which is in the same folder.
 */
file: string | null, };

export type Position = { line: number, character: number, };

export type Range = { start: Position, end: Position, };

export type TextEdit = { range: Range, newText: string, };

export type Snapshot = { board: string, description: string, sidecar: string, };

export type Preview = { levels: number,
/**
 * The usual tiles, the level's own and its legend's aliases. Empty where the file cannot be edited.
 */
palette: Array<Brush>,
/**
 * Whether [`CheckedLevel::change`] can do anything with it.
 */
editable: boolean,
/**
 * Row by row, each as a `.baba` file spells it.
 */
cells: Array<string>,
/**
 * Its icons, paths and gates.
 */
landmarks: Array<MapItem>,
/**
 * For a map in text, the other levels in its folder, as an icon names them.
 */
neighbours: Array<string>,
/**
 * The level's id, in a file of many.
 */
id: string | null,
/**
 * The stored solution.
 */
solution: string | null,
/**
 * What its author calls the level.
 */
title: string | null,
/**
 * The dialect that it was read in.
 */
dialect: string,
/**
 * The number of columns.
 */
width: number,
/**
 * The number of rows.
 */
height: number,
/**
 * A cell's side in the SVG.
 */
unit: number,
/**
 * Nothing for a level with no board.
 */
svg: string | null,
/**
 * The SVG's styles. Inside an element of the class `dark`, they are the dark ones.
 */
css: string,
/**
 * The first rules.
 */
rules: Array<Entry>,
/**
 * The first findings.
 */
findings: Array<Entry>, };

export type Located = { level: number, cell: Cell | null, };

export type Tile = { range: Range | null,
/**
 * The cells that its words may reach, where that is bounded.
 */
shaded: Cell[],
/**
 * The cell's two numbers.
 */
address: [number, number],
/**
 * The cell as messages print it.
 */
name: string,
/**
 * An empty cell has an entry only under rules about EMPTY.
 */
objects: Array<ObjectFacts>, };

export type Changed = {
/**
 * Edits of the text, if they are the whole change. A `.l` level's text is its sidecar.
 */
edits?: Array<TextEdit>,
/**
 * For a level of the game's editor, its new files.
 */
files?: Snapshot,
/**
 * What the author should know, though nothing is lost.
 */
notes: Array<string>, };

export type Merged = { files?: Snapshot, conflict?: string, };

export type TextDocument = {
/**
 * As the client spells it.
 */
uri: string, };

export type Target = {
/**
 * Its file.
 */
textDocument: TextDocument,
/**
 * Its index in a file of many levels.
 */
level: number,
/**
 * For a level of the game's editor: its files as the client has them.
 */
files?: Snapshot, };

export type Requests = {
  preview: [object, Preview];
  palette: [object, Array<Brush>];
  locate: [{ position: Position, }, Located];
  tile: [{ cell: Cell, moves: string | null, }, Tile | null];
  fixedRules: [object, Array<string>];
  play: [{ moves: string, }, PlayedScene];
  change: [{ change: Change, }, Changed];
  merge: [{ base: Snapshot, theirs: Snapshot, }, Merged];
};

export type ServerRequests = {
  save: [{
/**
 * The files as the client last read or saved them.
 */
base?: Snapshot, }, boolean];
  unsaved: [object, null];
  stopSearch: [object, null];
};
