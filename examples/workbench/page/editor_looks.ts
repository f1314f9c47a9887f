// How the editor's text looks.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { Decoration, EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

// A key is also a string, and the later colour wins.
const colours = HighlightStyle.define([
  { tag: tags.string, color: "#005a9c" },
  { tag: tags.propertyName, color: "#333" },
  { tag: [tags.number, tags.atom, tags.bool], color: "#a84300", fontWeight: "bold" },
  { tag: tags.comment, color: "#2e7032" },
]);

/** A line that wraps goes on under its own start. */
const hangingIndent = EditorView.decorations.of(({ viewport, state: { doc } }) => {
  const marks = [];
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
    const { from, text } = doc.line(number);
    const indent = Math.min(text.search(/[^ ]|$/), 16) + 2;
    const style = `padding-left: calc(${indent}ch + 6px); text-indent: -${indent}ch`;
    marks.push(Decoration.line({ attributes: { style } }).range(from));
  }
  return Decoration.set(marks);
});

export const looks = [syntaxHighlighting(colours), EditorView.lineWrapping, hangingIndent];
