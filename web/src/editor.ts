// The script editor.

import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { StreamLanguage } from "@codemirror/language";
import { r } from "@codemirror/legacy-modes/mode/r";
import { type KeyBinding, keymap } from "@codemirror/view";
import { basicSetup, EditorView } from "codemirror";
import type { PromptActions } from "./prompt";

export interface EditorActions extends Pick<PromptActions, "complete" | "isUnfinished" | "run"> {
  runScript(): void;
  save(text: string): void;
}

export function createEditor(parent: HTMLElement, text: string, actions: EditorActions): EditorView {
  const language = StreamLanguage.define(r);
  const autocomplete = async ({ state, pos }: CompletionContext): Promise<CompletionResult> => {
    const { prefix, words } = await actions.complete(state.sliceDoc(state.doc.lineAt(pos).from, pos));
    return { from: pos - prefix.length, options: prefix.length < 3 ? [] : words.map((label) => ({ label })) };
  };
  const binding = (key: string, action: (view: EditorView) => void): KeyBinding => ({
    key,
    run(view) {
      action(view);
      return true;
    },
  });
  return new EditorView({
    parent,
    doc: text,
    extensions: [
      keymap.of([
        binding("Mod-Enter", (view) => runAtCursor(view, actions)),
        binding("Shift-Mod-Enter", actions.runScript),
      ]),
      basicSetup,
      EditorView.lineWrapping,
      language,
      language.data.of({ autocomplete }),
      EditorView.contentAttributes.of({ "aria-label": "Script" }),
      EditorView.updateListener.of((update) => update.docChanged && actions.save(update.state.doc.toString())),
    ],
  });
}

/** Runs the selection, or else the command that starts on the cursor's line, and moves on. */
async function runAtCursor(view: EditorView, actions: EditorActions): Promise<void> {
  const { doc, selection } = view.state;
  if (!selection.main.empty) return actions.run(doc.sliceString(selection.main.from, selection.main.to));
  let { from, to } = doc.lineAt(selection.main.head);
  while (to < doc.length && (await actions.isUnfinished(doc.sliceString(from, to)))) to = doc.lineAt(to + 1).to;
  view.dispatch({ selection: { anchor: Math.min(to + 1, doc.length) }, scrollIntoView: true });
  actions.run(doc.sliceString(from, to));
}
