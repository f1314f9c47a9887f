// The text editor. Each file keeps its own cursor and undo history.
import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { StreamLanguage } from "@codemirror/language";
import { json } from "@codemirror/legacy-modes/mode/javascript";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Text } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { basicSetup, EditorView } from "codemirror";
import { clamp } from "../../cli/page/series.js";
import { complete, type Vocabulary } from "./completion.js";
import { looks } from "./editor_looks.js";
import type { Problem } from "./requests.js";

const lineOf = (doc: Text, number: number): ReturnType<Text["line"]> => doc.line(clamp(number, 1, doc.lines));

export class Editor {
  readonly #view: EditorView;
  readonly #states = new Map<string, EditorState>();
  #key = "";

  constructor(
    parent: Element,
    private onEdit: (text: string) => void,
    private vocabulary: () => Vocabulary,
  ) {
    this.#view = new EditorView({ parent });
  }

  /** `key` tells files apart. A text that has changed outside the editor can be undone like any edit. */
  show(key: string, text: string, isReadOnly: boolean): void {
    this.#states.set(this.#key, this.#view.state);
    const known = this.#states.get(key);
    let state = known?.readOnly === isReadOnly ? known : this.#stateOf(text, isReadOnly);
    if (state.doc.toString() !== text)
      state = state.update({ changes: { from: 0, to: state.doc.length, insert: text } }).state;
    if (state !== this.#view.state) this.#view.setState(state);
    this.#key = key;
  }

  mark(problems: Problem[]): void {
    const { state } = this.#view;
    const marks = problems.map(({ line, severity, message }) => {
      const { from, to, text } = lineOf(state.doc, line);
      return {
        from: from + text.length - text.trimStart().length,
        to,
        message,
        severity: severity === "unmet" ? ("info" as const) : severity,
      };
    });
    this.#view.dispatch(setDiagnostics(state, marks));
  }

  goTo(line: number): void {
    const { from } = lineOf(this.#view.state.doc, line);
    this.#view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    this.#view.focus();
  }

  #stateOf(doc: string, isReadOnly: boolean): EditorState {
    const extensions = [
      basicSetup,
      StreamLanguage.define({
        ...json,
        languageData: { ...json.languageData, closeBrackets: { brackets: ["[", "{", '"'] } },
      }),
      lintGutter(),
      // With no completion on offer, Tab still leaves the editor.
      keymap.of([{ key: "Tab", run: acceptCompletion }]),
      autocompletion({
        override: [(context) => complete(context, this.vocabulary())],
      }),
      EditorState.readOnly.of(isReadOnly),
      looks,
      EditorView.contentAttributes.of({ "aria-label": "The file's text" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) this.onEdit(state.doc.toString());
      }),
    ];
    return EditorState.create({ doc, extensions });
  }
}
