// The level's text, in CodeMirror, with what core says of it.

import {
  acceptCompletion,
  autocompletion,
  completionKeymap,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { type Diagnostic, linter, lintGutter, lintKeymap } from "@codemirror/lint";
import {
  Annotation,
  EditorState,
  type Extension,
  Prec,
  StateField,
  type Transaction,
} from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  hoverTooltip,
  keymap,
  lineNumbers,
  placeholder,
  type Tooltip,
} from "@codemirror/view";

import { drawFacts } from "../../board/panels";
import { element } from "../../board/dom";
import type { Position, Range, TextEdit } from "../../board/generated";
import type { AnswerTo, ParamsOf, QuestionName } from "./core";
import { TextEncoding } from "./encoding";
import type { Edit } from "./generated";

/** Fixes are worked out for so many findings, from the top. */
const FIXED = 20;

/** Keys that follow each other within so many milliseconds are undone together. */
const TYPING_PAUSE = 500;

/** Marks a change that only brings the editor up to date with its file. */
const fromFile = Annotation.define<true>();

const marks = new Map<string, Decoration>();

/** One for each kind of word, so that CodeMirror sees at a glance which have stayed the same. */
function mark(kind: string): Decoration {
  const made = marks.get(kind) ?? Decoration.mark({ class: `token ${kind}` });
  marks.set(kind, made);
  return made;
}

/** The one edit that makes `text` of `old`. */
function difference(old: string, text: string): Edit {
  const shorter = Math.min(old.length, text.length);
  let start = 0;
  while (start < shorter && old[start] === text[start]) {
    start++;
  }
  let end = 0;
  while (start + end < shorter && old.at(-1 - end) === text.at(-1 - end)) {
    end++;
  }
  return { from: start, to: old.length - end, insert: text.slice(start, text.length - end) };
}

/** A file to show, which core has too. */
export interface Source {
  bytes: Uint8Array;
  text: string;
  isEditable: boolean;
  /** Shown while there is no text. */
  hint: string;
}

export interface Listener {
  /** Core must have the new file when this returns. A key in a run of typing starts no step of undo. */
  changed(bytes: Uint8Array, startsStep: boolean): void;
  moved(position: Position): void;
  undo(): void;
  redo(): void;
  /** Settles once the rest of the page has caught up with the text. */
  settled(): Promise<void>;
  ask<Name extends QuestionName>(name: Name, params: ParamsOf<Name>): AnswerTo<Name> | null;
}

export class Text {
  private readonly view = new EditorView();
  readonly node = this.view.dom;
  isEditable = false;
  private encoding = new TextEncoding(new Uint8Array(), "");
  /** When the last key was typed, if nothing else has happened since. */
  private typedAt: number | undefined;

  constructor(private readonly listener: Listener) {}

  open(source: Source): void {
    const { text, isEditable, hint } = source;
    this.take(source);
    const extensions = [this.extensions(), EditorState.readOnly.of(!isEditable), placeholder(hint)];
    this.view.setState(EditorState.create({ doc: text, extensions }));
  }

  /** The open file was changed from outside the text. Gives the place, if the text differs. */
  update(source: Source): Position | undefined {
    if (source.isEditable !== this.isEditable) {
      this.open(source);
      return undefined;
    }
    this.take(source);
    const { state, hasFocus } = this.view;
    const changes = difference(state.doc.toString(), state.toText(source.text).toString());
    if (changes.from === changes.to && changes.insert === "") {
      // The findings may be others now, since the board may be.
      this.view.dispatch({ annotations: fromFile.of(true) });
      return undefined;
    }
    this.view.dispatch({
      changes,
      selection: { anchor: changes.from + changes.insert.length },
      scrollIntoView: hasFocus,
      annotations: fromFile.of(true),
    });
    return this.positionOf(changes.from);
  }

  /** One step of undo. */
  applyTextEdits(edits: TextEdit[]): void {
    const changes = edits.map(({ range, newText }) => ({
      from: this.offsetOf(range.start),
      to: this.offsetOf(range.end),
      insert: newText,
    }));
    this.view.dispatch({ changes });
  }

  select({ start, end }: Range): void {
    this.view.dispatch({ selection: { anchor: this.offsetOf(start), head: this.offsetOf(end) } });
  }

  private take({ bytes, text, isEditable }: Source): void {
    this.isEditable = isEditable;
    this.encoding = new TextEncoding(bytes, text);
    this.typedAt = undefined;
  }

  private offsetOf({ line, character }: Position): number {
    const { doc } = this.view.state;
    const { from, to } = doc.line(Math.min(line + 1, doc.lines));
    return Math.min(from + character, to);
  }

  private positionOf(offset: number): Position {
    const line = this.view.state.doc.lineAt(offset);
    return { line: line.number - 1, character: offset - line.from };
  }

  /** Writes what has changed to the file. */
  private report(transaction: Transaction): void {
    const now = performance.now();
    const isTyping = transaction.isUserEvent("input.type") || transaction.isUserEvent("delete");
    const goesOn = isTyping && this.typedAt !== undefined && now - this.typedAt < TYPING_PAUSE;
    this.typedAt = isTyping ? now : undefined;
    this.encoding.follow(transaction.startState.doc, transaction.changes);
    this.listener.changed(this.encoding.encode(transaction.newDoc), !goesOn);
  }

  /** The history is the file's, which the board shares, and not CodeMirror's own. */
  private historyKeys(): Extension {
    const undo = (): boolean => {
      this.listener.undo();
      return true;
    };
    const redo = (): boolean => {
      this.listener.redo();
      return true;
    };
    return [
      keymap.of([
        { key: "Mod-z", run: undo },
        { key: "Mod-y", run: redo },
        { key: "Mod-Shift-z", run: redo },
      ]),
      // The browser's menus, and a phone's gestures.
      EditorView.domEventHandlers({
        beforeinput: ({ inputType }) => {
          if (inputType === "historyUndo") {
            return undo();
          }
          if (inputType === "historyRedo") {
            return redo();
          }
          return false;
        },
      }),
    ];
  }

  private extensions(): Extension {
    // A field, so that core hears of a change before anything asks about the new text.
    const colours = StateField.define<DecorationSet>({
      create: () => this.colours(),
      update: (old, transaction) => {
        if (!transaction.docChanged) {
          return old;
        }
        if (!transaction.annotation(fromFile)) {
          this.report(transaction);
        }
        return this.colours();
      },
      provide: (field) => EditorView.decorations.from(field),
    });
    return [
      Prec.highest(colours),
      lineNumbers(),
      this.historyKeys(),
      lintGutter(),
      linter(() => this.diagnostics(), {
        delay: 150,
        needsRefresh: ({ transactions }) => transactions.some((it) => it.annotation(fromFile)),
      }),
      hoverTooltip((_, at) => this.hover(at), { hideOnChange: true }),
      // Enter always starts a line, so that what is typed and valid stays.
      autocompletion({
        override: [(context) => this.complete(context)],
        defaultKeymap: false,
        icons: false,
      }),
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        ...completionKeymap.filter((it) => it.key !== "Enter"),
        ...defaultKeymap,
        ...lintKeymap,
      ]),
      EditorView.contentAttributes.of({ "aria-label": "The level's text" }),
      EditorView.updateListener.of(({ selectionSet, docChanged, view }) => {
        if (selectionSet && !docChanged) {
          this.typedAt = undefined;
        }
        if (selectionSet && view.hasFocus) {
          this.listener.moved(this.positionOf(view.state.selection.main.head));
        }
        if (docChanged) {
          void this.listener.settled().then(() => this.layOut());
        }
      }),
    ];
  }

  /**
   * The browser and CodeMirror would wait for the next frame to lay the page out, and so delay it.
   * Asking each what is at some place has that done now, while the frame is not yet due. The browser
   * then also does the work that comes between layout and painting.
   */
  private layOut(): void {
    this.view.lineBlockAtHeight(0);
    document.elementFromPoint(1, 1);
  }

  private colours(): DecorationSet {
    const tokens = this.listener.ask("tokens", {}) ?? [];
    return Decoration.set(
      tokens
        .filter(([[from, to]]) => from < to)
        .map(([[from, to], kind]) => mark(kind).range(from, to)),
      true,
    );
  }

  private diagnostics(): Diagnostic[] {
    if (!this.isEditable) {
      return [];
    }
    const text = this.view.state.doc;
    return (this.listener.ask("findings", {}) ?? []).flatMap(
      ({ ranges, severity, code, message, help }, index) => {
        const fixes =
          index < FIXED ? (this.listener.ask("fixes", { at: ranges[0]?.[0] ?? 0 }) ?? []) : [];
        const actions = fixes
          .filter((it) => it.message === message)
          .map(({ title, edits }) => ({
            name: title,
            apply: () => text === this.view.state.doc && this.view.dispatch({ changes: edits }),
          }));
        return ranges.map(([from, to]) => ({
          from,
          to,
          severity,
          source: code,
          message: help ? `${message}\n${help}` : message,
          actions,
        }));
      },
    );
  }

  private hover(at: number): Tooltip | null {
    const facts = this.listener.ask("hover", { at });
    return facts?.objects.length
      ? {
          pos: at,
          create: () => ({
            dom: element("div", { className: "babalint tip" }, ...drawFacts(facts)),
          }),
        }
      : null;
  }

  private complete({ pos, explicit, state }: CompletionContext): CompletionResult | null {
    const found =
      explicit || /\p{L}/u.test(state.sliceDoc(pos - 1, pos))
        ? this.listener.ask("complete", { at: pos })
        : null;
    if (!found) {
      return null;
    }
    const [from, to] = found.range;
    const typed = state.sliceDoc(from, pos).replace(/^[.-]/, "").toLowerCase();
    const options = found.options
      .filter((it) => it.label.toLowerCase().startsWith(typed))
      .sort((a, b) => b.boost - a.boost);
    return { from, to, options, filter: false };
  }
}
