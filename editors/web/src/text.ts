// The level's text, in CodeMirror, with what core says of it.

import {
  acceptCompletion,
  autocompletion,
  completionKeymap,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  isolateHistory,
  redo,
  undo,
} from "@codemirror/commands";
import { type Diagnostic, linter, lintGutter, lintKeymap } from "@codemirror/lint";
import { EditorState, type Extension, Prec, StateField } from "@codemirror/state";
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
import type { Edit, Questions } from "./core";

/** Fixes are worked out for so many findings, from the top. */
const FIXED = 20;

const marks = new Map<string, Decoration>();

/** One for each kind of word, so that CodeMirror sees at a glance which have stayed the same. */
function mark(kind: string): Decoration {
  const made = marks.get(kind) ?? Decoration.mark({ class: `token ${kind}` });
  marks.set(kind, made);
  return made;
}

export interface Listener {
  /** Core must have the new text when this returns. */
  changed(text: string): void;
  moved(at: number): void;
  /** Settles once the rest of the page has caught up with the text. */
  settled(): Promise<void>;
  ask<Name extends keyof Questions>(
    name: Name,
    params: Questions[Name][0],
  ): Questions[Name][1] | null;
}

export class Text {
  private readonly view = new EditorView();
  readonly node = this.view.dom;

  constructor(private readonly listener: Listener) {}

  /** Core must have this very text, which has only line feeds. */
  open(text: string, isEditable: boolean, hint: string): void {
    const extensions = [this.extensions(), EditorState.readOnly.of(!isEditable), placeholder(hint)];
    this.view.setState(EditorState.create({ doc: text, extensions }));
  }

  /** One step of undo. */
  apply(changes: Edit[]): void {
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  undo(): void {
    undo(this.view);
  }

  redo(): void {
    redo(this.view);
  }

  select([anchor, head]: [number, number]): void {
    this.view.dispatch({ selection: { anchor, head } });
  }

  private extensions(): Extension {
    // A field, so that core hears of a change before anything asks about the new text.
    const colours = StateField.define<DecorationSet>({
      create: () => this.colours(),
      update: (old, { docChanged, newDoc }) =>
        docChanged ? (this.listener.changed(newDoc.toString()), this.colours()) : old,
      provide: (field) => EditorView.decorations.from(field),
    });
    return [
      Prec.highest(colours),
      lineNumbers(),
      history(),
      lintGutter(),
      linter(() => this.diagnostics(), { delay: 150 }),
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
        ...historyKeymap,
        ...lintKeymap,
      ]),
      EditorView.contentAttributes.of({ "aria-label": "The level's text" }),
      EditorView.updateListener.of(({ selectionSet, docChanged, view }) => {
        if (selectionSet && view.hasFocus) {
          this.listener.moved(view.state.selection.main.head);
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
    const text = this.view.state.doc;
    return (this.listener.ask("findings", {}) ?? []).flatMap(
      ({ ranges, severity, code, message, help }, index) => {
        const fixes =
          index < FIXED ? (this.listener.ask("fixes", { at: ranges[0]?.[0] ?? 0 }) ?? []) : [];
        const actions = fixes
          .filter((it) => it.message === message)
          .map(({ title, edits }) => ({
            name: title,
            apply: () => text === this.view.state.doc && this.apply(edits),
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
