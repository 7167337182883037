// Finds the text that the user is working in.

import * as vscode from "vscode";

export interface Place {
  document: vscode.TextDocument;
  selection: vscode.Range;
}

const PROBE = vscode.CodeActionKind.Source.append("se-lint.focus");
/** VS Code does not ask a read-only editor for code actions. */
const PROBE_MS = 2000;

export async function focusedPlace(): Promise<Place | undefined> {
  const hasCommitMessage = vscode.workspace.textDocuments.some(
    (document) => document.languageId === "scminput" && document.getText(),
  );
  const place = (hasCommitMessage && (await probe())) || vscode.window.activeTextEditor;
  return place && { document: place.document, selection: place.selection };
}

/** The commit box is never the active editor, but a request for code actions goes where the focus is. */
async function probe(): Promise<Place | undefined> {
  let provider: vscode.Disposable | undefined;
  const place = await new Promise<Place | undefined>((resolve) => {
    const provideCodeActions: vscode.CodeActionProvider["provideCodeActions"] = (
      document,
      selection,
      { only },
    ) => {
      if (only?.value !== PROBE.value) {
        return [];
      }
      resolve({ document, selection });
      // Without an action to apply, VS Code would say that there is none.
      return [new vscode.CodeAction("se-lint", PROBE)];
    };
    provider = vscode.languages.registerCodeActionsProvider(
      "*",
      { provideCodeActions },
      { providedCodeActionKinds: [PROBE] },
    );
    // The wait starts once the request has gone out, which on a busy machine can itself take seconds.
    const giveUpSoon = () => setTimeout(resolve, PROBE_MS);
    vscode.commands
      .executeCommand("editor.action.codeAction", { kind: PROBE.value, apply: "first" })
      .then(giveUpSoon, giveUpSoon);
  });
  setTimeout(() => provider?.dispose(), PROBE_MS);
  return place;
}
