// CodeMirror, set up for scripts.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import type { Position } from "../../graph/page/data.d.ts";
import { colours } from "./highlight.ts";

/** Marks a change that the author did not type. */
const fromOutside = Annotation.define<true>();

export interface Listener {
  typed(text: string): void;
  moved?(line: number): void;
}

export class Editor {
  readonly #view = new EditorView();
  readonly element = this.#view.dom;

  constructor(readonly listener: Listener) {}

  get text() {
    return this.#view.state.doc.toString();
  }

  /** Starts on another document, with no history. */
  load(doc: string, label: string, dialect: string | null, more: Extension = []) {
    const extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      highlightSpecialChars(),
      highlightActiveLine(),
      highlightSelectionMatches(),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
      colours(dialect),
      // Lines must be counted as the compiler counts them, to which a stray CR is no line end.
      EditorState.lineSeparator.of("\n"),
      EditorView.clipboardInputFilter.of((text) => text.replace(/\r\n?/g, "\n")),
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(({ docChanged, selectionSet, state, transactions }) => {
        if (transactions.some((it) => it.annotation(fromOutside))) return;
        if (docChanged) this.listener.typed(state.doc.toString());
        else if (selectionSet)
          this.listener.moved?.(state.doc.lineAt(state.selection.main.head).number);
      }),
      more,
    ];
    this.#view.setState(EditorState.create({ doc, extensions }));
  }

  /** Changes only the part that differs, so that the cursor stays and the change can be undone. */
  replace(text: string) {
    const old = this.text;
    const shorter = Math.min(old.length, text.length);
    let [from, kept] = [0, 0];
    while (from < shorter && old[from] === text[from]) from += 1;
    while (from + kept < shorter && old.at(-1 - kept) === text.at(-1 - kept)) kept += 1;
    const changes = { from, to: old.length - kept, insert: text.slice(from, text.length - kept) };
    this.#view.dispatch({ changes, annotations: fromOutside.of(true) });
  }

  offset([number, column]: Position) {
    const { doc } = this.#view.state;
    const line = doc.line(Math.min(Math.max(1, number), doc.lines));
    return Math.min(line.from + column, line.to);
  }

  mark(diagnostics: Diagnostic[]) {
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  goTo(line: number) {
    const anchor = this.offset([line, 0]);
    const effects = EditorView.scrollIntoView(anchor, { y: "start", yMargin: 80 });
    this.#view.dispatch({ selection: { anchor }, effects, annotations: fromOutside.of(true) });
  }

  focus() {
    this.#view.focus();
  }
}
